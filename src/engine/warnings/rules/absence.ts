// Reports recipients whose automatic reply says that they are away or have left.
import type { Contact } from "../../../mail/types.ts";
import { isExpired } from "../../contacts/absence-status.ts";
import { Correspondent } from "../../index/graph.ts";
import type { Absence } from "../../types.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import type { Remedy } from "../types.ts";
import { hashText } from "../waiver-scope.ts";

const MESSAGE_KEYS = {
  left: ["warningLeft", "warningLeftSubstitute"],
  dated: ["warningAwayUntil", "warningAwayUntilSubstitute"],
  undated: ["warningAway", "warningAwaySubstitute"],
} as const;

function getCurrentAbsence(address: string, { analysis: { directory, now } }: CheckContext): Absence | undefined {
  const absence = directory.getAbsence(address);
  return absence && now >= (absence.from ?? 0) && !isExpired(absence, now) ? absence : undefined;
}

/** Returns the substitute unless they are on the draft, absent too, or an address that must not be suggested. */
function findSubstitute(
  { substitute: address, writtenSubstitute }: Absence,
  context: CheckContext,
): Contact | undefined {
  const { directory } = context.analysis;
  if (!address || directory.isOwn(address) || getCurrentAbsence(address, context)) return undefined;
  if (context.draft.addressed.some((recipient) => directory.isSamePerson(recipient, address))) return undefined;
  const correspondent =
    directory.find(address) ?? new Correspondent(address, -1, { name: "", writtenAddress: writtenSubstitute });
  return directory.isRejected(correspondent) ? undefined : directory.getContact(correspondent);
}

function detectAbsences(context: CheckContext): Finding[] {
  return context.recipients.flatMap(({ address, contact, field = "to", isBlindCopied }) => {
    const absence = getCurrentAbsence(address, context);
    if (!absence) return [];
    const { hasLeft, until, date } = absence;
    const person = findSubstitute(absence, context);
    const additions: Remedy[] = person ? [{ kind: "add", person, field: isBlindCopied ? "bcc" : field }] : [];
    const [message, substituteMessage] = MESSAGE_KEYS[hasLeft ? "left" : until ? "dated" : "undated"];
    return {
      about: address,
      likelihood: "likely",
      isInformational: !hasLeft,
      message: person ? substituteMessage : message,
      // `until` is exclusive, and the message names the last day.
      facts: [{ person: contact }, { date: until ? until - 1 : date }, ...(person ? [{ person }] : [])],
      scope: hasLeft ? [address] : [address, hashText(String(until ?? date))],
      remedies: hasLeft ? [...additions, createRemoval(address)] : additions,
    };
  });
}

export const absenceRule: Rule<"absence"> = {
  id: "absence",
  priority: 5,
  concern: "fact",
  nameKey: "warningKindAbsence",
  detect: detectAbsences,
};
