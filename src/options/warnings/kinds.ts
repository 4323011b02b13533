import { WARNING_KINDS } from "../../engine/warnings/kinds.ts";
import { t } from "../../i18n.ts";
import { readManagedPolicy } from "../../store/managed-policy.ts";
import { onPreferencesChanged, readPreferences, setListEntry } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { getById, setText } from "../dom.ts";
import { runUserAction } from "../feedback.ts";
import { createLockedTag } from "../locked-tag.ts";

async function renderCheckboxStates(): Promise<void> {
  const { sendCheck, mutedWarnings } = await readPreferences();
  getById("warnings-off").hidden = sendCheck;
  for (const checkbox of getById("kinds").querySelectorAll<HTMLInputElement>("input:enabled"))
    checkbox.checked = !mutedWarnings.includes(checkbox.value);
}

/** Renders one checkbox per warning kind. That of a locked kind is checked and disabled. */
export async function showWarningKinds(): Promise<void> {
  const { lockedWarnings } = await readManagedPolicy();
  const statusElement = getById("kinds-outcome");
  setText(getById("warnings-off"), t(lockedWarnings.length > 0 ? "optionsWarningsOffUnlocked" : "optionsWarningsOff"));
  for (const [kind, localeKey] of Object.entries(WARNING_KINDS)) {
    const isLocked = lockedWarnings.includes(kind);
    const checkbox = createElement("input", { type: "checkbox", value: kind, checked: isLocked, disabled: isLocked });
    checkbox.onchange = () => {
      const muted = !checkbox.checked;
      const savePromise = setListEntry("mutedWarnings", kind, muted);
      void runUserAction(statusElement, () => savePromise.finally(renderCheckboxStates));
    };
    getById("kinds").append(createElement("label", {}, checkbox, t(localeKey), isLocked && createLockedTag()));
  }
  onPreferencesChanged(renderCheckboxStates);
  await runUserAction(statusElement, renderCheckboxStates);
}
