import { t } from "../../i18n.ts";
import { createElement } from "../../ui/element.ts";
import { formatShortcut } from "../../ui/shortcuts.ts";
import { getById } from "../dom.ts";

async function renderShortcuts(): Promise<void> {
  const commands = await messenger.commands.getAll();
  const rows = commands.map(({ description, shortcut }) => {
    const keys = formatShortcut(shortcut ?? "");
    const value = keys
      ? createElement("kbd", {}, keys)
      : createElement("span", { class: "hint" }, t("optionsShortcutNone"));
    return createElement(
      "div",
      {},
      createElement("dt", { class: "grow" }, description ?? ""),
      createElement("dd", {}, value),
    );
  });
  getById("shortcuts").replaceChildren(...rows);
}

/** Renders the current shortcuts. Editing is left to Thunderbird's settings page, which detects conflicts. */
export function showShortcuts(): void {
  getById("change-shortcuts").onclick = () => messenger.commands.openShortcutSettings();
  messenger.commands.onChanged.addListener(renderShortcuts);
  void renderShortcuts();
}
