import type { Field, Reason } from "../engine/types.ts";
import type { ShownContact } from "../engine/warnings/types.ts";
import { t } from "../i18n.ts";
import { sanitizeText, toDisplayAddress } from "../mail/address.ts";
import type { Contact } from "../mail/types.ts";

const MAX_SUBJECT_LENGTH = 80;

export function getDisplayName({ name, address }: Contact): string {
  return sanitizeText(name) || toDisplayAddress(address);
}

export function formatNameAndAddress(person: Contact): string {
  return person.name ? `${getDisplayName(person)} (${toDisplayAddress(person.address)})` : getDisplayName(person);
}

/** Returns the name, with the address if someone else in the mail or among `others` has that name too. */
export function getDistinctName(person: ShownContact, others: Contact[] = []): string {
  const isNamesake = (other: Contact): boolean =>
    other.address !== person.address && getDisplayName(other).toLowerCase() === getDisplayName(person).toLowerCase();
  return person.hasNamesake || others.some(isNamesake) ? formatNameAndAddress(person) : getDisplayName(person);
}

export function formatNameList(people: ShownContact[]): string {
  const names = people.map((person) => getDistinctName(person, people));
  // "Doe, Jo and Roe, Al" would read as three people.
  if (names.some((name) => name.includes(","))) return names.join("; ");
  return new Intl.ListFormat(messenger.i18n.getUILanguage()).format(names);
}

export function getFieldLabel(field: Field): string {
  return t({ to: "barTo", cc: "barCc", bcc: "barBcc" }[field]);
}

/** Swaps To and Cc. A Bcc suggestion has no alternative field. */
export function getAlternativeField(field: Field): Field {
  if (field === "to") return "cc";
  return field === "cc" ? "to" : field;
}

export function formatDay(date: number): string {
  const year = new Date(date).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(date).toLocaleDateString(messenger.i18n.getUILanguage(), { day: "numeric", month: "long", year });
}

function truncateSubject(subject: string): string {
  const characters = [...sanitizeText(subject)];
  return characters.slice(0, MAX_SUBJECT_LENGTH).join("") + (characters.length > MAX_SUBJECT_LENGTH ? "…" : "");
}

export function formatReason(reason: Reason, subject = ""): string {
  switch (reason.kind) {
    case "greeted":
      return t(
        "barReasonGreeted",
        sanitizeText(reason.word).replace(/^./u, (first) => first.toUpperCase()),
      );
    case "named":
      return t("barReasonNamed");
    case "quoted":
      return t("barReasonQuoted");
    case "together":
      return t("barReasonTogether", getDisplayName(reason.with));
    case "similar":
      return subject
        ? t("barReasonSimilar", truncateSubject(subject), formatDay(reason.date))
        : t("barReasonSimilarUntitled", formatDay(reason.date));
    case "recent":
      return t("barReasonRecent", formatDay(reason.date));
    case "usuallyBcc":
      return t("barReasonUsuallyBcc");
    case "frequent":
      return t("barReasonFrequent");
    case "wroteToYou":
      return t("barReasonWroteToYou", formatDay(reason.date));
    case "copied":
      return t("barReasonCopied", getDisplayName(reason.by));
    case "addressBook":
      return t("barReasonAddressBook");
  }
}
