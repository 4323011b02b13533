// Plays the actions of a scenario as a user would, and compares the result of each with the label of its control.
import { setTimeout as sleep } from "node:timers/promises";
import { difference, isEqual, mapValues, pick, xor } from "es-toolkit";
import { Key } from "selenium-webdriver";
import { expect } from "vitest";
import { FIND_BAR, getShortcutKeys } from "../../../src/harness/bar.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { FIELDS, parseAddresses, readDraftState, typeAndReadRows } from "./draft-state.ts";
import { LIST, STRANGER } from "./office-fixture.ts";

/** Longer than a check, a poll of the header and the pause in which used chips keep their positions. */
const SETTLE_MS = 900;
const ADDRESS = /[\w.-]+@[\w.-]+\w/g;
const REMEDY_BUTTON = ".warning .row .buttons button:not(.fine)";

const expandPills = (pills) =>
  pills.flatMap((pill) => (pill.startsWith(LIST.name) ? LIST.members : parseAddresses([pill])));
const toAddressRows = (state) => mapValues(pick(state, FIELDS), (pills) => expandPills(pills).sort());
const filterRows = (rows, predicate) => mapValues(rows, (addresses) => addresses.filter(predicate));
const appendToRow = (rows, row, ...addresses) => ({ ...rows, [row]: [...rows[row], ...addresses].sort() });

/** Derives the rows that a remedy must leave from its button alone. */
function getExpectedRows({ text, title }, rows) {
  const titleAddresses = title.match(ADDRESS) ?? [];
  const remainingRows = filterRows(rows, (address) => !titleAddresses.includes(address));
  if (text === "Remove") return remainingRows;
  if (text === "Move to Bcc") return appendToRow(remainingRows, "bcc", ...titleAddresses);
  if (text === "Sender only") return { to: titleAddresses, cc: [], bcc: rows.bcc };
  if (text.startsWith("Add")) return appendToRow(rows, title.split(" ").at(-1).toLowerCase(), titleAddresses[0]);
  if (!text.startsWith("Replace")) return rows;
  return mapValues(rows, (addresses) =>
    addresses.map((address) => (address === titleAddresses[0] ? titleAddresses[1] : address)).sort(),
  );
}

export class ActionPlayer {
  /** The addresses that were typed or placed in Bcc, and must not reach To or Cc. */
  hidden = new Set();

  constructor(window, bar, counts, isRanked) {
    Object.assign(this, { window, bar, counts, isRanked });
  }

  async playStep(step) {
    await this.bar.leave();
    const rows = toAddressRows(await readDraftState(this.window));
    for (const address of difference(rows.bcc, [...rows.to, ...rows.cc])) this.hidden.add(address);
    const actions = {
      typedChip: this.acceptTypedChip,
      chip: this.acceptChip,
      mention: this.acceptMention,
      enter: this.pressEnter,
    };
    const isPlayed = await (actions[step.action] ?? this.applyRemedy).call(this, step);
    if (isPlayed) this.counts[step.action] = (this.counts[step.action] ?? 0) + 1;
    const { to, cc } = toAddressRows(await readDraftState(this.window));
    expect(
      [...to, ...cc].filter((address) => this.hidden.has(address)),
      "exposed from Bcc",
    ).toEqual([]);
  }

  async acceptTypedChip({ row, query, index, byKeys }) {
    const before = await readDraftState(this.window);
    await this.window.typeAddress(row, query);
    await sleep(SETTLE_MS);
    const chips = await this.bar.getChips();
    const chip = chips[index % chips.length];
    if (!chip) return this.clearQuery();
    if (row === "bcc") this.hidden.add(chip.address);
    if (byKeys) await this.window.press(...getShortcutKeys(chips.indexOf(chip) + 1));
    else await this.bar.click(".add", chip.address);
    await this.expectAdded(before, chip, row);
    expect(chip.field.toLowerCase() || row, "the field on the chip").toBe(row);
    return true;
  }

  async acceptChip({ row, index }) {
    await this.window.focus(row ?? "body");
    await sleep(SETTLE_MS);
    const before = await readDraftState(this.window);
    const chips = await this.bar.getChips();
    const chip = chips[index % chips.length];
    if (!chip) return false;
    await this.bar.click(".add", chip.address);
    await this.expectAdded(before, chip, chip.field.toLowerCase());
    return true;
  }

  async acceptMention({ query }) {
    await this.window.focus("body");
    await this.window.type(` @${query}`);
    await sleep(SETTLE_MS);
    const [option] = await this.bar.getChips("[role=option]");
    if (!option) return false;
    const before = toAddressRows(await readDraftState(this.window));
    await this.window.type(Key.TAB);
    await sleep(SETTLE_MS);
    const row = option.field.toLowerCase();
    const expected = before[row].includes(option.address) ? before : appendToRow(before, row, option.address);
    await expect
      .poll(async () => toAddressRows(await readDraftState(this.window)), { timeout: 10_000 })
      .toEqual(expected);
    return true;
  }

  async pressEnter({ row, query }) {
    const before = await readDraftState(this.window);
    const autocompleteRows = await typeAndReadRows(this.window, row, query);
    await this.window.type(Key.RETURN);
    const added = (await readDraftState(this.window))[row].slice(before[row].length);
    const native = autocompleteRows.find(({ isOurs }) => !isOurs);
    expect(added, "pills from one Enter").toHaveLength(1);
    if (native && !this.isRanked) expect(added, "the native autocomplete result").toEqual([native.value]);
    else expect(parseAddresses(added)).not.toContain(STRANGER.address);
    // An address that the user enters in To or Cc is no longer expected to be hidden.
    for (const address of parseAddresses(added)) if (row !== "bcc") this.hidden.delete(address);
    if (parseAddresses(added).length === 0) await this.window.type(Key.BACK_SPACE, Key.BACK_SPACE);
    return true;
  }

  async applyRemedy({ index, undoes }) {
    await this.window.focus("body");
    await sleep(SETTLE_MS);
    if ((await this.bar.getTexts(".warning.folded")).length > 0) await this.bar.click(".warning .more");
    const buttons = await this.window.run(
      `${FIND_BAR} return findVisible(args[0]).map(({ textContent, title }) => ({ text: textContent, title }))`,
      REMEDY_BUTTON,
    );
    const button = buttons[index % buttons.length];
    if (!button) return false;
    const before = await readDraftState(this.window);
    await this.bar.click(`${REMEDY_BUTTON}[title="${button.title}"]`);
    await waitUntil(async () => !isEqual(await readDraftState(this.window), before), "the remedy's change", 10_000);
    await sleep(SETTLE_MS);
    await this.expectRemedied(button, before, await readDraftState(this.window));
    if (!undoes) return true;
    await this.bar.click(".notice button", "Undo");
    await expect.poll(() => readDraftState(this.window), { timeout: 10_000 }).toEqual(before);
    this.counts.undo = (this.counts.undo ?? 0) + 1;
    return true;
  }

  async expectRemedied(button, before, after) {
    const [rowsBefore, rowsAfter] = [before, after].map(toAddressRows);
    const notice = await this.bar.waitForText(".notice");
    expect(notice).toMatch(/Undo$/);
    for (const field of FIELDS) {
      for (const address of xor(parseAddresses(before[field]), parseAddresses(after[field])))
        expect(notice).toContain(address);
    }
    if (button.text === "Switch From") {
      expect(after.from).toContain(button.title.match(ADDRESS)[0]);
      expect(pick(rowsAfter, ["to", "cc"])).toEqual(pick(rowsBefore, ["to", "cc"]));
      const getOwnLines = ({ body }) => body.split("\n").filter((line) => !/^(--|Robin|Stoneworks|\s*$)/.test(line));
      expect(getOwnLines(after)).toEqual(getOwnLines(before));
      return;
    }
    expect(rowsAfter).toEqual(getExpectedRows(button, rowsBefore));
    const files = before.files.filter((name) => button.title !== `Remove ${name}`);
    expect(pick(after, ["from", "subject", "body", "files"])).toEqual({
      ...pick(before, ["from", "subject", "body"]),
      files,
    });
  }

  /** If Addressee asks for the field, the answer is `row`. */
  async expectAdded(before, { address }, row) {
    const hasPill = async () => JSON.stringify(await readDraftState(this.window)).includes(address);
    const isAsking = async () => (await this.bar.getTexts(".notice")).some((text) => text.includes("which field"));
    await waitUntil(async () => (await hasPill()) || isAsking(), `${address} to be added`, 10_000);
    if (await isAsking()) {
      await this.bar.click(".notice button", { to: "To", cc: "Cc", bcc: "Bcc" }[row]);
      await waitUntil(hasPill, `${address} to be added`, 10_000);
    }
    // Leaving the row would turn any remaining query text into a pill.
    await this.window.focus("body");
    const after = await readDraftState(this.window);
    expect(toAddressRows(after)).toEqual(appendToRow(toAddressRows(before), row, address));
    expect(pick(after, ["from", "subject", "body", "files"])).toEqual(
      pick(before, ["from", "subject", "body", "files"]),
    );
  }

  async clearQuery() {
    await this.window.press(Key.CONTROL, "a");
    await this.window.type(Key.DELETE);
    return false;
  }
}
