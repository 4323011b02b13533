// Finds the calendar days in a text with chrono-node. A day is the timestamp of its start in the local time zone.

import type { Chrono, ParsedComponents, ParsedResult, Parser } from "chrono-node";
import * as de from "chrono-node/de";
import * as en from "chrono-node/en";
import * as es from "chrono-node/es";
import * as fi from "chrono-node/fi";
import * as fr from "chrono-node/fr";
import * as it from "chrono-node/it";
import * as ja from "chrono-node/ja";
import * as ko from "chrono-node/ko";
import * as nl from "chrono-node/nl";
import * as pt from "chrono-node/pt";
import * as ru from "chrono-node/ru";
import * as sv from "chrono-node/sv";
import * as uk from "chrono-node/uk";
import * as zh from "chrono-node/zh";
import { memoize, minBy, range } from "es-toolkit";
import { toLiteralPattern } from "../../lexicon/patterns.ts";

export interface DateMention {
  /** The offsets in the text. */
  start: number;
  end: number;
  /** Less than `day` for a range. */
  firstDay: number;
  day: number;
}

const LOCALES: Record<string, { casual: Chrono }> = { de, en, es, fi, fr, it, ja, ko, nl, pt, ru, sv, uk, zh };

/** A date without a year that would be further in the past is in the next year. */
const MAX_PAST_DAYS = 45;

export function getStartOfDay(time: number, dayOffset = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + dayOffset).getTime();
}

/** Creates a parser for a `pattern` with the groups day, month and year.  */
function createDayMonthParser(pattern: RegExp, parseMonth: (text: string) => number): Parser {
  return {
    pattern: () => pattern,
    extract(context, [, dayText, monthText, yearText]) {
      const month = parseMonth(monthText!);
      const components = context.createParsingComponents({ day: Number(dayText), month });
      if (yearText) return components.assign("year", 2000 + (Number(yearText) % 100));
      const { refDate } = context;
      return components.imply("year", refDate.getFullYear() + Math.round((refDate.getMonth() + 1 - month) / 12));
    },
  };
}

/** chrono-node skips "28.9." and "2.9.26", which resemble version numbers. */
const DOTTED_DATE_PARSER = createDayMonthParser(/(?<![\d.])(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)?(?!\d)/, Number);

/** Parses "18th" as the next such day of a month. */
const ORDINAL_DAY_PARSER: Parser = {
  pattern: () => /\b(\d\d?)(?:st|nd|rd|th)\b(?! floor| party)/i,
  extract({ refDate }, [, dayText]) {
    const day = Number(dayText);
    const monthStart = new Date(refDate.getFullYear(), refDate.getMonth() + Number(day < refDate.getDate()));
    return { day, month: monthStart.getMonth() + 1, year: monthStart.getFullYear() };
  },
};

/** Parses "28 września" in a `language` that chrono-node lacks. */
function createMonthNameParser(language: string): Parser {
  const format = new Intl.DateTimeFormat(language, { day: "numeric", month: "long" });
  const names = range(12).map((month) =>
    format
      .formatToParts(new Date(2000, month))
      .find(({ type }) => type === "month")!
      .value.toLowerCase(),
  );
  const pattern = new RegExp(`(?<!\\d)(\\d\\d?)\\.? (${toLiteralPattern(names)})(?: (\\d{4}))?`, "i");
  return createDayMonthParser(pattern, (name) => names.indexOf(name.toLowerCase()) + 1);
}

/** English has two parsers, because it has both orders of day and month. */
const getParsers = memoize((language: string): Chrono[] => {
  const locale = LOCALES[language];
  const bases = language === "en" ? [en.casual, en.GB] : [locale?.casual ?? de.strict];
  return bases.map((base) => {
    const chrono = base.clone();
    chrono.parsers.push(DOTTED_DATE_PARSER);
    if (language === "en") chrono.parsers.push(ORDINAL_DAY_PARSER);
    if (!locale) chrono.parsers.push(createMonthNameParser(language));
    return chrono;
  });
});

function toDay(components: ParsedComponents, referenceDay: number): number {
  const day = new Date(components.get("year")!, components.get("month")! - 1, components.get("day")!).getTime();
  // chrono-node takes the nearest such weekday or year, which may be past.
  if (!components.isCertain("day")) return day < referenceDay ? getStartOfDay(day, 7) : day;
  const isNextYear = !components.isCertain("year") && day < getStartOfDay(referenceDay, -MAX_PAST_DAYS);
  return isNextYear ? new Date(day).setFullYear(components.get("year")! + 1) : day;
}

/** False for a time of day, a month and "now". */
function isCalendarDay({ start }: ParsedResult): boolean {
  return (start.isCertain("day") || start.isCertain("weekday")) && !start.isCertain("millisecond");
}

/** Returns the days and ranges in `text`, in order. An ambiguous date has the value nearest to `referenceTime`. */
export function findDateMentions(text: string, language: string, referenceTime: number): DateMention[] {
  const referenceDay = getStartOfDay(referenceTime);
  const candidates = getParsers(language)
    .flatMap((chrono) => chrono.parse(text, new Date(referenceTime)))
    .filter(isCalendarDay)
    .map(({ index, text: { length }, start, end }) => ({
      start: index,
      end: index + length,
      firstDay: toDay(start, referenceDay),
      day: toDay(end ?? start, referenceDay),
    }));
  const getDistance = ({ day, firstDay }: DateMention): number =>
    Math.abs(day - referenceDay) + Math.abs(firstDay - referenceDay);
  const mentions: DateMention[] = [];
  for (const { start, end } of candidates.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const previous = mentions.at(-1);
    if (previous && start < previous.end) continue;
    const mention = minBy(
      candidates.filter((other) => other.start === start && other.end === end),
      getDistance,
    )!;
    // In "Monday, the 6th", the date replaces the weekday.
    const followsWeekday =
      previous &&
      !/\d/.test(text.slice(previous.start, previous.end)) &&
      /^[\s,(]*(?:\p{L}{2,3} )?$/u.test(text.slice(previous.end, start)) &&
      /^\d/.test(text.slice(start));
    if (followsWeekday) mentions.splice(-1, 1, { ...mention, start: previous.start });
    else mentions.push(mention);
  }
  return mentions;
}
