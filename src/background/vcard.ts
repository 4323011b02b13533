import { uniqBy } from "es-toolkit";
import ICAL from "ical.js";
import type { AddressCard } from "../engine/types.ts";
import { parseAddressSpelling, sanitizeText } from "../mail/address.ts";

/** vCard 4 ranks addresses with PREF=1 to 100, and vCard 3 marks one with TYPE=PREF. */
function getPreferenceRank(email: ICAL.Property): number {
  const types = [email.getParameter("type") ?? []].flat();
  if (types.some((type) => type.toLowerCase() === "pref")) return 1;
  return Number(email.getParameter("pref")) || 101;
}

function getNames(card: ICAL.Component): Pick<AddressCard, "name" | "otherNames"> {
  const [family = "", given = ""] = [card.getFirstPropertyValue("n") ?? []].flat();
  const structuredName = sanitizeText([given, family].flat().join(" "));
  const name = sanitizeText(String(card.getFirstPropertyValue("fn") ?? "")) || structuredName;
  return structuredName.split(" ").every((word) => name.includes(word))
    ? { name }
    : { name, otherNames: structuredName };
}

/** Parses `vCard` with ical.js, which Thunderbird also uses. Returns undefined if it has no valid address. */
export function parseVCard(vCard: string): AddressCard | undefined {
  const card = new ICAL.Component(ICAL.parse(vCard));
  const allSpellings = card
    .getAllProperties("email")
    .toSorted((a, b) => getPreferenceRank(a) - getPreferenceRank(b))
    .map((email) => parseAddressSpelling(String(email.getFirstValue() ?? "")))
    .filter(({ address }) => address !== "");
  const spellings = uniqBy(allSpellings, ({ address }) => address);
  if (spellings.length === 0) return undefined;
  const writtenEntries = spellings.flatMap(({ address, writtenAddress }) =>
    writtenAddress ? [[address, writtenAddress]] : [],
  );
  const nicknames = card.getAllProperties("nickname").flatMap((nickname) => nickname.getValues());
  return {
    ...getNames(card),
    nickname: sanitizeText(nicknames.join(" ")),
    addresses: spellings.map(({ address }) => address),
    ...(writtenEntries.length > 0 && { writtenAddresses: Object.fromEntries(writtenEntries) }),
  };
}
