// The list of warning suppressions, which the user creates with "This is fine".
import { WARNING_KINDS, type WarningKind } from "../../engine/warnings/kinds.ts";
import { t } from "../../i18n.ts";
import { toDisplayAddress } from "../../mail/address.ts";
import { isWaiverLocked, type ManagedPolicy, readManagedPolicy } from "../../store/managed-policy.ts";
import { onPreferencesChanged, readPreferences, setListEntry } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { MAX_VISIBLE_ROWS } from "../address-list.ts";
import { createListRenderer, getById, labelButton, type Row, setText } from "../dom.ts";
import { runUserAction } from "../feedback.ts";
import { formatCount, joinParts } from "../format.ts";

/** Parts of `waiver` that start with "#" are text digests, and are not displayed. */
function describeWaiver(waiver: string): { addressText: string; details: string } {
  const [kind = "", ...parts] = waiver.split(" ");
  const addresses = parts.filter((part) => !part.startsWith("#"));
  const name = Object.hasOwn(WARNING_KINDS, kind) ? t(WARNING_KINDS[kind as WarningKind]) : kind;
  return {
    addressText: addresses.map(toDisplayAddress).join(", "),
    details: joinParts(name, addresses.length < parts.length && t("optionsWaiverNarrow")),
  };
}

function createWaiverRow(waiver: string, policy: ManagedPolicy): Row<string> {
  const { addressText, details } = describeWaiver(waiver);
  const button = createElement("button", { type: "button", value: waiver });
  labelButton(button, t("optionsWaiverRemove"), joinParts(addressText, details));
  button.onclick = () =>
    runUserAction(getById("waivers-outcome"), async () => {
      await setListEntry("waivers", waiver, false);
      getById("waivers-title").focus();
      return t("optionsWaiverRemoved", addressText);
    });
  const text = createElement(
    "div",
    { class: "grow" },
    createElement("p", {}, addressText),
    createElement(
      "p",
      { class: "hint" },
      joinParts(details, isWaiverLocked(waiver, policy) && t("optionsWaiverLocked")),
    ),
  );
  return { node: createElement("li", {}, text, button) };
}

export async function showWaivers(): Promise<void> {
  const policy = await readManagedPolicy();
  const searchInput = getById<HTMLInputElement>("waivers-search");
  const renderRows = createListRenderer(
    getById("waivers"),
    (waiver: string) => waiver,
    (waiver) => createWaiverRow(waiver, policy),
  );

  async function refreshList(): Promise<void> {
    const { waivers } = await readPreferences();
    searchInput.hidden = waivers.length <= MAX_VISIBLE_ROWS;
    const query = searchInput.hidden ? "" : searchInput.value.trim().toLowerCase();
    const visibleWaivers = waivers
      .filter((waiver) => waiver.includes(query))
      .slice(-MAX_VISIBLE_ROWS)
      .reverse();
    renderRows(visibleWaivers);
    const truncationNotice = searchInput.hidden
      ? ""
      : t("optionsBlockedCut", formatCount(visibleWaivers.length), formatCount(waivers.length));
    setText(getById("waivers-count"), waivers.length === 0 ? t("optionsWaiversNone") : truncationNotice);
  }

  searchInput.oninput = refreshList;
  onPreferencesChanged(refreshList);
  await runUserAction(getById("waivers-outcome"), refreshList);
}
