import { parseAddressSpelling, sanitizeText } from "../address.ts";
import { MAX_NAME_CHARS, MAX_QUOTED_PEOPLE } from "../limits.ts";
import type { Contact } from "../types.ts";
import type { Intro } from "./lines.ts";

// Quoted headers are display text, not RFC 5322: "Doe, Jo; Al Roe/HOU/ECT@ECT; Bo [mailto:bo@example.org]".
const ADDRESS = /(?<![^\s<([:"'*=])[^\s<>()[\]:;,"'*/@=][^\s<>()[\]:;,"/@]*@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const NAME_TERMINATOR = /[<[(/@]|mailto:| on behalf of /i;
const DECORATION = /^[\s"'*«„“,]+|["*«»„“”]|[\s',]$/g;
const SURNAME_ALONE = /^\s*(?:(?:van|von|de|der|del|la|le|di|st\.?) ){0,2}[^\s@/"<]+(?: (?:jr\.?|sr\.?|i{2,3}))?\s*$/i;
const SUFFIX = / (?:jr\.?|sr\.?|i{2,3})$/i;
/** Fast path for the common formats: "Doe, Jo", "Jo Doe/HOU/ECT" and "Jo Doe <jo@example.org>". */
const PLAIN_NAME = /^\s{0,9}(?:([A-Z][a-z]+), (?![JS]r))?([A-Z][a-z]+(?: [A-Z][a-z]*){0,2})(?:\/| <|\s{0,9}$)/;
const LETTER = /\p{L}/u;

/** Returns the distinct authors of the quoted messages, in order of appearance. */
export function getQuotedAuthors(intros: Intro[]): Contact[] {
  const people: Contact[] = [];
  for (const { from } of intros) if (from) addPerson(people, from);
  return people;
}

/** Returns the distinct recipients of the quoted messages, in order of appearance. */
export function getQuotedRecipients(intros: Intro[]): Contact[] {
  const people: Contact[] = [];
  for (const { to, cc } of intros) {
    if (to) for (const entry of splitList(to)) addPerson(people, entry);
    if (cc) for (const entry of splitList(cc)) addPerson(people, entry);
  }
  return people;
}

function addPerson(people: Contact[], headerValue: string): void {
  if (people.length === MAX_QUOTED_PEOPLE) return;
  const text = headerValue.slice(0, 2 * MAX_NAME_CHARS);
  const spelling = parseAddressSpelling(
    text.includes("@") && text.includes(".", text.indexOf("@")) ? extractAddress(text) : "",
  );
  const { address } = spelling;
  const name = extractName(text, address);
  const isDuplicate = people.some((contact) => (address ? contact.address === address : contact.name === name));
  if ((address || name) && !isDuplicate) people.push({ ...spelling, name });
}

function splitList(text: string): string[] {
  if (!text.includes(";")) return splitAtCommas(text);
  return text.replaceAll(">,", ">;").split(";", MAX_QUOTED_PEOPLE);
}

function extractAddress(text: string): string {
  // Uses the last match, because the display name can be an address too. Exchange's IMCEA addresses are skipped.
  return text.match(ADDRESS)?.findLast((address) => !address.startsWith("IMCEA")) ?? "";
}

function extractName(text: string, address: string): string {
  const plainMatch = PLAIN_NAME.exec(text);
  if (plainMatch) return plainMatch[1] ? `${plainMatch[2]} ${plainMatch[1]}` : plainMatch[2]!;
  const end = text.search(NAME_TERMINATOR);
  let name = end < 0 ? text : text.slice(0, end);
  if (address && text[end] === "@") name = name.slice(0, name.lastIndexOf(" ") + 1);
  name = sanitizeText(name.trim());
  if (/["'*«»„“”]|^,|,$/.test(name)) name = name.replace(DECORATION, "").trim();
  if (name.length > 60 || !LETTER.test(name)) return "";
  const commaIndex = name.indexOf(",");
  if (commaIndex < 0 || name.includes(",", commaIndex + 1) || SUFFIX.test(name)) return name;
  return `${name.slice(commaIndex + 1).trim()} ${name.slice(0, commaIndex).trim().replace(SUFFIX, "")}`;
}

function splitAtCommas(text: string): string[] {
  const people: string[] = [];
  let start = 0;
  let inQuotes = false;
  for (let offset = 0; offset < text.length && people.length < MAX_QUOTED_PEOPLE; offset++) {
    const char = text[offset];
    if (char === '"') inQuotes = !inQuotes;
    if (char !== "," || inQuotes) continue;
    const person = text.slice(start, offset);
    if (person.length < 40 && !person.includes(",") && SURNAME_ALONE.test(person)) continue;
    people.push(person);
    start = offset + 1;
  }
  if (people.length < MAX_QUOTED_PEOPLE) people.push(text.slice(start));
  return people;
}
