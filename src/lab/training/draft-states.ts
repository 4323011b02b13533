// Simulates the intermediate states of a sent message's draft. Each state becomes one training example.
import { parseName } from "../../engine/text/name-parser.ts";
import type { MailRecord } from "../../engine/types.ts";
import { getTypedPrefix } from "../../evaluation/keystrokes.ts";
import { createEmptyContent } from "../../mail/content.ts";
import type { Contact, Content } from "../../mail/types.ts";

type Random = () => number;

export interface DraftState {
  content: Content;
  /** The recipients that are already in the draft. */
  given: string[];
  /** The prefix typed for `recipients[given.length]`. */
  typed?: string;
}

/** Returns states that range from a few words and no recipients to the full text and all recipients. */
function buildWritingStates(
  { content }: MailRecord,
  recipients: string[],
  earlyContent: Content | undefined,
  variantSeed: number,
): DraftState[] {
  const recipientCount = recipients.length;
  const givenCounts = new Set(
    [1, recipientCount - 1, recipientCount, 1 + (variantSeed % recipientCount)].filter((givenCount) => givenCount > 0),
  );
  const states = [...givenCounts].map((givenCount) => ({
    content,
    given: recipients.slice(0, givenCount),
  }));
  // Recipients are not always entered in order, and the send check scores each one given the others.
  if (recipientCount > 1) states.push({ content, given: [recipients[1 + (variantSeed % (recipientCount - 1))]!] });
  if (recipientCount > 2 && variantSeed % 2 === 0) states.push({ content, given: recipients.slice(1) });
  const unquoted = { ...content, quoted: "", quotedFrom: [], quotedTo: [] };
  // A reply without its subject and quote is an additional example of own text for its recipients.
  if (!earlyContent) return [...states, { content: { ...unquoted, subject: "" }, given: [] }];
  states.push({ content, given: [] }, { content: earlyContent, given: [] });
  const own = variantSeed % 8 === 0 ? "" : earlyContent.own.split(/\s+/, 2).join(" ");
  const minimalContent: Content = {
    ...unquoted,
    kind: "new",
    own,
    signature: "",
    subject: variantSeed % 3 === 0 ? content.subject : "",
  };
  return variantSeed % 4 === 0 ? [...states, { content: minimalContent, given: [] }] : states;
}

/** Samples one or two characters: from the display name in 70% of cases, else from first name, surname or address. */
function sampleTypedPrefix(contact: Contact, random: Random): string {
  const prefixLength = random() < 0.7 ? 1 : 2;
  const { first, last } = parseName(contact);
  const alternative = [first, last, contact.address][Math.floor(random() * 10)];
  return alternative ? [...alternative].slice(0, prefixLength).join("") : getTypedPrefix(contact, prefixLength);
}

/** Returns states with the caret in an address row, with either no text or the full text. */
function buildAddressingStates({ content, to, cc }: MailRecord, random: Random): DraftState[] {
  const recipients = [...to, ...cc];
  const createState = (text: Content, hasPrefix: boolean): DraftState => {
    const recipientIndex = Math.floor(random() * Math.min(recipients.length, 10));
    const given = recipients.slice(0, recipientIndex).map(({ address }) => address);
    return { content: text, given, typed: hasPrefix ? sampleTypedPrefix(recipients[recipientIndex]!, random) : "" };
  };
  const blank = createEmptyContent("new");
  const states = [createState(content, random() < 0.6), createState(blank, false), createState(blank, true)];
  return recipients.length > 2 ? [...states, createState(blank, false), createState(blank, true)] : states;
}

/** `earlyContent` is the content after a few words. It is undefined for replies, which Thunderbird prefills. */
export function buildDraftStates(
  record: MailRecord,
  recipients: string[],
  earlyContent: Content | undefined,
  random: Random,
): DraftState[] {
  const variantSeed = Math.floor(random() * 1e6);
  const states = [
    ...buildWritingStates(record, recipients, earlyContent, variantSeed),
    ...(earlyContent ? buildAddressingStates(record, random) : []),
  ];
  // Group the states by content, so that each content is analysed once.
  return [...new Set(states.map(({ content }) => content))].flatMap((text) =>
    states.filter(({ content }) => content === text),
  );
}
