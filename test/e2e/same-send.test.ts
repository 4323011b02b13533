// Differential test: the same actions produce the same mail with and without the add-on.
// SENDS and SEED select the scenarios, and XPI selects another build of the add-on.
// Scenarios alternate between the two kinds of autocomplete, unless MODE is `ranked` or `default`.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { fillAddressBook } from "../../src/harness/address-book.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { ME } from "../../src/harness/profile.ts";
import { setRankedAutocomplete } from "./support/autocomplete.ts";
import { closeComposeWindows, MESSAGES, ROSTER } from "./support/compose-fixture.ts";
import { normalizeDelivery } from "./support/normalize-delivery.ts";
import { playScenario } from "./support/send-player.ts";
import { ADDRESS_BOOK, generateSendScenarios } from "./support/send-scenarios.ts";

const { SENDS = 20, SEED = 1, XPI, MODE } = process.env;

const BASE_SCENARIO = {
  opening: "New",
  identity: "id1",
  cc: [],
  bcc: [],
  topic: ROSTER,
  focus: "subject",
  trigger: "keys",
};
const scenarios = [
  { ...BASE_SCENARIO, to: ["Weekenders"], attachments: Array(5).fill(400_000) },
  { ...BASE_SCENARIO, to: ["Everybody"], attachments: [], dialog: "spelling", sleeps: "in the dialog" },
  ...generateSendScenarios(Number(SENDS), Number(SEED)),
].map((scenario, index) => ({ ...scenario, isRanked: MODE ? MODE === "ranked" : index % 2 === 1 }));

const HOME = {
  address: "robin@home.example",
  prefs: { htmlSigText: "Robin", doBcc: true, doBccList: "robin@home.example" },
};
let withoutAddon;
let withAddon;

async function startThunderbird() {
  const folders = { Sent: buildMbox(MESSAGES.sent), Inbox: buildMbox(MESSAGES.received), Templates: "" };
  const tb = await launchThunderbird({ folders, identities: [ME, HOME], install: false });
  await fillAddressBook(tb, ADDRESS_BOOK);
  return tb;
}

beforeAll(async () => {
  [withoutAddon, withAddon] = await Promise.all([startThunderbird(), startThunderbird()]);
  await withAddon.addon.install(XPI);
  await (await OptionsPage.open(withAddon)).waitForText("#count-sent", new RegExp(`${MESSAGES.sent.length}`));
});
afterEach(() => Promise.all([withoutAddon, withAddon].map(closeComposeWindows)));
afterAll(() => Promise.all([withoutAddon?.quit(), withAddon?.quit()]));

const describeScenario = ({ topic, attachments, ...rest }) => JSON.stringify({ ...rest, files: attachments.length });

test.for(scenarios.map((scenario) => [describeScenario(scenario), scenario]))(
  "%# %s",
  async ([, scenario], { onTestFailed }) => {
    onTestFailed(() =>
      console.error(
        [withoutAddon, withAddon]
          .map((tb) =>
            tb
              .readLog()
              .replace(/^.*(gtk|GFX).*\s+/gim, "")
              .slice(-2000),
          )
          .join("\n\nWith the add-on:\n"),
      ),
    );
    await setRankedAutocomplete(withAddon, scenario.isRanked);
    const runScenario = (tb) =>
      playScenario(tb, scenario, tb === withAddon).catch((cause) => {
        throw new Error(`${tb === withAddon ? "With" : "Without"} the add-on: ${cause.message}`, { cause });
      });
    const [expected, actual] = await Promise.all([withoutAddon, withAddon].map(runScenario));
    expect(expected.length).toBeGreaterThan(0);
    expect(expected.flatMap(({ recipients }) => recipients)).not.toContain("weekend@crew.example");
    expect(actual.map(normalizeDelivery)).toEqual(expected.map(normalizeDelivery));
  },
);
