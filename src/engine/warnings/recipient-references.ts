// Finds references to a recipient in the draft, which show that they were added intentionally.
import { getDomain } from "../../mail/email-address.ts";
import { isQuotedPerson } from "../text/cues.ts";
import { matchName, NameMatch } from "../text/greeting.ts";
import type { ParsedName } from "../text/name-parser.ts";
import { type DraftView, getNamings, getParty, type Recipient } from "./recipients.ts";

const MIN_WORD_LENGTH = 3;
const MAX_OTHER_RECIPIENTS = 20;

export function matchesAnyNaming(word: string, namings: ParsedName[]): boolean {
  return namings.some((naming) => matchName(word, naming) >= NameMatch.otherName);
}

/** Whether the user's own text or the subject contains the recipient's name or address. */
export function isNamedInText(recipient: Recipient, { analysis, recipients }: DraftView): boolean {
  const { cues, directory } = analysis;
  const { address } = recipient;
  if (cues.ownAddresses.has(address)) return true;
  const namings = getNamings(recipient, analysis);
  // A name that also matches the user or a recipient at another domain is ambiguous.
  const others = recipients.filter((other) => getDomain(other.address) !== getDomain(address));
  const otherNamings = [
    analysis.sender,
    ...others.slice(0, MAX_OTHER_RECIPIENTS).flatMap((other) => getNamings(other, analysis)),
  ];
  const nicknames = recipient.aliases.flatMap((alias) => directory.getNicknames(alias));
  return [...cues.capitalised, ...cues.opening.words.slice(0, cues.opening.addressingWordCount)].some(
    (word) =>
      nicknames.includes(word) ||
      (word.length >= MIN_WORD_LENGTH && matchesAnyNaming(word, namings) && !matchesAnyNaming(word, otherNamings)),
  );
}

/** Whether the recipient or their party appears in the quoted or the answered message. */
export function isInThread(recipient: Recipient, { draft: { answers }, analysis }: DraftView): boolean {
  const { quotedFrom, quotedTo, quotedAddresses } = analysis.cues;
  const quotedPeople = [...quotedFrom, ...quotedTo];
  const participants = [...(answers ? [answers.from, ...answers.to, ...answers.cc] : []), ...quotedPeople];
  return (
    [...quotedAddresses, ...participants.map(({ address }) => address)].some(
      (address) => address && getParty(address, analysis) === recipient.party,
    ) ||
    getNamings(recipient, analysis).some((naming) =>
      quotedPeople.some((person) => isQuotedPerson(person, recipient.address, naming)),
    )
  );
}
