// Detects own text that says it is private, and the person whom it addresses.
import { getEntries } from "../../../lexicon/lexicon.ts";
import type { Contact } from "../../../mail/types.ts";
import { tokenizeText } from "../../text/tokenizer.ts";
import { PhraseSet, splitClauses } from "../phrases.ts";
import { matchesAnyNaming } from "../recipient-references.ts";
import type { DraftView } from "../recipients.ts";
import { getAnsweredMessage, getListRecipients, getNamings, isMailingList, type Recipient } from "../recipients.ts";
import { findMark } from "./marks.ts";

export interface Aside {
  /** Undefined if the text addresses nobody in particular. */
  addressee: Contact | undefined;
  /** False if the only evidence is a mark such as "confidential", which a group may share. */
  isExclusive: boolean;
}

/** These match only a whole clause, as in "[off-list]". Inside a sentence they usually refer to other messages. */
const PRIVATE_LABELS = new PhraseSet(getEntries("warnings", "privateLabels"));
const PRIVATE_STATEMENTS = new PhraseSet(getEntries("warnings", "privateStatements"));
/** With one of these words or a number, "between the two of us" describes a division. */
const SHARING_WORDS = new PhraseSet(getEntries("warnings", "sharingWords"));
/** Labels such as "Confidential", which are valid for a group of people but not for a mailing list. */
const NOT_FOR_LIST_LABELS = new PhraseSet(getEntries("warnings", "notForListLabels"));
/** A marker applies to the whole message within these limits. Further on, it needs an adjacent name. */
const OPENING_LENGTH = 300;
const OPENING_CLAUSE_COUNT = 3;
const MAX_SCANNED_LENGTH = 3000;
const MAX_VOCATIVE_WORDS = 3;
const MAX_MARK_CLAUSE_WORDS = 5;
const MAX_CHECKED_RECIPIENTS = 20;

function isPrivateStatement(clause: string): boolean {
  return PRIVATE_STATEMENTS.isFoundIn(clause) && !/\d/.test(clause) && !SHARING_WORDS.isFoundIn(clause);
}

function isMarkClause(clause: string): boolean {
  return tokenizeText(clause).length <= MAX_MARK_CLAUSE_WORDS && findMark(clause, clause) !== undefined;
}

/** The last clause may be incomplete: "Private" could become "Private keys". */
function splitCompleteClauses(text: string): string[] {
  return splitClauses(text.replace(/[\p{L}\p{N} '’-]*$/u, ""));
}

/** A reply inherits its subject, so a label there counts only if the draft goes to a list. */
function hasPrivateOpening(view: DraftView): boolean {
  const { subject, own, kind } = view.draft.content;
  const hasList = getListRecipients(view).length > 0;
  const opening = own.trimStart().slice(0, OPENING_LENGTH);
  const labels = [
    ...(hasList || kind === "new" ? splitClauses(subject) : []),
    ...splitCompleteClauses(opening).slice(0, OPENING_CLAUSE_COUNT),
  ];
  return (
    labels.some((clause) => PRIVATE_LABELS.has(clause) || (hasList && NOT_FOR_LIST_LABELS.has(clause))) ||
    splitClauses(opening).some(isPrivateStatement)
  );
}

/** Returns the only recipient whom `clause` addresses, as in "Maria", "Hi Maria" or "PS Maria". */
function findVocativeRecipient(clause: string, { recipients, analysis }: DraftView): Recipient | undefined {
  const words = tokenizeText(clause);
  if (words.length > MAX_VOCATIVE_WORDS) return undefined;
  const matches = recipients.slice(0, MAX_CHECKED_RECIPIENTS).filter((recipient) => {
    const namings = getNamings(recipient, analysis);
    return words.some((word) => matchesAnyNaming(word, namings));
  });
  return matches.length === 1 ? matches[0] : undefined;
}

/** Finds a marker whose adjacent clause addresses one recipient. */
function findAddressedAside(view: DraftView): Aside | undefined {
  const clauses = splitClauses(view.draft.content.own.slice(0, MAX_SCANNED_LENGTH));
  for (const [index, clause] of clauses.entries()) {
    const isExclusive = isPrivateStatement(clause) || (index < clauses.length - 1 && PRIVATE_LABELS.has(clause));
    if (!isExclusive && !isMarkClause(clause)) continue;
    const [addressee] = [index - 1, index + 1].flatMap(
      (other) => findVocativeRecipient(clauses[other] ?? "", view) ?? [],
    );
    if (addressee) return { addressee: addressee.contact, isExclusive };
  }
  return undefined;
}

/** Returns the author of the message that the draft replies to, if that is another person. */
export function getRepliedPerson({ draft, analysis }: DraftView): Contact | undefined {
  const { directory } = analysis;
  const answered = getAnsweredMessage(draft, analysis);
  const author = answered ? directory.getContact(answered.author) : draft.answers?.from;
  const isPerson = author && !directory.isOwn(author.address) && !isMailingList(author.address, analysis);
  return draft.content.kind === "reply" && isPerson ? author : undefined;
}

export function findAside(view: DraftView): Aside | undefined {
  const addressed = findAddressedAside(view);
  if (hasPrivateOpening(view)) return { addressee: addressed?.addressee ?? getRepliedPerson(view), isExclusive: true };
  // On a new message the user has chosen every recipient together with the mark.
  return addressed?.isExclusive || view.draft.content.kind === "reply" ? addressed : undefined;
}
