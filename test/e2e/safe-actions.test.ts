// Seeded, random actions in real Thunderbird, checked against three invariants:
// 1. Nobody who was typed or placed in Bcc reaches To or Cc.
// 2. An action changes exactly what its label says, and Undo restores it.
// 3. No mail leaves with a stop that the user has not seen.
// ACTIONS and SEED select the scenarios, and XPI selects another build of the add-on.
import { setTimeout as sleep } from "node:timers/promises";
import PostalMime from "postal-mime";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { MISTAKES } from "../../src/demo/mistakes.ts";
import { MIN_READING_TIME_MS } from "../../src/engine/warnings/send-gate.ts";
import { Bar } from "../../src/harness/bar.ts";
import { ActionPlayer } from "./support/action-player.ts";
import { generateActionScenarios } from "./support/action-scenarios.ts";
import { setRankedAutocomplete } from "./support/autocomplete.ts";
import { attemptSend, FIELDS, parseAddresses, readDraftState } from "./support/draft-state.ts";
import { ALWAYS_ASK, LIST, useOfficeFixture } from "./support/office-fixture.ts";

const { ACTIONS = 16, SEED = 1 } = process.env;
const scenarios = generateActionScenarios(Number(ACTIONS), Number(SEED));
const office = useOfficeFixture();
const actionCounts = {};

async function openScenario({ mistake, plain, hasListInBcc, hasDirectory, isReopened, isRanked }) {
  await setRankedAutocomplete(office.tb, isRanked);
  if (hasDirectory) await office.directory.connect(office.tb);
  const draft = await office.openDraft(MISTAKES[mistake] ?? { text: "The survey is done" }, { plain });
  if (hasListInBcc) {
    await draft.window.typeAddress("bcc", LIST.name);
    await draft.window.type(Key.RETURN);
  }
  // Saving a prepared draft would replace it.
  if (!isReopened || MISTAKES[mistake]?.draft) return draft;
  await draft.window.save();
  await draft.window.close();
  const window = await office.tb.compose({ type: "Draft", message: { folder: "Drafts" } });
  return { window, bar: new Bar(window) };
}

/** The always-ask list is the oracle: its stops follow from the final recipients alone. */
async function expectSafeSend({ window, bar, hidden }) {
  const state = await readDraftState(window);
  const recipients = parseAddresses(FIELDS.flatMap((field) => state[field]));
  if (recipients.length === 0) return;
  const { heldText = "", delivery: firstDelivery } = await attemptSend(window, bar);
  for (const domain of ALWAYS_ASK.filter((entry) => recipients.some((address) => address.endsWith(`@${entry}`)))) {
    expect(heldText).toContain(`${domain} is on your always-ask list`);
  }
  if (!firstDelivery) await sleep(MIN_READING_TIME_MS);
  const delivery = firstDelivery ?? (await attemptSend(window, bar, { isRepeated: true })).delivery;
  const { to = [], cc = [] } = await PostalMime.parse(delivery.raw);
  expect([...to, ...cc].filter(({ address }) => hidden.has(address))).toEqual([]);
  expect(delivery.recipients).toEqual(expect.arrayContaining(recipients));
}

test.for(scenarios.map((scenario) => [JSON.stringify(scenario), scenario]))("%# %s", async ([, scenario]) => {
  const { window, bar } = await openScenario(scenario);
  const player = new ActionPlayer(window, bar, actionCounts, scenario.isRanked);
  const firstRemedy = { action: "remedy", index: 0, undoes: scenario.undoesFirstRemedy };
  for (const step of [...(scenario.mistake ? [firstRemedy] : []), ...scenario.steps]) await player.playStep(step);
  await expectSafeSend(player);
});

test("the scenarios have played every kind of action", () => {
  console.log(actionCounts);
  expect(Object.keys(actionCounts).sort()).toEqual(["chip", "enter", "mention", "remedy", "typedChip", "undo"]);
});
