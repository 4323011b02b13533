// The section of the trial result that lists the replayed messages with warnings.

import { t } from "../../i18n.ts";
import { sanitizeText } from "../../mail/address.ts";
import { optionsRequestChannel } from "../../messages/options.ts";
import { createElement } from "../../ui/element.ts";
import { renderWarningMessage } from "../../ui/sentence.ts";
import { labelButton } from "../dom.ts";
import { runUserAction } from "../feedback.ts";
import { formatCount, formatDate } from "../format.ts";
import type { Comparison, WarnedMessage } from "../trial/compare.ts";

function hasBlockingWarning({ warnings }: WarnedMessage): boolean {
  return warnings.some(({ stops }) => stops);
}

function createMessageRow(mail: WarnedMessage, statusElement: HTMLElement): HTMLElement {
  const subject = sanitizeText(mail.subject) || t("optionsWarnedUntitled");
  const button = createElement("button", { type: "button" });
  labelButton(button, t("optionsWarnedOpen"), subject);
  button.onclick = () =>
    runUserAction(
      statusElement,
      async () => (await optionsRequestChannel.call("openMessage", mail.key)) || t("optionsWarnedGone"),
    );
  const text = createElement(
    "div",
    { class: "grow" },
    createElement(
      "p",
      {},
      createElement("bdi", { class: "subject" }, subject),
      createElement("span", { class: "hint" }, formatDate(mail.date)),
    ),
    ...mail.warnings.map((warning) => createElement("p", { class: "hint" }, ...renderWarningMessage(warning))),
  );
  const tag = createElement(
    "span",
    { class: hasBlockingWarning(mail) ? "tag bad" : "tag" },
    t(hasBlockingWarning(mail) ? "optionsWarnedStop" : "optionsWarnedHint"),
  );
  return createElement("li", {}, text, tag, button);
}

/** Sorts messages with a blocking warning first, then by descending date. */
export function createWarnedMessageList({ checkedCount, warnedMessages }: Comparison): HTMLElement[] {
  const title = createElement("h3", { id: "warned-title" }, t("optionsWarnedTitle"));
  if (warnedMessages.length === 0)
    return [title, createElement("p", { id: "warned-count" }, t("optionsWarnedNone", formatCount(checkedCount)))];
  const counts = [checkedCount, warnedMessages.length, warnedMessages.filter(hasBlockingWarning).length].map((count) =>
    formatCount(count),
  );
  const statusElement = createElement("p", { class: "outcome", role: "status" });
  const sortedMessages = warnedMessages.toSorted(
    (a, b) => Number(hasBlockingWarning(b)) - Number(hasBlockingWarning(a)) || b.date - a.date,
  );
  return [
    title,
    createElement("p", { id: "warned-count" }, t("optionsWarnedCount", ...counts)),
    createElement(
      "ul",
      { id: "warned", class: "rows card scrolls", "aria-labelledby": "warned-title" },
      ...sortedMessages.map((mail) => createMessageRow(mail, statusElement)),
    ),
    statusElement,
  ];
}
