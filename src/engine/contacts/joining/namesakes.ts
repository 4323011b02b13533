// Detects that two addresses with one name belong to two people, even if one became inactive as the other appeared.

import { countBy } from "es-toolkit";
import { getLocalPart } from "../../../mail/email-address.ts";
import type { Correspondent } from "../../index/graph.ts";
import { foldText } from "../../text/tokenizer.ts";
import { isSameOrganisation } from "../organisations.ts";
import type { AddressRegistry } from "../registry.ts";

type NamesakeTest = (registry: AddressRegistry, a: Correspondent, b: Correspondent) => boolean;

const MAX_RECENT_MESSAGES = 20;
/** Messages with more recipients are ignored as evidence of co-occurrence. */
const MAX_RECIPIENT_COUNT = 6;

/** The local parts differ only in their digits, within one organisation. */
const areNumbered: NamesakeTest = (registry, a, b) => {
  const getDigits = ({ address }: Correspondent): string => getLocalPart(address).replace(/\D/g, "");
  return (
    isSameOrganisation(registry.getOrganisation(a), registry.getOrganisation(b)) &&
    registry.getParsedName(a).local === registry.getParsedName(b).local &&
    getDigits(a) !== getDigits(b)
  );
};

/** The middle initials or suffixes differ, as in "Jo A. Lund" and "Jo M. Lund", or Sr and Jr. */
const haveDifferentInitials: NamesakeTest = (registry, a, b) => {
  const getInitials = (correspondent: Correspondent): string =>
    foldText(registry.getLabel(correspondent).name.replace(/[([].*/, ""))
      .match(/(?<= )(?:[a-z]|jr|sr)(?=[., ]|$)/g)
      ?.join() ?? "";
  const [initialsA, initialsB] = [getInitials(a), getInitials(b)];
  return initialsA !== "" && initialsB !== "" && initialsA[0] !== initialsB[0];
};

/** The sending identities are disjoint and all still active, which excludes a change of the user's own address. */
const haveDifferentSenders: NamesakeTest = (_, a, b) => {
  const getSenders = ({ sent }: Correspondent) =>
    new Set(sent.getLatest(MAX_RECENT_MESSAGES).map(({ author }) => author));
  const [sendersA, sendersB] = [getSenders(a), getSenders(b)];
  const startDate = Math.max(a.sent.first!.date, b.sent.first!.date);
  const isInUse = ({ authored }: Correspondent): boolean => (authored.last?.date ?? 0) >= startDate;
  return [...sendersA].every((sender) => !sendersB.has(sender)) && [...sendersA, ...sendersB].every(isInUse);
};

/** Each address has a frequent co-recipient, and the two sets of co-recipients are disjoint. */
const haveDifferentCoRecipients: NamesakeTest = (registry, a, b) => {
  // Colleagues change with the employer, so they are excluded if the organisations differ.
  const isColleague = (recipient: Correspondent, owner: Correspondent): boolean =>
    !isSameOrganisation(registry.getOrganisation(a), registry.getOrganisation(b)) &&
    isSameOrganisation(registry.getOrganisation(recipient), registry.getOrganisation(owner));
  const [statsA, statsB] = [a, b].map((person) => {
    const messages = person.sent
      .getLatest(MAX_RECENT_MESSAGES)
      .filter(({ recipients }) => recipients.length <= MAX_RECIPIENT_COUNT);
    const coRecipients = messages.flatMap(({ recipients }) => recipients.filter((recipient) => recipient !== person));
    const thirdParties = coRecipients.filter((recipient) => !isColleague(recipient, person));
    const maxCount = Math.max(0, ...Object.values(countBy(thirdParties, ({ id }) => id)));
    return { coRecipients, isUsual: maxCount > 1 && 2 * maxCount >= messages.length };
  });
  return (
    statsA!.isUsual &&
    statsB!.isUsual &&
    !statsA!.coRecipients.some((recipient) => recipient === b || statsB!.coRecipients.includes(recipient))
  );
};

/** Both addresses must have sent messages. */
export const areNamesakes: NamesakeTest = (...pair) =>
  [areNumbered, haveDifferentInitials, haveDifferentSenders, haveDifferentCoRecipients].some((test) => test(...pair));
