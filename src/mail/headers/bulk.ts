import type { Email } from "postal-mime";
import { getAddressKind } from "../address-kind.ts";
import type { Contact } from "../types.ts";
import { getListPostAddress } from "./routing.ts";

const ANY_VALUE = /./;

/** Headers that identify automated mail or spam. */
const AUTOMATED_MAIL_HEADERS = new Map([
  ["auto-submitted", /^(?!no\b)./i],
  ["precedence", /^junk/i],
  ["return-path", /^<\s*>$/],
  ["content-type", /^multipart\/report/i],
  ["x-spam-flag", /^(?:yes|true)/i],
  ["x-spam-status", /^yes/i],
  ["x-spam", /^(?:yes|true)/i],
  ["x-bogosity", /^(?:spam|yes)/i],
  ["x-ms-exchange-organization-scl", /^[5-9]/],
  ["x-forefront-antispam-report", /\bSCL:[5-9]/],
]);

/** Mass mail headers. Discussion lists also add them to personal posts. */
const MASS_MAIL_HEADERS = new Map([
  ["precedence", /^(?:bulk|list)/i],
  ["list-id", ANY_VALUE],
  ["list-unsubscribe", ANY_VALUE],
  ["x-campaign", ANY_VALUE],
  ["x-campaignid", ANY_VALUE],
  ["x-campaign-id", ANY_VALUE],
]);

/** Whether `email` is a newsletter, automated, or flagged as spam. `author` is `Mail.author`. */
export function isBulk(email: Email, author: Contact): boolean {
  const hasMatchingHeader = (headerPatterns: Map<string, RegExp>) =>
    email.headers.some(({ key, value }) => headerPatterns.get(key)?.test(value));
  const kind = getAddressKind(author.address);
  return (
    kind === "no-reply" ||
    kind === "daemon" ||
    hasMatchingHeader(AUTOMATED_MAIL_HEADERS) ||
    (hasMatchingHeader(MASS_MAIL_HEADERS) && !getListPostAddress(email))
  );
}
