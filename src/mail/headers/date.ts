/** UTC offsets in hours, with their zone abbreviations. `Date.parse` supports only North American zones. */
const ZONES: [number, string][] = [
  [-10, "HST"],
  [-9, "AKST"],
  [-8, "PST AKDT"],
  [-7, "MST PDT"],
  [-6, "CST MDT"],
  [-5, "EST CDT"],
  [-4, "AST EDT"],
  [-3.5, "NST"],
  [-3, "ADT ART BRT"],
  [1, "CET MET MEZ BST WEST WAT"],
  [2, "CEST CEDT MEST MESZ EET SAST CAT"],
  [3, "EEST MSK EAT IDT TRT"],
  [4, "MSD GST"],
  [5, "PKT"],
  [5.5, "IST"],
  [7, "ICT WIB"],
  [8, "HKT SGT AWST PHT MYT"],
  [9, "JST KST"],
  [9.5, "ACST"],
  [10, "AEST"],
  [10.5, "ACDT"],
  [11, "AEDT"],
  [12, "NZST"],
  [13, "NZDT"],
];
const UTC_OFFSET_HOURS = new Map(
  ZONES.flatMap(([hours, names]) => names.split(" ").map((name) => [name, hours] as const)),
);
const HOUR_MS = 3_600_000;
const MAX_DATE_CHARS = 120;
/** Matches the optional numeric offset and the optional zone abbreviation after a time. */
const TIME_AND_ZONE =
  /(?<=\d:\d\d(?:\.\d+)?(?: ?[AP]M)?)(?![\d:.]| ?[AP]M) ?(?:GMT|UTC?)?(?: ?([+-])(\d\d?):?(\d\d)?)? ?"?([A-Z]{1,5}\b)?"?( DST)?/;

/** Parses a Date `header` to epoch milliseconds, or 0. A missing or unknown zone is UTC, as in RFC 5322. */
export function parseDate(header: string): number {
  const text = header.slice(0, MAX_DATE_CHARS).replace(/\(.*/, "").replace(/\s+/g, " ").toUpperCase();
  const zone = TIME_AND_ZONE.exec(text);
  if (!zone) return Math.max(0, Date.parse(text) || 0);
  const [zoneText, sign, hours, minutes = 0, name = "", daylightSaving] = zone;
  const offsetHours = sign
    ? (sign === "-" ? -1 : 1) * (Number(hours) + Number(minutes) / 60)
    : (UTC_OFFSET_HOURS.get(name) ?? 0) + (daylightSaving ? 1 : 0);
  // The year may follow the zone, as in "Tue Mar 3 10:15:00 CET 2026".
  const year = /^ ?\d{4}\b/.exec(text.slice(zone.index + zoneText.length))?.[0] ?? "";
  const localTime = text.slice(0, zone.index).replace(/(?<=\d)T(?=\d)/, " ");
  return Math.max(0, Date.parse(`${localTime} ${year} GMT`) - offsetHours * HOUR_MS || 0);
}
