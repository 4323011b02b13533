// Trains the model that reorders the rows of the autocomplete list.
import { ROW_FEATURE_NAMES, type RowModel, selectRowCandidates } from "../../engine/autocomplete/rerank.ts";
import { Directory } from "../../engine/contacts/directory.ts";
import { loadNetwork, type RankerModel } from "../../engine/ranker/model.ts";
import { rankPool } from "../../engine/ranker/ranking.ts";
import { analyseDraft, type DraftAnalysis } from "../../engine/retrieval/analysis.ts";
import { buildCandidatePool } from "../../engine/retrieval/candidates.ts";
import { parseName } from "../../engine/text/name-parser.ts";
import { getTypedPrefix } from "../../evaluation/keystrokes.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { createEmptyContent } from "../../mail/content.ts";
import type { Contact, Content } from "../../mail/types.ts";
import { PythonService } from "../python.ts";
import { createSeededRandom, type Random } from "../random.ts";
import { MailboxSample } from "./sample.ts";

interface RowExample {
  /** Per candidate, the ranker's log odds followed by the features. */
  inputs: number[][];
  targetIndex: number;
  weight: number;
}

interface TypedState {
  typed: string;
  hasText: boolean;
  weight: number;
}

const WARM_UP_MESSAGE_COUNT = 5;
const MAX_RECIPIENTS = 10;
/** Weight of a prefix that does not start the display name, such as a surname. At 0, such matches rarely rank first. */
const OTHER_WORD_WEIGHT = 0.2;
/** Users rarely accept the first row unseen for someone whom they have never written to. */
const NEW_RECIPIENT_WEIGHT = 0.3;

/** Returns prefixes of one and two characters on a blank draft, one with the text written, and one of another word. */
function buildTypedStates(contact: Contact, random: Random): TypedState[] {
  const sampleLength = (): number => (random() < 0.5 ? 1 : 2);
  const { first, last } = parseName(contact);
  const otherWords = [first, last, contact.address].filter(
    (word) => word && !word.startsWith(getTypedPrefix(contact, 1)),
  );
  const otherWord = otherWords[Math.floor(random() * otherWords.length)] ?? "";
  return [
    { typed: getTypedPrefix(contact, 1), hasText: false, weight: 1 },
    { typed: getTypedPrefix(contact, 2), hasText: false, weight: 1 },
    { typed: getTypedPrefix(contact, sampleLength()), hasText: true, weight: 1 },
    { typed: [...otherWord].slice(0, sampleLength()).join(""), hasText: false, weight: OTHER_WORD_WEIGHT },
  ].filter(({ typed }) => typed !== "");
}

/** Returns the examples for each recipient of the sampled non-replies, with the preceding recipients on the draft. */
function collectRowExamples(mailbox: Mailbox, ranker: RankerModel): RowExample[] {
  const sample = new MailboxSample(mailbox);
  const { index } = sample;
  const directory = new Directory(index, sample.knowledge);
  const network = loadNetwork(ranker);
  const random = createSeededRandom(1);
  const examples: RowExample[] = [];
  for (const { record } of sample.generateSampledSteps({ tasks: ["compose"], warmUp: WARM_UP_MESSAGE_COUNT })) {
    const recipients = [...record.to, ...record.cc];
    if (recipients.length > MAX_RECIPIENTS) continue;
    directory.refresh();
    const analyseContent = (content: Content): DraftAnalysis =>
      analyseDraft({ index, directory, content, from: record.from.address, now: record.date });
    const [blankAnalysis, textAnalysis] = [analyseContent(createEmptyContent("new")), analyseContent(record.content)];
    for (const [recipientIndex, contact] of recipients.entries()) {
      const given = recipients.slice(0, recipientIndex).map(({ address }) => address);
      for (const { typed, hasText, weight } of buildTypedStates(contact, random)) {
        const pool = buildCandidatePool(hasText ? textAnalysis : blankAnalysis, given, { typed });
        const candidates = selectRowCandidates(rankPool(pool, network));
        const targetIndex = candidates.findIndex(({ match }) => match.correspondent.address === contact.address);
        if (targetIndex < 0 || candidates.length < 2) continue;
        const isNew = candidates[targetIndex]!.match.correspondent.sent.size === 0;
        examples.push({
          inputs: candidates.map(({ logOdds, features }) => [logOdds, ...features]),
          targetIndex,
          weight: isNew ? weight * NEW_RECIPIENT_WEIGHT : weight,
        });
      }
    }
  }
  return examples;
}

/** `rankers` has each fold's held-out ranker. Returns one model per held-out fold, then one trained on all folds. */
export async function trainRowModels(folds: Mailbox[][], rankers: RankerModel[]): Promise<RowModel[]> {
  const examples = folds.map((fold, foldIndex) =>
    fold.flatMap((mailbox) => collectRowExamples(mailbox, rankers[foldIndex]!)),
  );
  const python = new PythonService<RowExample[][], number[][]>(new URL("rows.py", import.meta.url), [], ["numpy"]);
  const weightsByModel = await python.sendRequest(examples);
  python.close();
  return weightsByModel.map((weights) => ({ features: ROW_FEATURE_NAMES, weights }));
}
