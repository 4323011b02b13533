import { t } from "../i18n.ts";
import { createElement } from "../ui/element.ts";

/** Creates the label of a value that the managed policy sets. */
export function createLockedTag(): HTMLElement {
  return createElement("span", { class: "tag locked", title: t("optionsLockedTitle") }, t("optionsLocked"));
}
