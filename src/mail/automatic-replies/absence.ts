// Reads from the text of an automatic reply whether its sender is away, and for how long, or has left.
import { once } from "es-toolkit";
import { getEntriesByLanguage } from "../../lexicon/lexicon.ts";
import { toFragmentPattern } from "../../lexicon/patterns.ts";
import type { AbsenceNotice, Content } from "../types.ts";
import { type DateMention, findDateMentions, getStartOfDay } from "./dates.ts";
import { hasAutomaticReplyPrefix } from "./subject.ts";

/** Sufficient for a reply in two languages. */
const MAX_NOTICE_CHARS = 1500;
/** Maximum distance between a date and its marker. */
const MAX_MARKER_DISTANCE_CHARS = 40;
/** A later end date is assumed to be misread. */
const MAX_ABSENCE_DAYS = 550;
/** A full stop after a digit or a short word belongs to an ordinal or an abbreviation. */
const SENTENCE_END = /(?<=\p{L}{4}|\d{4})\.\s|[!?;。]/u;
const RANGE_SEPARATOR = /^\s*[-–—~〜～]\s*$/;
/** A helpdesk's receipt repeats the user's own text after the ticket number. */
const TICKET_REFERENCE = /\bticket|#\s?\d{3}/i;

type DateRole = "start" | "end" | "return";
type Markers = [DateRole, RegExp][];

interface Language {
  code: string;
  away: RegExp;
  departed: RegExp;
  exceptions: RegExp;
  leadingMarkers: Markers;
  trailingMarkers: Markers;
}

interface Phrase {
  language: Language;
  offset: number;
  hasLeft: boolean;
}

function compileFragments(fragments: string[] = []): RegExp {
  return new RegExp(toFragmentPattern(fragments.toSorted((a, b) => b.length - a.length)), "giu");
}

const getLanguages = once((): Language[] =>
  getEntriesByLanguage("automaticReplies").map(([code, entries]) => ({
    code,
    away: compileFragments(entries.away),
    departed: compileFragments(entries.departed),
    exceptions: compileFragments(entries.exceptions),
    leadingMarkers: [
      ["return", compileFragments(entries.returnMarkers)],
      ["end", compileFragments(entries.endMarkers)],
      ["start", compileFragments(entries.startMarkers)],
    ],
    trailingMarkers: [
      ["end", compileFragments(entries.trailingEndMarkers)],
      ["return", compileFragments(entries.trailingReturnMarkers)],
      ["start", compileFragments(entries.trailingStartMarkers)],
    ],
  })),
);

function getMatchEnd(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Returns the phrases of absence and departure in `text`, in order. */
function findPhrases(text: string): Phrase[] {
  const phrases = getLanguages().flatMap((language) => {
    const exceptions = [...text.matchAll(language.exceptions)];
    return [language.away, language.departed].flatMap((pattern) =>
      [...text.matchAll(pattern)]
        .filter(
          (match) => !exceptions.some((other) => other.index < getMatchEnd(match) && match.index < getMatchEnd(other)),
        )
        .map(({ index }) => ({ language, offset: index, hasLeft: pattern === language.departed })),
    );
  });
  return phrases.sort((a, b) => a.offset - b.offset);
}

/** Classifies a date by the text of its sentence `before` and `after` it. The nearest preceding marker decides. */
function getDateRole(before: string, after: string, language: Language): DateRole | undefined {
  const [leading] = language.leadingMarkers
    .flatMap(([role, pattern]) => [...before.matchAll(pattern)].map((match) => ({ role, end: getMatchEnd(match) })))
    .sort((a, b) => b.end - a.end);
  const trailing = language.trailingMarkers.find(([, pattern]) => after.search(pattern) >= 0)?.[0];
  // "Ab Montag wieder" has a start marker, but is a return.
  return leading && leading.role !== "start" ? leading.role : (trailing ?? leading?.role);
}

/** Returns the dates of `text` with their roles. An unmarked date in the sentence of `phrase` is a day of absence. */
function classifyDates(
  text: string,
  { language, offset }: Phrase,
  replyTime: number,
): (DateMention & { role?: DateRole | "day" })[] {
  return findDateMentions(text, language.code, replyTime).map((mention, index, mentions) => {
    const { start, end, firstDay, day } = mention;
    const gap = text.slice(mentions[index - 1]?.end ?? 0, start);
    const before = gap.split(SENTENCE_END).at(-1)!.slice(-MAX_MARKER_DISTANCE_CHARS);
    const after = text
      .slice(end, mentions[index + 1]?.start)
      .slice(0, MAX_MARKER_DISTANCE_CHARS)
      .split(/[.,、。，]/)[0]!;
    const role = index > 0 && RANGE_SEPARATOR.test(gap) ? "end" : getDateRole(before, after, language);
    const isInPhraseSentence = !SENTENCE_END.test(text.slice(Math.min(offset, end), Math.max(offset, start)));
    if (firstDay < day) return isInPhraseSentence ? { ...mention, role: "end" } : mention;
    if (role === "return" || isInPhraseSentence) return { ...mention, role: role ?? "day" };
    return mention;
  });
}

function findPeriod(text: string, phrase: Phrase, replyTime: number): Pick<AbsenceNotice, "from" | "until"> {
  const dates = classifyDates(text, phrase, replyTime).filter(
    ({ day }) => day <= getStartOfDay(replyTime, MAX_ABSENCE_DAYS),
  );
  const returnDay = dates.find(({ role }) => role === "return")?.day;
  const last = dates.find(({ role }) => role === "end") ?? dates.findLast(({ role }) => role === "day");
  const until = returnDay ?? (last && getStartOfDay(last.day, 1));
  const firstDay = dates.find((date) => date.role === "start" || date.firstDay < date.day)?.firstDay;
  const isUpcoming = firstDay !== undefined && until !== undefined && firstDay > replyTime && firstDay < until;
  return { ...(isUpcoming && { from: firstDay }), ...(until !== undefined && { until }) };
}

/** Returns what the automatic reply `content` of `replyTime` announces, or undefined for a mere receipt. */
export function readAbsenceNotice({ subject, own }: Content, replyTime: number): AbsenceNotice | undefined {
  // The subject after a colon is that of the answered message.
  const heading = hasAutomaticReplyPrefix(subject)
    ? ""
    : subject.replace(/^auto:(?=.* is )/i, "").split(/(?:\b\p{L}{2,3})?[:：]/u)[0];
  const text = ` ${own.slice(0, MAX_NOTICE_CHARS)}; ${heading}`.normalize().replace(/\s+/g, " ");
  const phrases = findPhrases(text);
  const [first] = phrases;
  if (!first || TICKET_REFERENCE.test(text.slice(0, first.offset))) return undefined;
  for (const phrase of phrases.filter(({ hasLeft }) => !hasLeft)) {
    const period = findPeriod(text, phrase, replyTime);
    if (period.until !== undefined) return period;
  }
  return first.hasLeft ? { hasLeft: true } : {};
}
