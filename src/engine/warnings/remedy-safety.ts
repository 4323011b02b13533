// Decides which remedies may be offered. A remedy must be possible, and must not expose the text or a recipient.
import { difference, once } from "es-toolkit";
import type { Contact } from "../../mail/types.ts";
import { createUsualBccTest } from "../ranker/usual-bcc.ts";
import { createRecipientLookup } from "../retrieval/draft-fields.ts";
import { createDisclosureTest, isKeptApart } from "./disclosure.ts";
import type { CheckContext } from "./rule.ts";
import type { Remedy } from "./types.ts";

/** `isCorrection`: the remedy only corrects the address of someone whom the user has chosen. */
export type RemedyFilter = (remedy: Remedy, isCorrection: boolean) => boolean;

/** Returns the person whom a remedy adds to the audience. The sender of an answered mail is in it already. */
export function getAddedContact(remedy: Remedy): Contact | undefined {
  if (remedy.kind === "replace") return remedy.with;
  return remedy.kind === "add" ? remedy.person : undefined;
}

function getChangedAddresses(remedy: Remedy): string[] {
  if ("address" in remedy) return [remedy.address];
  return "addresses" in remedy ? remedy.addresses : [];
}

export function createRemedyFilter({ draft, analysis, recipients }: CheckContext): RemedyFilter {
  const { directory, index } = analysis;
  const isDisclosure = createDisclosureTest(draft, directory);
  const isUsuallyBcc = createUsualBccTest(analysis, draft.addressed);
  const getRecipientLookup = once(() => createRecipientLookup(draft, directory));
  const isBlindCopied = (address: string): boolean => getRecipientLookup()(address)?.field === "bcc";
  const isImpostor = (address: string): boolean => {
    const correspondent = directory.find(address) ?? index.getCorrespondent(address);
    return correspondent !== undefined && directory.isImpostor(correspondent);
  };

  return (remedy, isCorrection) => {
    // A remedy can change only pills, and the members of an address-book list have none.
    const changed = getChangedAddresses(remedy);
    if (recipients.some(({ address, field }) => field === undefined && changed.includes(address))) return false;
    if (remedy.kind === "moveToBcc") return !draft.isEncrypted;
    if (remedy.kind === "senderOnly") return !isBlindCopied(remedy.person.address);
    const added = getAddedContact(remedy);
    if (!added) return true;
    if (isImpostor(added.address) || directory.hasLeft(added.address)) return false;
    if (isKeptApart(added.address, difference(draft.addressed, changed), directory)) return false;
    // A replacement takes the field of the replaced pill, so one inside Bcc exposes nobody.
    const isVisible =
      remedy.kind === "add"
        ? remedy.field !== "bcc"
        : recipients.some(({ address, field }) => field !== "bcc" && changed.includes(address));
    const isHidden = isBlindCopied(added.address) || (!isCorrection && isUsuallyBcc(added.address));
    if (isVisible && isHidden) return false;
    return isCorrection || !isDisclosure(added.address);
  };
}
