import type { Suggestion } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import { toDisplayAddress } from "../../../mail/address.ts";
import { getLocalPart } from "../../../mail/email-address.ts";
import type { RecipientRequest } from "../../../messages/compose.ts";
import { type Child, createElement } from "../../../ui/element.ts";
import { getDisplayName, getFieldLabel } from "../../../ui/wording.ts";
import { createButton, createIcon } from "../dom.ts";

/** Renders the field, name and address of `person` for a chip or a mention option. */
export function renderPerson(person: Omit<Suggestion, "field"> & RecipientRequest, key = ""): HTMLElement[] {
  const name = person.name ? getDisplayName(person) : getLocalPart(person.address);
  const newBadge = person.neverWritten && createElement("span", { class: "new" }, t("barNew"));
  return [
    createElement(
      "span",
      { class: "field", "data-field": person.field },
      person.field ? createElement("span", {}, getFieldLabel(person.field)) : createIcon("add"),
      createIcon("check"),
    ),
    renderTwoLines(
      [createElement("bdi", { class: "name" }, name), newBadge],
      [
        createElement("bdi", { class: "address" }, toDisplayAddress(person.address)),
        key !== "" && createElement("kbd", {}, key),
      ],
    ),
  ];
}

export function renderTwoLines(...lines: [Child[], Child[]]): HTMLElement {
  return createElement(
    "span",
    { class: "lines" },
    ...lines.map((line) => createElement("span", { class: "line" }, ...line)),
  );
}

export function createDismissButton(displayName: string, action: () => void): HTMLElement {
  return createButton(
    { class: "dismiss", "aria-label": t("barDismissLabel", displayName), title: t("barNotNow") },
    action,
    createIcon("close"),
  );
}
