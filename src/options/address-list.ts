// An editable list of addresses and domains, or of pairs of them, with the form that adds an entry.
import { differenceBy } from "es-toolkit";
import * as v from "valibot";
import { formatAddressPattern, isDomainPattern } from "../engine/contacts/address-pattern.ts";
import type { AddressPair } from "../engine/types.ts";
import { t } from "../i18n.ts";
import { getKeepApartKey } from "../store/list-entries.ts";
import { type ManagedPolicy, readManagedPolicy } from "../store/managed-policy.ts";
import { onPreferencesChanged, type Preferences, readPreferences } from "../store/preferences.ts";
import { createElement } from "../ui/element.ts";
import { createListRenderer, getById, labelButton, type Row, setText } from "./dom.ts";
import { describeEntryError } from "./entry-errors.ts";
import { runUserAction, showStatusText, UserFacingError } from "./feedback.ts";
import { formatCount } from "./format.ts";
import { createLockedTag } from "./locked-tag.ts";

/** A longer list is truncated, and filtered by the text in its input fields. */
export const MAX_VISIBLE_ROWS = 200;

type ListEntry = string | AddressPair;

interface ListItem<Entry> {
  entry: Entry;
  isLocked: boolean;
}

export interface AddressListOptions<Entry extends ListEntry> {
  /** The page has the elements `<form>-form`, `<form>-outcome`, `<list>` and `<list>-count`. */
  ids: { form: string; list: string };
  /** Locale keys. */
  texts: Record<"added" | "remove" | "removed" | "none", string>;
  /** Parses the value of the form's input or, if it has two, the pair of values. */
  schema: v.GenericSchema<Entry>;
  /** Returns the entries, oldest first. */
  getEntries(preferences: Preferences): Entry[];
  /** Returns the entries that cannot be removed. */
  getManagedEntries?(policy: ManagedPolicy): Entry[];
  setEntry(entry: Entry, isPresent: boolean): Promise<void>;
}

function getEntryKey(entry: ListEntry): string {
  return typeof entry === "string" ? entry : getKeepApartKey(entry);
}

function getItemKey({ entry }: ListItem<ListEntry>): string {
  return getEntryKey(entry);
}

function formatEntry(entry: ListEntry): string {
  return typeof entry === "string"
    ? formatAddressPattern(entry)
    : t("optionsApartPair", ...entry.map(formatAddressPattern));
}

export function showAddressList<Entry extends ListEntry>(options: AddressListOptions<Entry>): void {
  const { ids, texts, schema, getEntries, getManagedEntries, setEntry } = options;
  const form = getById<HTMLFormElement>(`${ids.form}-form`);
  const inputs = [...form.querySelectorAll("input")];
  const statusElement = getById(`${ids.form}-outcome`);
  const renderRows = createListRenderer<ListItem<Entry>>(getById(ids.list), getItemKey, createItemRow);

  /** Returns the user's entries, newest first, and then the managed ones, which replace equal entries of the user. */
  async function readItems(): Promise<ListItem<Entry>[]> {
    const [preferences, policy] = await Promise.all([readPreferences(), readManagedPolicy()]);
    const managedItems = (getManagedEntries?.(policy) ?? []).map((entry) => ({ entry, isLocked: true }));
    const userItems = getEntries(preferences).map((entry) => ({ entry, isLocked: false }));
    return [...differenceBy(userItems, managedItems, getItemKey).reverse(), ...managedItems];
  }

  function createRemoveButton(entry: Entry): HTMLElement {
    const displayText = formatEntry(entry);
    const button = createElement("button", { type: "button", value: getEntryKey(entry) });
    labelButton(button, t(texts.remove), displayText);
    button.onclick = () =>
      runUserAction(statusElement, async () => {
        await setEntry(entry, false);
        inputs[0]!.focus();
        return t(texts.removed, displayText);
      });
    return button;
  }

  function createItemRow({ entry, isLocked }: ListItem<Entry>): Row<ListItem<Entry>> {
    const control = isLocked ? createLockedTag() : createRemoveButton(entry);
    const isDomain = typeof entry === "string" && isDomainPattern(entry);
    const text = isDomain ? t("optionsWholeDomain", formatEntry(entry)) : formatEntry(entry);
    return { node: createElement("li", {}, createElement("span", { class: "grow" }, text), control) };
  }

  /** Marks and focuses `input`, and returns the error to throw. */
  function rejectInput(input: HTMLInputElement, message: string): UserFacingError {
    input.ariaInvalid = "true";
    input.focus();
    return new UserFacingError(message);
  }

  async function addEntryFromForm(): Promise<string> {
    const values = inputs.map(({ value }) => value);
    const result = v.safeParse(schema, values.length === 1 ? values[0] : values);
    if (!result.success) {
      const [{ path, message }] = result.issues;
      // An issue without a path concerns the whole entry.
      throw rejectInput(inputs.at(Number(path?.[0].key ?? -1))!, describeEntryError(message));
    }
    const entry = result.output;
    if ((await readItems()).map(getItemKey).includes(getEntryKey(entry)))
      throw rejectInput(inputs.at(-1)!, t("optionsEntryDuplicate", formatEntry(entry)));
    form.reset();
    inputs[0]!.focus();
    await setEntry(entry, true);
    return t(texts.added, formatEntry(entry));
  }

  async function refreshList(): Promise<void> {
    const allItems = await readItems();
    const isLong = allItems.length > MAX_VISIBLE_ROWS;
    const queries = isLong ? inputs.map(({ value }) => value.trim().toLowerCase()).filter(Boolean) : [];
    const visibleItems = allItems
      .filter(({ entry }) => queries.every((query) => formatEntry(entry).includes(query)))
      .slice(0, MAX_VISIBLE_ROWS);
    renderRows(visibleItems);
    const truncationNotice = isLong
      ? t("optionsBlockedCut", formatCount(visibleItems.length), formatCount(allItems.length))
      : "";
    setText(getById(`${ids.list}-count`), allItems.length === 0 ? t(texts.none) : truncationNotice);
  }

  function clearError(): void {
    for (const input of inputs) input.ariaInvalid = null;
    showStatusText(statusElement, "");
  }

  for (const input of inputs) {
    input.oninput = () => {
      clearError();
      void refreshList();
    };
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    clearError();
    void runUserAction(statusElement, addEntryFromForm);
  };
  onPreferencesChanged(refreshList);
  void runUserAction(statusElement, refreshList);
}
