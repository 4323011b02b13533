import { t } from "../i18n.ts";
import { getById, setText } from "../options/dom.ts";
import { createElement } from "../ui/element.ts";
import { formatShortcut } from "../ui/shortcuts.ts";

/** Renders the current shortcut into each element with `data-command`. A command without a shortcut is omitted. */
async function renderShortcuts(): Promise<void> {
  const commands = await messenger.commands.getAll();
  for (const target of document.querySelectorAll<HTMLElement>("[data-command]")) {
    const { shortcut, description = "" } = commands.find(({ name }) => name === target.dataset.command) ?? {};
    target.replaceChildren(...(shortcut ? [createElement("kbd", {}, formatShortcut(shortcut)), " ", description] : []));
  }
}

/** Renders the parts of the feature overview that are not static text. */
export function showFeatures(): void {
  setText(getById("example-warning"), t("warningSlip", "Dana Reyes", "Doug Hale"));
  messenger.commands.onChanged.addListener(renderShortcuts);
  void renderShortcuts();
}
