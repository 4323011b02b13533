import type { PersonSummary } from "../../engine/types.ts";
import { t } from "../../i18n.ts";
import { toDisplayAddress } from "../../mail/address.ts";
import { createElement } from "../../ui/element.ts";
import { forgetPerson, getPersonAddresses, setPersonBlocked, splitAddressFromPerson } from "../contact-preferences.ts";
import { createListRenderer, getById, labelButton, type Row, setText } from "../dom.ts";
import { requestConfirmation, runUserAction } from "../feedback.ts";
import { formatCount, formatDate, joinParts } from "../format.ts";
import { openNameEditor } from "./name-editor.ts";

export interface ListedPerson extends PersonSummary {
  domainBlocked: boolean;
  /** During a join: "first" for the person selected first, and "other" for each candidate. */
  joining: "first" | "other" | undefined;
}

/** Runs `action`, then focuses the search field, because `action` may remove the focused row. */
function runRowAction(action: () => Promise<string>): Promise<void> {
  return runUserAction(getById("people-outcome"), async () => {
    const statusText = await action();
    if (statusText) getById("search").focus();
    return statusText;
  });
}

async function confirmAndForget(person: PersonSummary): Promise<string> {
  const displayAddress = getPersonAddresses(person).map(toDisplayAddress).join(", ");
  if (
    !(await requestConfirmation(t("optionsForgetQuestion", displayAddress), t("optionsForgetText"), t("optionsForget")))
  )
    return "";
  await forgetPerson(person);
  return t("optionsForgotten", displayAddress);
}

function createAddressRow({ address }: { address: string }): Row<{ address: string; person: ListedPerson }> {
  const displayAddress = toDisplayAddress(address);
  const note = createElement("span", { class: "hint" });
  const button = createElement("button", { type: "button", name: "split", value: address });
  labelButton(button, t("optionsSplit"), displayAddress);
  return {
    node: createElement(
      "li",
      {},
      createElement("span", { class: "grow" }, createElement("bdi", {}, displayAddress), " ", note),
      button,
    ),
    update({ person }) {
      setText(note, address === person.address ? t("optionsAddressInUse") : "");
      button.hidden = person.joining !== undefined;
      button.onclick = () =>
        runRowAction(() => splitAddressFromPerson(address, person).then(() => t("optionsSplitDone", displayAddress)));
    },
  };
}

/**
 * Creates a person's row, which lists the addresses if there are several. `onJoin` is called in both steps of a join.
 */
export function createPersonRow({ address }: ListedPerson, onJoin: (person: PersonSummary) => void): Row<ListedPerson> {
  const displayAddress = toDisplayAddress(address);
  const name = createElement("bdi");
  const addressLabel = createElement("bdi", { class: "hint" });
  const history = createElement("div", { class: "hint" });
  const tag = createElement("span", { class: "tag" });
  const createButton = (name: string) => createElement("button", { type: "button", name });
  const [joinButton, blockButton, forgetButton] = [createButton("join"), createButton("block"), createButton("forget")];
  labelButton(forgetButton, t("optionsForget"), displayAddress);
  const renameButton = createButton("rename");
  labelButton(renameButton, t("optionsRename"), displayAddress);
  const addresses = createElement("ul", { class: "addresses" });
  const renderAddresses = createListRenderer(addresses, ({ address }) => address, createAddressRow);
  const details = createElement("div", { class: "grow" }, createElement("div", {}, name, " ", addressLabel), history);
  const actions = createElement("div", { class: "actions" }, tag, renameButton, joinButton, blockButton, forgetButton);
  return {
    node: createElement("li", { "data-address": address }, details, actions, addresses),
    update(person) {
      const { sent, received, last, dismissed, domainBlocked, joining } = person;
      const hasMultipleAddresses = person.otherAddresses.length > 0;
      setText(name, person.name || displayAddress);
      setText(addressLabel, person.name && !hasMultipleAddresses ? displayAddress : "");
      const counts = t("optionsPersonCounts", formatCount(sent), formatCount(received));
      setText(history, joinParts(counts, last > 0 && t("optionsPersonLast", formatDate(last))));
      renderAddresses(
        hasMultipleAddresses
          ? getPersonAddresses(person).map((personAddress) => ({ address: personAddress, person }))
          : [],
      );
      tag.hidden = !dismissed && !domainBlocked;
      setText(tag, dismissed ? t("optionsTagBlocked") : t("optionsTagDomainBlocked"));

      const joinLabels = { first: t("optionsCancel"), other: t("optionsJoinChoose") };
      labelButton(joinButton, joining ? joinLabels[joining] : t("optionsJoin"), displayAddress);
      joinButton.onclick = () => onJoin(person);
      renameButton.onclick = () => openNameEditor(person, renameButton);
      renameButton.hidden = blockButton.hidden = forgetButton.hidden = joining !== undefined;
      labelButton(blockButton, dismissed ? t("optionsUnblock") : t("optionsBlock"), displayAddress);
      blockButton.onclick = () => runUserAction(getById("people-outcome"), () => setPersonBlocked(person, !dismissed));
      forgetButton.onclick = () => runRowAction(() => confirmAndForget(person));
    },
  };
}
