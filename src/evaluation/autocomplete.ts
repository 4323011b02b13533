import { tokenizeText } from "../engine/text/tokenizer.ts";
import { getLocalPart } from "../mail/email-address.ts";
import type { Contact } from "../mail/types.ts";

/** Models Thunderbird's autocomplete: prefix matches on name and local part tokens, by descending sent count. */
export class Autocomplete {
  /** Sent message count per address. */
  readonly sentCounts = new Map<string, number>();
  private readonly nameWords = new Map<string, Set<string>>();

  /** Records one sent message to `addresses`. `contacts` provides their display names. */
  add(addresses: string[], contacts: Contact[]): void {
    for (const address of addresses) this.sentCounts.set(address, (this.sentCounts.get(address) ?? 0) + 1);
    for (const { name, address } of contacts) {
      const tokens = tokenizeText(`${name} ${getLocalPart(address)}`);
      this.nameWords.set(address, new Set([...(this.nameWords.get(address) ?? []), address, ...tokens]));
    }
  }

  /** Returns the addresses that match `typed`. Ties are broken alphabetically. */
  getCompletions(typed: string): string[] {
    const prefix = tokenizeText(typed)[0] ?? typed;
    const matchesPrefix = (address: string): boolean =>
      [...this.nameWords.get(address)!].some((word) => word.startsWith(prefix));
    return [...this.sentCounts.keys()]
      .filter(matchesPrefix)
      .sort((a, b) => this.sentCounts.get(b)! - this.sentCounts.get(a)! || (a < b ? -1 : 1));
  }
}
