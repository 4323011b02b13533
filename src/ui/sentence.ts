import { type ChangeObject, diffChars } from "diff";
import { sumBy } from "es-toolkit";
import type { Fact, Warning } from "../engine/warnings/types.ts";
import { t } from "../i18n.ts";
import { sanitizeText, toDisplayAddress } from "../mail/address.ts";
import { type Child, createElement } from "./element.ts";
import { formatDay, formatNameList, getDistinctName } from "./wording.ts";

/** Placeholder for a fact in the localized message. Facts are inserted after splitting, so none can forge one. */
const PLACEHOLDER = /\u{e000}(\d)/u;
/** Two addresses are alike if they differ in at most this many ranges, which cover at most this share of them. */
const MAX_DIFFERENCE_COUNT = 2;
const MAX_DIFFERENCE_SHARE = 0.4;

/** Renders a warning's message, with names and addresses in isolated `<bdi>` elements, and then its stake. */
export function renderWarningMessage({ message, facts, stakeMessage }: Warning): Child[] {
  const segments = t(message, ...facts.map((_, index) => `\u{e000}${index}`))
    .split(PLACEHOLDER)
    .map((segment, index) => (index % 2 === 0 ? segment : renderFact(facts[Number(segment)]!)));
  return stakeMessage ? [...segments, ` ${t(stakeMessage)}`] : segments;
}

function renderFact(fact: Fact): Child {
  if ("person" in fact) {
    const title = toDisplayAddress(fact.person.address);
    return createElement("bdi", { class: "name", title }, getDistinctName(fact.person));
  }
  if ("people" in fact) return createElement("bdi", { class: "name" }, formatNameList(fact.people));
  if ("address" in fact)
    return createElement("bdi", { class: "name" }, ...highlightDifferences(fact.address, fact.unlike));
  if ("date" in fact) return formatDay(fact.date);
  return "count" in fact
    ? fact.count.toLocaleString(messenger.i18n.getUILanguage())
    : createElement("bdi", {}, sanitizeText(fact.text));
}

function areAlike(changes: ChangeObject<string>[]): boolean {
  const isChanged = ({ added, removed }: ChangeObject<string>): boolean => added || removed;
  // A transposition has a removal and an addition on either side of one unchanged character.
  const separators = changes.slice(1, -1).filter((change) => !isChanged(change) && change.count > 1);
  const countCharacters = (parts: ChangeObject<string>[]): number => sumBy(parts, ({ count }) => count);
  return (
    separators.length < MAX_DIFFERENCE_COUNT &&
    countCharacters(changes.filter(isChanged)) <= MAX_DIFFERENCE_SHARE * countCharacters(changes)
  );
}

/**
 * Highlights the characters of `address` that `unlike` lacks, if the two are alike. For a deletion, highlights the next
 * character.
 */
function highlightDifferences(address: string, unlike: string | undefined): Child[] {
  if (!unlike) return [toDisplayAddress(address)];
  const changes = diffChars(toDisplayAddress(unlike), toDisplayAddress(address));
  if (!areAlike(changes)) return [toDisplayAddress(address)];
  return changes.flatMap(({ value, added, removed }, index): Child[] => {
    if (removed) return [];
    if (added) return [createElement("mark", {}, value)];
    const [first, ...rest] = value;
    return changes[index - 1]?.removed ? [createElement("mark", {}, first), rest.join("")] : [value];
  });
}
