import { splitLocalPart } from "../../../mail/email-address.ts";
import type { Correspondent } from "../../index/graph.ts";
import { Relation } from "../../index/segment.ts";
import { foldText } from "../../text/tokenizer.ts";

/** Returns the folded letters of the local part without its tag: "alind" for "A.Lind7+shop@". */
export function getMailboxLetters(address: string): string {
  return foldText(splitLocalPart(address).mailbox).replace(/\P{L}/gu, "");
}

/** Maps `getMailboxLetters` to the addresses that have had a sent message while they had no display name. */
export class UnnamedAddresses {
  private readonly byLetters = new Map<string, Set<string>>();

  /** Ignores a `correspondent` with a name or without a sent message. */
  add(correspondent: Correspondent): void {
    if (correspondent.countMessages(Relation.sent) === 0 || correspondent.name !== "") return;
    const letters = getMailboxLetters(correspondent.address);
    this.byLetters.set(letters, (this.byLetters.get(letters) ?? new Set<string>()).add(correspondent.address));
  }

  find(letters: string): string[] {
    return [...(this.byLetters.get(letters) ?? [])];
  }
}
