import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Bar, FIND_BAR } from "../../src/harness/bar.ts";
import { ComposeWindow } from "../../src/harness/compose-window.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { closeComposeWindows, POLL_OPTIONS, useThunderbird } from "./support/compose-fixture.ts";

const IDLE_TIMEOUT_MS = 30_000;
const SAVED_ADDRESS = "saved@example.org";

const fixture = useThunderbird();
const readSession = () => fixture.tb.addon.runInBackground("return messenger.storage.session.get()");
const readSavedAddresses = async () =>
  (await readSession())["blank-draft-advice"]?.advice.chips.map(({ address }) => address);

/** Opens and closes a blank draft. Returns its chips' addresses once they are saved. */
async function saveBlankAdvice() {
  const { bar } = await fixture.write();
  await expect.poll(() => bar.getAddresses(), POLL_OPTIONS).not.toEqual([]);
  const addresses = await bar.getAddresses();
  await closeComposeWindows(fixture.tb);
  await expect.poll(readSavedAddresses, POLL_OPTIONS).toEqual(addresses);
  return addresses;
}

test("a window that wakes the background shows the saved chips, and then the computed ones", async () => {
  const [firstAddress] = await saveBlankAdvice();
  await fixture.tb.addon.runInBackground(async (address) => {
    const values = await messenger.storage.session.get("blank-draft-advice");
    values["blank-draft-advice"].advice.chips[0].address = address;
    await messenger.storage.session.set(values);
  }, SAVED_ADDRESS);
  await fixture.tb.addon.suspend();
  const isShown = await fixture.tb.run(
    `const isShown = ({ document }) => { ${FIND_BAR} return findVisible(".address").some((node) => node.textContent === args[0]); };
    window.MsgNewMessage(null);
    for (const deadline = Date.now() + args[1]; Date.now() < deadline; await new Promise((resolve) => window.setTimeout(resolve))) {
      const view = Services.wm.getMostRecentWindow("msgcompose");
      if (view?.composeEditorReady && isShown(view)) return true;
    }`,
    SAVED_ADDRESS,
    POLL_OPTIONS.timeout,
  );
  expect(isShown).toBe(true);
  const [mainHandle] = await fixture.tb.driver.getAllWindowHandles();
  await new Bar(await ComposeWindow.waitForNew(fixture.tb, [mainHandle])).waitForFirst(firstAddress);
});

test("blocking a person removes them from the saved advice", async () => {
  const [firstAddress] = await saveBlankAdvice();
  await fixture.setPreferences({ blocked: [firstAddress] });
  await expect.poll(async () => (await readSavedAddresses())?.includes(firstAddress), POLL_OPTIONS).toBe(false);
});

test("an open compose window prevents suspension", async () => {
  await fixture.write();
  const getTimeOrigin = () => fixture.tb.addon.runInBackground("return window.performance.timeOrigin");
  // An inactive window does not poll its header.
  await fixture.tb.run("window.focus()");
  const timeOrigin = await getTimeOrigin();
  await sleep(IDLE_TIMEOUT_MS + 5000);
  expect(await getTimeOrigin()).toBe(timeOrigin);
});

test("Delete all data removes the saved draft and its advice", async () => {
  await saveBlankAdvice();
  await OptionsPage.open(fixture.tb);
  await fixture.tb.addon.runInPage("options.html", () =>
    messenger.runtime.sendMessage({ channel: "options", method: "erase", values: [] }),
  );
  expect(Object.keys(await readSession()).filter((key) => key.startsWith("blank-draft"))).toEqual([]);
});
