import { t } from "../../i18n.ts";
import { createElement } from "../../ui/element.ts";
import { formatPercentage } from "../format.ts";
import type { Comparison, HitRates } from "./compare.ts";

function createBar(className: string, label: string, fraction: number): HTMLElement {
  const fill = createElement("div", { class: "fill" });
  fill.style.width = `${fraction * 100}%`;
  const track = createElement("div", { "aria-hidden": "true" }, fill);
  const value = createElement("data", { value: String(fraction) }, formatPercentage(fraction));
  return createElement("div", { class: `bar ${className}` }, createElement("span", {}, label), track, value);
}

/** Creates two pairs of bars scaled from 0 to 100%. Each bar also has its label and value as text. */
export function createChart({ addressee, thunderbird }: Comparison): HTMLElement[] {
  const createBarPair = (caption: string, rate: keyof HitRates) =>
    createElement(
      "figure",
      { class: "card" },
      createElement("figcaption", {}, caption),
      createBar("ours", "Addressee", addressee[rate]),
      createBar("thunderbird", t("optionsTrialThunderbird"), thunderbird[rate]),
    );
  return [
    createBarPair(t("optionsTrialTwoLetters"), "afterTwoLetters"),
    createBarPair(t("optionsTrialOneLetter"), "afterOneLetter"),
    createElement("p", { class: "hint" }, t("optionsTrialMethod")),
  ];
}
