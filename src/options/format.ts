import { t } from "../i18n.ts";

export const formatCount = new Intl.NumberFormat().format;
export const formatPercentage = new Intl.NumberFormat(undefined, { style: "percent" }).format;
export const formatDate = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }).format;

/** Formats an estimate coarsely: in steps of 5 seconds, in minutes or in hours. */
export function formatDuration(seconds: number): string {
  const [value, unit] =
    seconds <= 55
      ? [Math.max(1, Math.ceil(seconds / 5)) * 5, "second"]
      : seconds <= 90 * 60
        ? [Math.ceil(seconds / 60), "minute"]
        : [Math.round(seconds / 3600), "hour"];
  return new Intl.NumberFormat(t("optionsLanguage"), { style: "unit", unit, unitDisplay: "long" }).format(value);
}

/** Joins the non-empty `parts` with a separator. */
export function joinParts(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
