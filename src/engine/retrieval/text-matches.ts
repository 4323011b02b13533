// Retrieves the messages and correspondents that match a draft's text, independent of its recipients.

import { uniqBy } from "es-toolkit";
import { Correspondent, compareByAddress, type Message } from "../index/graph.ts";
import { selectTopK } from "../math/top-k.ts";
import { isQuotedPerson, type QuotedPerson, type TokenizedText } from "../text/cues.ts";
import { NameMatch } from "../text/greeting.ts";
import { findSentWithSimilarAttachments } from "./attachments.ts";
import type { DraftContext } from "./context.ts";
import { getActivityScore, getBestNameMatch } from "./context.ts";
import { createExclusionLookup, type ExclusionLookup } from "./excluded-people.ts";
import {
  type AnnouncedRecipient,
  findGreetedContacts,
  findRecentlyMentionedContacts,
  resolveAnnouncements,
} from "./explicit-recipients.ts";
import { findSimilarMessages } from "./similar-messages.ts";
import { findSubjectSenders } from "./topics.ts";
import { findLatestWithTerm } from "./words/latest-messages.ts";

export interface TextMatches {
  /** Lists of retrieved messages, each sorted best first. */
  messages: Message[][];
  /** All correspondents that the draft greets or names. */
  named: Correspondent[];
  /** Correspondents that match a name in the own text or subject. */
  mentioned: Correspondent[];
  /** Recipients that the text announces as added. */
  announced: AnnouncedRecipient[];
  /** Greeted contacts whose address appears in the draft. */
  greetedInText: Correspondent[];
  /** Greeted contacts whose address appears in a recent message from a trusted author, latest first. */
  greetedInRecentMail: Correspondent[];
  /** Possible authors of the first quoted message. */
  quotedSenders: Correspondent[];
  /** Per greeted correspondent, its activity-weighted share among the matches for the same name. */
  greetedShare: Map<Correspondent, number>;
  /** The best `NameMatch` between the draft's first word and any contact. */
  bestGreeting: number;
  /** Maps sent messages with a similarly named attachment to their match share. */
  withSimilarFiles: Map<Message, number>;
  /** Maps the sender of a received message whose rare words the subject repeats to that message. */
  subjectSenders: Map<Correspondent, Message>;
  /** Identifies the people from whom the text is to be kept. */
  findExcludedName: ExclusionLookup;
}

function selectMostActive(
  context: DraftContext,
  correspondents: Iterable<Correspondent>,
  limit: number,
): Correspondent[] {
  return selectTopK(
    new Set(correspondents),
    limit,
    (correspondent) => getActivityScore(context, correspondent),
    compareByAddress,
  );
}

/** Returns the correspondents that match the greeting `word`, weighted by match level and activity. */
function getGreetingWeights(context: DraftContext, word: string): Map<Correspondent, number> {
  const weights = new Map<Correspondent, number>();
  const { greeted, addressingWordCount: addressing } = context.cues.opening;
  const forms = greeted.find((name) => name.words[0] === word)?.forms ?? [word];
  for (const correspondent of new Set(
    forms.flatMap((form) => context.directory.findByGreetingName(form, addressing > 0)),
  )) {
    const matchLevel = getBestNameMatch(context, correspondent, [word]);
    const isQuoted = context.cues.quotedFrom.some((quoted) =>
      isQuotedPerson(quoted, correspondent.address, context.directory.getParsedName(correspondent)),
    );
    if (matchLevel >= (word.length === 2 ? NameMatch.initials : NameMatch.start))
      weights.set(
        correspondent,
        (getActivityScore(context, correspondent) + (isQuoted ? 5 : 0)) * (matchLevel >= NameMatch.nickname ? 1 : 0.15),
      );
  }
  return weights;
}

function findByFullName({ directory }: DraftContext, passage: TokenizedText): Correspondent[] {
  const matches: Correspondent[] = [];
  for (const word of passage.distinctWords) {
    for (const correspondent of directory.findBySurname(word))
      if (passage.hasFullName(directory.getParsedName(correspondent))) matches.push(correspondent);
  }
  return matches;
}

/** Returns correspondents for the addresses in the draft's text, including those that are not indexed. */
function resolveDraftAddresses({ directory, cues, content }: DraftContext): Correspondent[] {
  const names = new Map([...cues.quotedTo, ...cues.quotedFrom].map(({ address, naming }) => [address, naming.name]));
  const ownContacts = cues.contacts.filter(({ address }) => cues.ownAddresses.has(address));
  return uniqBy([...ownContacts, ...content.quotedFrom.slice(0, cues.quotedFrom.length)], ({ address }) => address)
    .filter(({ address }) => address !== "")
    .slice(0, 6)
    .map(
      ({ address, writtenAddress }) =>
        directory.find(address) ?? new Correspondent(address, -1, { name: names.get(address) ?? "", writtenAddress }),
    );
}

function matchGreetings(
  context: DraftContext,
): Pick<TextMatches, "greetedShare" | "bestGreeting"> & { greeted: Correspondent[] } {
  const { cues } = context;
  const { opening } = cues;
  const greetedShare = new Map<Correspondent, number>();
  const greeted: Correspondent[] = [];
  let bestGreeting: number = NameMatch.none;
  const greetings = new Set([
    ...opening.words.slice(0, Math.max(1, opening.addressingWordCount)),
    ...cues.vocatives.slice(0, 6),
  ]);
  for (const word of greetings) {
    const weights = getGreetingWeights(context, word);
    const isFirst = word === opening.words[0];
    const topMatches = selectTopK(weights.keys(), 8, (correspondent) => weights.get(correspondent)!, compareByAddress);
    const total = topMatches.reduce((sum, correspondent) => sum + weights.get(correspondent)!, 0);
    for (const correspondent of topMatches) {
      if (!greetedShare.has(correspondent)) greetedShare.set(correspondent, weights.get(correspondent)! / total);
      if (isFirst) bestGreeting = Math.max(bestGreeting, getBestNameMatch(context, correspondent, [word]));
    }
    greeted.push(...topMatches.slice(0, isFirst ? 8 : 2));
  }
  return { greeted, greetedShare, bestGreeting };
}

export function matchText(context: DraftContext): TextMatches {
  const { cues, directory, index, similarity, timeline } = context;
  const greetedInText = findGreetedContacts(context, cues.contacts);
  const greetedInRecentMail = findGreetedContacts(context, findRecentlyMentionedContacts(context));
  const { greeted, greetedShare, bestGreeting } = matchGreetings(context);
  const resolveQuotedPerson = ({ address, naming }: QuotedPerson): Correspondent[] =>
    directory
      .findBySurname(naming.last)
      .filter((correspondent) => directory.getParsedName(correspondent).first === naming.first)
      .concat(directory.find(address) ?? []);
  const quotedSenders = selectMostActive(context, cues.quotedFrom.slice(0, 1).flatMap(resolveQuotedPerson), 2);
  const fullNameMatches = selectMostActive(
    context,
    [...findByFullName(context, cues.own), ...findByFullName(context, cues.subject)],
    6,
  );
  const singleNameMatches = selectMostActive(
    context,
    [...cues.capitalised].flatMap((word) => selectMostActive(context, directory.findByWord(word), 2)),
    8,
  );
  const announced = resolveAnnouncements(context);
  // Deduplicate by address: an address that is not indexed gets a new `Correspondent` from each source.
  const named = uniqBy(
    [
      ...greeted,
      ...greetedInText,
      ...greetedInRecentMail,
      ...findGreetedContacts(context, context.content.quotedTo),
      ...announced.flatMap(({ people }) => people),
      ...resolveDraftAddresses(context),
      ...fullNameMatches,
      ...quotedSenders,
      ...selectMostActive(context, [...cues.quotedFrom, ...cues.quotedTo].flatMap(resolveQuotedPerson), 14),
      ...selectMostActive(context, findByFullName(context, cues.quoted), 4),
      ...singleNameMatches,
    ],
    ({ address }) => address,
  );
  const withSimilarFiles = findSentWithSimilarAttachments(index, context.content.attachments);
  const messages = [
    [...withSimilarFiles.keys()],
    ...findSimilarMessages(context),
    timeline.sent.getLatest(24).reverse(),
    timeline.received.getLatest(8).reverse(),
    findLatestWithTerm(index, similarity.metadata.opening, true, 10),
    findLatestWithTerm(index, similarity.metadata.signedSo, false, 3),
    findLatestWithTerm(index, similarity.metadata.quotedSender, true, 8),
    ...[...greeted.slice(0, 3), ...quotedSenders].map((correspondent) => correspondent.sent.getLatest(4).reverse()),
  ];
  return {
    messages,
    named,
    mentioned: [...fullNameMatches, ...singleNameMatches.slice(0, 4)],
    announced,
    greetedInText,
    greetedInRecentMail,
    quotedSenders,
    greetedShare,
    bestGreeting,
    withSimilarFiles,
    subjectSenders: findSubjectSenders(context),
    findExcludedName: createExclusionLookup(context),
  };
}
