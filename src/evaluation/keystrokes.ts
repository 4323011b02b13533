// Simulates a user who enters a recipient through an autocomplete list.
import { memoize, minBy } from "es-toolkit";
import type { Contact } from "../mail/types.ts";

/** Maximum count of characters that the simulated user types. */
const MAX_PREFIX_LENGTH = 4;
/** The prefix lengths at which the first row is scored. */
export const FIRST_ROW_PREFIX_LENGTHS = [1, 2, 3];

/** One recipient to enter. */
export interface RecipientEntry {
  person: Contact;
  /** All recipients of the message, in order. */
  recipients: string[];
}

export interface EntryResult {
  /** Count of physical key presses. It is 0 for a recipient whom an earlier group row entered. */
  keys: number;
  /** Per entry of FIRST_ROW_PREFIX_LENGTHS, whether the first row is correct. */
  firstRowHits: boolean[];
}

/** Returns the first `prefixLength` characters of the first token of `name`, or of `address` if there is no name. */
export function getTypedPrefix({ name, address }: Contact, prefixLength: number): string {
  const word = `${name} ${address}`.match(/[\p{L}\p{N}]+/u)?.[0] ?? address;
  return [...word.toLowerCase()].slice(0, prefixLength).join("");
}

/** Enter takes the first row. The first Down only selects that row, so row n costs n Downs and Enter. */
function countSelectionKeys(rowIndex: number): number {
  return rowIndex === 0 ? 1 : rowIndex + 2;
}

/**
 * Enters `person` with the fewest key presses per new recipient, and adds the chosen row's addresses to `entered`.
 * A row is correct if it has `person` and no address outside `recipients`. Without one, the address is typed in full.
 */
export function simulateEntry(
  { person, recipients }: RecipientEntry,
  entered: Set<string>,
  getRows: (prefix: string) => string[][],
): EntryResult {
  const getCachedRows = memoize(getRows);
  const isCorrect = (row: string[] = []): boolean =>
    row.includes(person.address) && row.every((address) => recipients.includes(address));
  const firstRowHits = FIRST_ROW_PREFIX_LENGTHS.map((prefixLength) =>
    isCorrect(getCachedRows(getTypedPrefix(person, prefixLength))[0]),
  );
  if (entered.has(person.address)) return { keys: 0, firstRowHits };

  const choices = [{ keys: person.address.length + 1, added: [person.address] }];
  for (let prefixLength = 1; prefixLength <= MAX_PREFIX_LENGTH; prefixLength++) {
    const prefix = getTypedPrefix(person, prefixLength);
    for (const [rowIndex, row] of getCachedRows(prefix).entries()) {
      if (!isCorrect(row)) continue;
      const added = row.filter((address) => !entered.has(address));
      choices.push({ keys: prefixLength + countSelectionKeys(rowIndex), added });
    }
  }
  const best = minBy(choices, ({ keys, added }) => keys / added.length)!;
  for (const address of best.added) entered.add(address);
  return { keys: best.keys, firstRowHits };
}
