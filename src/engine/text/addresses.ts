// Extracts contacts from body text, as in "Please write to Maria Lopes, maria@tiles.example."
import { getEntries } from "../../lexicon/lexicon.ts";
import { parseAddressSpelling } from "../../mail/address.ts";
import { getLocalPart } from "../../mail/email-address.ts";
import type { Contact, Content } from "../../mail/types.ts";
import { foldText, tokenizeText } from "./tokenizer.ts";

/** Words of a closing line, such as "regards", which are never a name. */
export const CLOSING_WORDS = new Set(getEntries("signature", "closingWords").map(foldText));
/** Scripts without spaces are excluded, since their text can directly precede an address. */
export const LOCAL_PART_IN_TEXT = String.raw`[\w.+\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\p{M}-]{1,64}`;
/** Sticky match at an "@" with a lookbehind for the local part, which is faster than scanning the entire text. */
const ADDRESS = new RegExp(
  String.raw`(?<=(${LOCAL_PART_IN_TEXT}))@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,24}\b`,
  "iuy",
);
/** Two or three capitalised words. */
const FULL_NAME = /(?<![\p{L}\p{M}])\p{Lu}[\p{L}\p{M}'’-]+(?: \p{Lu}[\p{L}\p{M}'’.-]*){1,2}/gu;
/** One or two words followed by the opening bracket of an address. */
const NAME_AND_BRACKET = /((?:[\p{Lu}\p{Lo}][\p{L}\p{M}'’-]* ?){1,2})"? ?[<(（]$/u;
const FOLLOWING_NAME = new RegExp(`^ \\((${FULL_NAME.source})\\)`, "u");
/**
 * A full name directly before the address, or on the first line of a signature that has the address on its own line.
 */
const PRECEDING_NAME = new RegExp(
  `(${FULL_NAME.source})(?:[,:]| [-–|]| at) $|(?<=^|\\n)(${FULL_NAME.source})\\n(?:[^\\n@]{1,50}\\n){0,4}(?:[\\p{L}-]{1,6}: ?)?$`,
  "u",
);
/** Lookbehind distance for a name; covers several signature lines. */
const MAX_NAME_DISTANCE_CHARS = 160;
const MAX_ADDRESSES = 60;
const MAX_STORED_CONTACTS = 4;

/** Returns up to `maxCount` distinct addresses in `text`, each with its associated name or "". */
export function extractContacts(text: string, maxCount = MAX_ADDRESSES): Contact[] {
  const contactsByAddress = new Map<string, Contact>();
  let end = 0;
  for (
    let offset = text.indexOf("@");
    offset >= 0 && contactsByAddress.size < maxCount;
    offset = text.indexOf("@", offset + 1)
  ) {
    ADDRESS.lastIndex = offset;
    const [domainSuffix, localPart] = ADDRESS.exec(text) ?? [];
    if (!domainSuffix || !localPart) continue;
    const spelling = parseAddressSpelling(localPart + domainSuffix);
    const { address } = spelling;
    const precedingText = text.slice(
      Math.max(end, offset - localPart.length - MAX_NAME_DISTANCE_CHARS),
      offset - localPart.length,
    );
    end = offset + domainSuffix.length;
    const name =
      findNameForAddress(address, precedingText) || (FOLLOWING_NAME.exec(text.slice(end, end + 50))?.[1] ?? "");
    if (address && !contactsByAddress.get(address)?.name) contactsByAddress.set(address, { ...spelling, name });
  }
  return [...contactsByAddress.values()];
}

function findPrecedingName(precedingText: string): string {
  const [, inLine, heading = inLine ?? ""] = PRECEDING_NAME.exec(precedingText) ?? [];
  return tokenizeText(heading).some((word) => CLOSING_WORDS.has(word)) ? "" : heading;
}

/** Returns a name in `precedingText` that matches the local part by word or initials, or that the layout associates. */
function findNameForAddress(address: string, precedingText: string): string {
  const localPart = foldText(getLocalPart(address));
  const isInLocalPart = (word: string): boolean => word.length > 2 && localPart.includes(word);
  const matchesInitials = (parts: string[]): boolean => parts.map((part) => part[0]).join("") === localPart;
  const name = precedingText
    .match(FULL_NAME)
    ?.findLast((candidate) => tokenizeText(candidate).some(isInLocalPart) || matchesInitials(tokenizeText(candidate)));
  if (!name) return NAME_AND_BRACKET.exec(precedingText.slice(-50))?.[1]?.trim() ?? findPrecedingName(precedingText);
  // Drops a capitalised sentence-initial word, as in "Ask Maria Lopes".
  const [first = "", ...rest] = name.split(" ");
  return rest.length === 2 && localPart[0] !== foldText(first)[0] && !isInLocalPart(foldText(first))
    ? rest.join(" ")
    : name;
}

/** Returns the contacts in the own text and the signature, or none if there are more than `MAX_STORED_CONTACTS`. */
export function extractMentionedContacts({ own, signature }: Content): Contact[] {
  const contacts =
    own.includes("@") || signature.includes("@")
      ? extractContacts(`${own}\n${signature}`, MAX_STORED_CONTACTS + 1)
      : [];
  return contacts.length <= MAX_STORED_CONTACTS ? contacts : [];
}
