import { admitMail } from "../../engine/admit.ts";
import { Advisor } from "../../engine/advisor.ts";
import { createEmptyKnowledge } from "../../engine/contacts/own-addresses.ts";
import { MailIndex } from "../../engine/index/mail-index.ts";
import { buildTimeline, type FiledMail, isThreadStart, type Mailbox } from "../../evaluation/timeline.ts";
import { readContent } from "../../mail/content.ts";
import type { Mail } from "../../mail/types.ts";
import { UsageError } from "../usage.ts";

const MAX_BODY_CHARS = 4000;
const MAX_DRAFT_COUNT = 100;
const DRAFT_WORD_COUNT = 60;
/** Equal to the add-on's indexing batch size. */
export const BATCH_SIZE = 100;

export interface Workload {
  own: string[];
  /** Bodies are truncated to MAX_BODY_CHARS. */
  messages: FiledMail[];
  /** The first DRAFT_WORD_COUNT words of the most recent sent non-replies. They are excluded from `messages`. */
  drafts: Mail[];
  now: number;
}

export interface Contender<SearchIndex> {
  buildIndex(): SearchIndex;
  /** Returns the matching messages or recipients. */
  runQuery(searchIndex: SearchIndex, draft: Mail): unknown[];
}

export function measureDurationMs(task: () => unknown): number {
  const start = performance.now();
  task();
  return performance.now() - start;
}

/** Uses the oldest `cutPercent` percent of the messages, so that each cut point gives other drafts. */
export function createWorkload(mailbox: Mailbox, cutPercent: number): Workload {
  const timeline = buildTimeline(mailbox);
  const allMessages = timeline.slice(0, Math.ceil((timeline.length * cutPercent) / 100));
  const nonReplies = allMessages.filter(({ mail, inSent }) => inSent && isThreadStart(mail));
  if (nonReplies.length < 2)
    throw new UsageError("This mailbox has too few sent messages, other than replies, to serve as drafts.");
  const heldOut = new Set(nonReplies.slice(-Math.min(MAX_DRAFT_COUNT, Math.floor(nonReplies.length / 2))));
  return {
    own: mailbox.own,
    messages: allMessages
      .filter((message) => !heldOut.has(message))
      .map(({ mail, inSent }) => ({ mail: { ...mail, body: mail.body.slice(0, MAX_BODY_CHARS) }, inSent })),
    drafts: [...heldOut].map(({ mail }) => ({
      ...mail,
      body: mail.body.split(/(?<=\s)(?=\S)/, DRAFT_WORD_COUNT).join(""),
    })),
    now: allMessages.at(-1)!.mail.date,
  };
}

/** Build time includes separating own text from quotes, and one warm-up query. Query time includes the explanations. */
export function createAddresseeContender({ own, messages, drafts, now }: Workload): Contender<Advisor> {
  const parseContent = (mail: Mail): Mail => ({
    ...mail,
    content: readContent({ subject: mail.content.subject, body: { text: mail.body }, isReply: mail.inReplyTo !== "" }),
  });
  const runQuery = (advisor: Advisor, draft: Mail): unknown[] =>
    advisor.advise({ from: draft.from.address, content: parseContent(draft).content, addressed: [] }, now).chips;
  return {
    buildIndex() {
      const index = new MailIndex();
      for (let end = messages.length; end > 0; end -= BATCH_SIZE) {
        const batch = messages.slice(Math.max(0, end - BATCH_SIZE), end);
        index.add(batch.flatMap(({ mail, inSent }) => admitMail(parseContent(mail), { inSent, own, now }) ?? []));
      }
      const advisor = new Advisor(index, createEmptyKnowledge(own));
      // The advisor caches its last draft, so the warm-up draft must differ from the first timed draft.
      runQuery(advisor, drafts.at(-1)!);
      return advisor;
    },
    runQuery,
  };
}
