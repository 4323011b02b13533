import type { Advice, Suggestion } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import { createElement } from "../../../ui/element.ts";
import { formatShortcut, getSharedModifiers, toAriaShortcut } from "../../../ui/shortcuts.ts";
import { formatNameAndAddress, formatNameList, getFieldLabel } from "../../../ui/wording.ts";
import { createButton, createIcon } from "../dom.ts";
import type { Chip, ChipContext } from "./chip.ts";
import { createDismissButton, renderTwoLines } from "./parts.ts";

export function createGroupChips({ group }: Advice, context: ChipContext): Chip[] {
  if (group.length < 2) return [];
  return [
    {
      people: group,
      isBest: true,
      shortcut: context.groupShortcut,
      render: () => renderGroupChip(group, context),
      renderCard: () => renderGroupCard(group),
    },
  ];
}

function renderGroupChip(group: Suggestion[], context: ChipContext): HTMLElement {
  const { actions, shortcuts, groupShortcut, dismissKind } = context;
  const key = formatShortcut(groupShortcut.replace(getSharedModifiers(shortcuts), ""));
  const addButton = createButton(
    {
      class: "add",
      "aria-label": t("barGroupLabel", formatNameList(group)),
      "aria-keyshortcuts": toAriaShortcut(groupShortcut),
    },
    () => actions.add(group),
    createElement("span", { class: "field" }, createIcon("group"), createIcon("check")),
    renderTwoLines(
      [createElement("span", { class: "name" }, t(group.length === 2 ? "barGroupOfTwo" : "barGroup", group.length))],
      [createElement("bdi", { class: "address" }, formatNameList(group)), key !== "" && createElement("kbd", {}, key)],
    ),
  );
  const chip = createElement(
    "div",
    { class: "chip group" },
    addButton,
    createDismissButton(formatNameList(group), () => dismissKind(chip)),
  );
  return chip;
}

function renderGroupCard(group: Suggestion[]): HTMLElement[] {
  const renderMember = (person: Suggestion) =>
    createElement(
      "li",
      {},
      createElement("span", { class: "field" }, getFieldLabel(person.field)),
      createElement("bdi", {}, formatNameAndAddress(person)),
    );
  return [
    createElement("p", { class: "reason", id: "why" }, t("barReasonGroup")),
    createElement("ul", {}, ...group.map(renderMember)),
  ];
}
