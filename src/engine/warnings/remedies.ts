// Remedies that several rules offer.
import { getAddresses } from "../../mail/address.ts";
import type { Contact } from "../../mail/types.ts";
import type { Recipient } from "./recipients.ts";
import type { CheckContext } from "./rule.ts";
import type { Remedy } from "./types.ts";

export function createRemoval(...addresses: string[]): Remedy {
  return { kind: "remove", addresses };
}

/** Returns the remedies for a wrong `address`. `intended` is not offered if it is on the draft or has bounced. */
export function createRecipientRemedies(
  address: string,
  intended: Contact | undefined,
  { draft, analysis }: CheckContext,
): Remedy[] {
  const canReplace =
    intended &&
    !draft.addressed.includes(intended.address) &&
    analysis.directory.getBounceDate(intended.address) === undefined;
  return canReplace ? [{ kind: "replace", address, with: intended }, createRemoval(address)] : [createRemoval(address)];
}

/** Returns the remedies for a file that is not for `unexpected`. If nobody else gets the draft, the file is wrong. */
export function createFileRemedies(name: string, unexpected: Recipient[], { recipients }: CheckContext): Remedy[] {
  const remedies: Remedy[] = [{ kind: "removeAttachment", name }, createRemoval(...getAddresses(unexpected))];
  return unexpected.length === recipients.length ? remedies : remedies.toReversed();
}
