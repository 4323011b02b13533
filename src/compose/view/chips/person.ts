import type { Advice, ExplainedSuggestion } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import { toDisplayAddress } from "../../../mail/address.ts";
import { createElement } from "../../../ui/element.ts";
import { formatShortcut, getSharedModifiers, toAriaShortcut } from "../../../ui/shortcuts.ts";
import {
  formatNameAndAddress,
  formatReason,
  getAlternativeField,
  getDisplayName,
  getFieldLabel,
} from "../../../ui/wording.ts";
import type { ChipActions } from "../actions.ts";
import { createButton } from "../dom.ts";
import type { Chip, ChipContext } from "./chip.ts";
import { createDismissButton, renderPerson } from "./parts.ts";

const MAX_EXTRA_CHIPS = 6;

export function createPersonChips({ chips, more }: Advice, { actions, shortcuts, hasLetters }: ChipContext): Chip[] {
  return [...chips, ...more.slice(0, MAX_EXTRA_CHIPS)].map((person, index) => {
    const isBest = index < chips.length;
    const shortcut = (isBest && shortcuts[index]) || "";
    const key = formatShortcut(shortcut.replace(getSharedModifiers(shortcuts), ""));
    const render = () => renderPersonChip(person, hasLetters, shortcut, key, actions);
    return { people: [person], isBest, shortcut, render, renderCard: () => renderPersonCard(person, actions) };
  });
}

function renderPersonChip(
  person: ExplainedSuggestion,
  hasLetters: boolean,
  shortcut: string,
  key: string,
  actions: ChipActions,
): HTMLElement {
  const request = { ...person, field: hasLetters ? undefined : person.field };
  const label = request.field
    ? t("barAddLabel", formatNameAndAddress(person), getFieldLabel(request.field))
    : t("barAddTypedLabel", formatNameAndAddress(person));
  const addButton = createButton(
    {
      class: "add",
      "aria-label": person.neverWritten ? `${label}. ${t("barNeverWritten")}` : label,
      "aria-keyshortcuts": toAriaShortcut(shortcut),
    },
    ({ shiftKey }) => actions.add([shiftKey ? { ...person, field: getAlternativeField(person.field) } : request]),
    ...renderPerson(request, key),
  );
  const dismiss = createDismissButton(formatNameAndAddress(person), () => actions.dismissPerson(person));
  return createElement(
    "div",
    { class: person.neverWritten ? "chip person stranger" : "chip person" },
    addButton,
    dismiss,
  );
}

function renderPersonCard(person: ExplainedSuggestion, actions: ChipActions): HTMLElement[] {
  const field = getAlternativeField(person.field);
  const key = "key" in person.reason ? person.reason.key : undefined;
  return [
    createElement(
      "div",
      { class: "who" },
      person.name !== "" && createElement("bdi", { class: "name" }, getDisplayName(person)),
      createElement("bdi", { class: "address" }, toDisplayAddress(person.address)),
    ),
    createElement(
      "div",
      { class: "why", id: "why" },
      renderReason(person, key, actions),
      person.neverWritten && createElement("p", { class: "caution" }, t("barNeverWritten")),
    ),
    createElement(
      "div",
      { class: "buttons" },
      field !== person.field &&
        createButton({}, () => actions.add([{ ...person, field }]), t("barAddTo", getFieldLabel(field))),
      createButton({}, () => actions.dismissPerson(person), t("barNotNow")),
      createButton({}, () => actions.blockPerson(person), t("barNever")),
      key !== undefined &&
        createButton({ title: t("barUnlearnLabel") }, () => actions.unlearnMessage(key), t("barUnlearn")),
    ),
  ];
}

/** If `key` is set, the reason links to that message, and includes its subject once fetched. */
function renderReason({ reason }: ExplainedSuggestion, key: string | undefined, actions: ChipActions): HTMLElement {
  if (key === undefined) return createElement("p", { class: "reason" }, formatReason(reason));
  const link = createButton(
    { class: "link reason", title: t("barOpen") },
    () => actions.openMessage(key),
    formatReason(reason),
  );
  actions.getSubject(key).then((subject) => link.replaceChildren(formatReason(reason, subject)), console.warn);
  return link;
}
