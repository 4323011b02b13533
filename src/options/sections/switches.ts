import { t } from "../../i18n.ts";
import { onPreferencesChanged, readPreferences, updatePreferences } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { getById, setText } from "../dom.ts";
import { runUserAction } from "../feedback.ts";

const SWITCHES = [
  { key: "showBar", label: "optionsShowBar", hint: "optionsShowBarHint" },
  { key: "rankedAutocomplete", label: "optionsRanked", hint: "optionsRankedHint" },
  { key: "sendCheck", label: "optionsSendCheck", hint: "optionsSendCheckHint" },
  { key: "stopOnHints", label: "optionsStopOnHints", hint: "optionsStopOnHintsHint" },
  { key: "mentions", label: "optionsMentions", hint: "optionsMentionsHint" },
  { key: "learnFromReceived", label: "optionsLearnFromReceived", hint: "optionsLearnFromReceivedHint" },
] as const;

async function renderSwitchValues(): Promise<void> {
  const preferences = await readPreferences();
  for (const { key } of SWITCHES) getById<HTMLInputElement>(key).checked = preferences[key];
  const instruction = preferences.rankedAutocomplete ? "optionsRankedUntick" : "optionsRankedTick";
  setText(getById("ranked-instruction"), t(instruction, t("optionsLocalBooksPath")));
}

/** Creates the note on Thunderbird's "Local Address Books" checkbox, which no API reads or writes. */
function createRankedInstruction(): HTMLElement {
  const instruction = createElement("span", { id: "ranked-instruction", role: "status" });
  const link = createElement("a", { id: "open-welcome", href: "welcome.html" }, t("optionsRankedGuide"));
  return createElement("p", { class: "hint instruction" }, instruction, " ", link);
}

export async function showSwitches(): Promise<void> {
  const outcome = createElement("p", { class: "outcome", role: "status" });
  const switches = SWITCHES.map(({ key, label, hint }) => {
    const checkbox = createElement("input", { type: "checkbox", id: key });
    checkbox.setAttribute("aria-describedby", `${key}-hint`);
    checkbox.onchange = () => {
      const { checked } = checkbox;
      void runUserAction(outcome, () => updatePreferences(() => ({ [key]: checked })).finally(renderSwitchValues));
    };
    const description = createElement("p", { class: "hint", id: `${key}-hint` }, t(hint));
    const instruction = key === "rankedAutocomplete" && createRankedInstruction();
    return createElement(
      "div",
      { class: "switch" },
      createElement("label", {}, checkbox, t(label)),
      description,
      instruction,
    );
  });
  getById("switches").append(...switches, outcome);
  onPreferencesChanged(renderSwitchValues);
  await runUserAction(outcome, renderSwitchValues);
}
