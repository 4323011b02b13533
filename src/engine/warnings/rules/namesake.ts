// Reports a recipient who has no part in the matter, while someone else with their first name has.
import { maxBy } from "es-toolkit";
import type { Correspondent } from "../../index/graph.ts";
import { getActivityScore } from "../../retrieval/context.ts";
import { findLatestWithTerm } from "../../retrieval/words/latest-messages.ts";
import { matchName, NameMatch } from "../../text/greeting.ts";
import { DAY } from "../../time.ts";
import { isInThread } from "../recipient-references.ts";
import {
  getNamings,
  getParticipants,
  getParty,
  isInternal,
  isParticipantInAny,
  type Recipient,
} from "../recipients.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MAX_CHECKED_RECIPIENTS = 8;
/** A message to more people is not an answer to one of them. */
const MAX_ANSWER_RECIPIENTS = 3;
const MAX_THREAD_MESSAGES = 10;
const MAX_QUESTION_AGE_MS = 7 * DAY;

/** Returns the authors of recent messages that a new draft answers in its subject, unless `recipient` is on one. */
function findAnsweredAuthors(recipient: Recipient, { analysis, matter, recipients }: CheckContext): Correspondent[] {
  if (recipients.length > MAX_ANSWER_RECIPIENTS) return [];
  const { index, similarity, matches, now } = analysis;
  const thread = [true, false].flatMap((sent) =>
    findLatestWithTerm(index, similarity.metadata.thread, sent, MAX_THREAD_MESSAGES),
  );
  const messages = [...thread, ...matches.subjectSenders.values(), ...matter.getSimilarMessages()];
  if (isParticipantInAny(recipient, messages)) return [];
  return messages.filter(({ sent, date }) => !sent && now - date <= MAX_QUESTION_AGE_MS).map(({ author }) => author);
}

/** Returns the contacts named `first` who belong to the thread of a reply, unless the party of `recipient` does. */
function findThreadMembers(recipient: Recipient, first: string, context: CheckContext): Correspondent[] {
  const { analysis, matter } = context;
  const similarMessages = matter.getSimilarMessages();
  if (
    isInternal(recipient.address, analysis) ||
    isInThread(recipient, context) ||
    matter.isOnAny(recipient.party, similarMessages)
  )
    return [];
  const parties = matter
    .getOriginalAddresses()
    .filter((address) => !isInternal(address, analysis))
    .map((address) => getParty(address, analysis));
  const participants = new Set(similarMessages.flatMap(getParticipants));
  return analysis.directory
    .findByGreetingName(first, false)
    .filter(
      (candidate) =>
        participants.has(candidate) || (parties.length > 0 && parties.includes(getParty(candidate.address, analysis))),
    );
}

function checkRecipient(recipient: Recipient, context: CheckContext): Finding[] {
  const { analysis, draft } = context;
  const { directory, cues, content } = analysis;
  const { address, contact } = recipient;
  const { first, last } = getNamings(recipient, analysis)[0]!;
  // A surname in the text identifies the person.
  if (first === "" || cues.own.has(last) || cues.subject.has(last)) return [];
  const candidates =
    content.kind === "new" ? findAnsweredAuthors(recipient, context) : findThreadMembers(recipient, first, context);
  const namesakes = candidates.filter(
    (candidate) =>
      matchName(first, directory.getParsedName(candidate)) >= NameMatch.nickname &&
      directory.getParsedName(candidate).last !== last &&
      directory.isOfferable(candidate) &&
      !draft.addressed.some((other) => directory.isSamePerson(other, candidate.address)),
  );
  const intended = maxBy(namesakes, (candidate) => getActivityScore(analysis, candidate));
  if (!intended) return [];
  const person = directory.getContact(directory.getCurrentAddress(intended));
  return [
    {
      about: address,
      likelihood: "likely",
      message: content.kind === "new" ? "warningNamesakeAsked" : "warningNamesakeThread",
      facts: [{ person }, { person: contact }],
      remedies: createRecipientRemedies(address, person, context),
      scope: [address, getMessageScope(context)],
    },
  ];
}

function detectNamesakes(context: CheckContext): Finding[] {
  // A forward goes by its nature to someone who was not on the thread.
  if (context.analysis.content.kind === "forward") return [];
  return context.recipients
    .filter(({ prefilled }) => !prefilled)
    .slice(0, MAX_CHECKED_RECIPIENTS)
    .flatMap((recipient) => checkRecipient(recipient, context));
}

export const namesakeRule: Rule<"namesake"> = {
  id: "namesake",
  priority: 85,
  concern: "person",
  nameKey: "warningKindNamesake",
  detect: detectNamesakes,
};
