// The inline form that corrects a person's name.
import type { PersonSummary } from "../../engine/types.ts";
import { t } from "../../i18n.ts";
import { parseDisplayName, toDisplayAddress } from "../../mail/address.ts";
import { MAX_NAME_CHARS } from "../../mail/limits.ts";
import { createElement } from "../../ui/element.ts";
import { setPersonName } from "../contact-preferences.ts";
import { getById } from "../dom.ts";
import { runUserAction, showStatusText, UserFacingError } from "../feedback.ts";

/** Stores the sanitized `text`, and returns the status text. */
async function saveName(person: PersonSummary, text: string): Promise<string> {
  // A pill omits a name with "@", since Thunderbird could parse it as another recipient.
  if (text.includes("@")) throw new UserFacingError(t("optionsRenameInvalid"));
  const name = parseDisplayName(text, person.address);
  await setPersonName(person, name);
  const displayAddress = toDisplayAddress(person.address);
  return name ? t("optionsRenameDone", displayAddress, name) : t("optionsRenameReset", displayAddress);
}

/** Opens the editor in the row of `opener`, in place of any open one. On closing, `opener` gets the focus back. */
export function openNameEditor(person: PersonSummary, opener: HTMLElement): void {
  const input = createElement("input", {
    id: "name-text",
    type: "text",
    class: "grow",
    dir: "auto",
    maxlength: String(MAX_NAME_CHARS),
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": t("optionsRenameLabel", toDisplayAddress(person.address)),
    "aria-describedby": "name-hint name-outcome",
  });
  const saveButton = createElement("button", { type: "submit" }, t("optionsRenameSave"));
  const cancelButton = createElement("button", { type: "button" }, t("optionsCancel"));
  const errorElement = createElement("p", { id: "name-outcome", class: "outcome", role: "status" });
  const form = createElement(
    "form",
    { id: "name-editor", class: "name-editor" },
    createElement("div", { class: "row" }, input, saveButton, cancelButton),
    createElement("p", { id: "name-hint", class: "hint" }, t("optionsRenameHint")),
    errorElement,
  );

  function closeEditor(): void {
    form.remove();
    opener.focus();
  }

  cancelButton.onclick = closeEditor;
  form.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) closeEditor();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    void runUserAction(errorElement, async () => {
      showStatusText(getById("people-outcome"), await saveName(person, input.value));
      closeEditor();
    });
  };
  document.getElementById("name-editor")?.remove();
  opener.closest("li")!.append(form);
  input.value = person.name;
  input.focus();
  input.select();
  form.scrollIntoView({ block: "nearest" });
}
