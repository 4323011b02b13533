// One profile before, under and after a real policies.json. The tests run in order.
import fs from "node:fs";
import path from "node:path";
import { Key } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { createDemoProfileOptions, generateDemoMessages } from "../../src/demo/mailbox.ts";
import { MARCUS, NOOR } from "../../src/demo/people.ts";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { closeComposeWindows, POLL_OPTIONS } from "./support/compose-fixture.ts";
import { createManagedInstallation } from "./support/managed-installation.ts";

const POLICY = {
  ownDomains: ["stoneworks.example", "gmail.com", "gazette.example"],
  alwaysAsk: ["chambers.example"],
  keepApart: [["buyer.example", "seller.example"]],
  lockedWarnings: ["greeting", "leak", "leek"],
  "<b>colour</b>": true,
};
const WRONG_GREETING = { to: [MARCUS], subject: "Bonus", body: "Hi Priya, your bonus is agreed." };
const CONFIDENTIAL_FORWARD = {
  type: "ForwardInline",
  message: { folder: "Inbox", subject: "Confidential: selling the yard" },
};
const MISSPELT_ADDRESS = "ines@stonewroks.example";

let installation;
let thunderbird;
let page;

async function openOptionsPage() {
  page = await OptionsPage.open(thunderbird);
  await page.waitForIndexing({ sent: generateDemoMessages().sent.length });
}

async function openDraft(fields, options = {}) {
  const window = await thunderbird.compose(options);
  await window.write(fields);
  return new Bar(window);
}

const pollWarnings = (bar) => expect.poll(async () => (await bar.getTexts(".warning .text")).join(" "), POLL_OPTIONS);
const readClipboard = () => thunderbird.run("return navigator.clipboard.readText()");
const readStorage = () => page.run("return messenger.storage.local.get()");

async function saveScreenshots(name, selector) {
  if (!process.env.SCREENSHOTS) return;
  for (const theme of ["dark", "light"]) {
    await thunderbird.setTheme(theme);
    await page.saveScreenshot(path.join(process.env.SCREENSHOTS, `${name}-${theme}.png`), selector);
  }
}

beforeAll(async () => {
  installation = createManagedInstallation();
  vi.stubEnv("THUNDERBIRD", installation.executable);
  thunderbird = await launchThunderbird(createDemoProfileOptions());
  await openOptionsPage();
});
afterEach(() => closeComposeWindows(thunderbird));
afterAll(async () => {
  await thunderbird?.quit();
  installation?.remove();
  vi.unstubAllEnvs();
});

describe("without a policy", () => {
  test("nothing is locked or logged, and a warning can be suppressed", async () => {
    const bar = await openDraft(WRONG_GREETING);
    await bar.click(".warning button", "This is fine");
    await page.click('#kinds [value="greeting"]:checked');
    await expect
      .poll(readStorage, POLL_OPTIONS)
      .toMatchObject({ mutedWarnings: ["greeting"], waivers: [expect.any(String)] });
    expect(await page.getTexts(".locked, #policy-notice, #policy-errors")).toEqual([]);
    const consoleMessages = await thunderbird.run("return Services.console.getMessageArray().map(String).join()");
    expect(consoleMessages + thunderbird.readLog()).not.toMatch(/managed (storage|policy)|storage\.managed/i);
  });

  test("a pair is added and removed by keyboard, and each invalid one gets its reason", async () => {
    const getFocusedId = () => page.run("return document.activeElement.id");
    const submitPair = async (first, second) => {
      await page.fill("#apart-second", "");
      await page.fill("#apart-first", "");
      await page.press(`${first}${Key.TAB}${second}${Key.RETURN}`);
      return page.waitForText("#apart-outcome", /./);
    };
    expect(await submitPair("Jo", "b.example")).toMatch(/^Enter one address/);
    expect(await getFocusedId()).toBe("apart-first");
    expect(await submitPair("a.example", "")).toMatch(/^Enter one address/);
    expect(await getFocusedId()).toBe("apart-second");
    expect(await submitPair("a.example", "@A.example")).toMatch(/^Both sides are the same/);
    expect(await submitPair("jo@hr.a.example", "a.example")).toMatch(/^One side contains the other/);
    expect(await submitPair("A.example", "jo@b.example")).toBe("@a.example and jo@b.example will be kept apart.");
    expect(await submitPair("c.example", "d.example")).toMatch(/kept apart/);
    expect(await submitPair("jo@b.example", "a.example")).toMatch(/^Already on the list/);
    await saveScreenshots("keep-apart", "#ask-title");
    await page.press(`${Key.TAB}${Key.TAB}${Key.RETURN}`);
    await page.waitForText("#apart-outcome", /^@c.example and @d.example are no longer/);
    expect(await getFocusedId()).toBe("apart-first");
    expect((await readStorage()).keepApart).toEqual([["a.example", "jo@b.example"]]);
  });

  test("an own domain is internal, and a webmail domain is refused", async () => {
    const bar = await openDraft({ to: ["desk@kiln.example"] }, CONFIDENTIAL_FORWARD);
    await pollWarnings(bar).toContain("kiln.example");
    await page.fill("#domain-text", "gmail.com");
    await page.click("#domain");
    await page.waitForText("#domain-outcome", /webmail domain/);
    await page.fill("#domain-text", "kiln.example");
    await page.click("#domain");
    await pollWarnings(bar).toBe("");
  });
});

describe("with a policy", () => {
  beforeAll(async () => {
    installation.writePolicy(POLICY);
    await thunderbird.restart();
    await openOptionsPage();
  });

  test("the options page locks the managed values, and names each invalid key", async () => {
    await page.waitForText("#own-domains li", /gazette.example\s+Locked/);
    await page.waitForText("#always-ask li", /chambers.example\s+Locked/);
    await page.waitForText("#keep-apart li", /@buyer.example and @seller.example\s+Locked/);
    await page.waitForText("#waivers li", /no effect while this warning is locked/);
    expect(await page.getTexts("#own-domains li:has(button) .grow")).toEqual(["Everyone @kiln.example"]);
    const lockedKinds = await page.run(
      `return [...document.querySelectorAll("#kinds :checked:disabled")].map(({ value }) => value)`,
    );
    expect(lockedKinds).toEqual(expect.arrayContaining(["greeting", "leak", "alwaysAsk"]));
    expect(lockedKinds).not.toContain("domain");
    expect(await page.getTexts("#policy-errors li")).toEqual(
      [
        /^<b>colour<\/b> There is no such key/,
        /^ownDomains\[1\] .*webmail/,
        /^lockedWarnings\[2\] There is no such warning/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    await saveScreenshots("policy-errors", "h1");
    await saveScreenshots("policy-kinds", "#warnings-title");
    await saveScreenshots("policy-lists", "#apart-title");
  });

  test("a locked warning ignores earlier choices, cannot be suppressed, and lets the mail go", async () => {
    const bar = await openDraft(WRONG_GREETING);
    await pollWarnings(bar).toContain("greets Priya");
    await bar.window.runCommand("cmd_sendNow");
    await bar.waitForText(".warning.stop");
    expect((await bar.getTexts(".warning button")).join()).not.toMatch(/This is fine|Switch off/);
    await bar.click(".warning button", "Send anyway");
    await expect.poll(() => thunderbird.smtp.delivered.length, POLL_OPTIONS).toBe(1);
  });

  test("a managed own domain is internal", async () => {
    const bar = await openDraft({ to: ["desk@gazette.example", "desk@herald.example"] }, CONFIDENTIAL_FORWARD);
    await pollWarnings(bar).toContain("herald.example");
    await pollWarnings(bar).not.toContain("gazette.example");
  });

  test("an import that switches the check off leaves only the locked warnings on", async () => {
    const file = path.join(thunderbird.profile, "settings.json");
    await page.exportTo(file);
    const backup = JSON.parse(fs.readFileSync(file, "utf8"));
    expect(backup).toMatchObject({
      ownDomains: ["kiln.example"],
      alwaysAsk: [],
      keepApart: [["a.example", "jo@b.example"]],
    });
    const bar = await openDraft({ to: [NOOR, MISSPELT_ADDRESS], subject: "Contract" });
    await pollWarnings(bar).toContain(MISSPELT_ADDRESS);
    backup.settings.sendCheck = false;
    backup.mutedWarnings.push("alwaysAsk");
    fs.writeFileSync(file, JSON.stringify(backup));
    await page.importFrom(file);
    await page.waitForText("#warnings-off", /except the locked ones/);
    await thunderbird.addon.suspend();
    await bar.window.runCommand("cmd_sendNow");
    await bar.waitForText(".warning.stop");
    await pollWarnings(bar).toContain("always-ask list");
    await pollWarnings(bar).not.toContain(MISSPELT_ADDRESS);
  });

  test("without user activation, the diagnostics are selected for copying", async () => {
    await page.click("#copy-diagnostics");
    await page.waitForText("#diagnostics-outcome", /is selected/);
    await page.press("");
    await thunderbird.driver.actions().keyDown(Key.CONTROL).sendKeys("c").keyUp(Key.CONTROL).perform();
    await expect.poll(readClipboard, POLL_OPTIONS).toContain('"versions"');
    await thunderbird.run(`await navigator.clipboard.writeText("")`);
  });

  test("the diagnostics reach the clipboard, with no address or name", async () => {
    await page.run(`document.getElementById("copy-diagnostics").focus()`);
    await page.press(Key.SPACE);
    await page.waitForText("#diagnostics-outcome", /on the clipboard/);
    await saveScreenshots("diagnostics", "#data-title");
    const report = await readClipboard();
    expect(JSON.parse(report)).toMatchObject({
      versions: { thunderbird: expect.stringMatching(`^${thunderbird.session.version}\\.`) },
      index: { sent: expect.any(Number), faults: {} },
      policy: { ownDomains: 2, errors: { webmail: 1 } },
    });
    expect(report).not.toMatch(/@|example|colour|Local Folders/);
  });
});

test("removing the policy restores the user's choices", async () => {
  installation.removePolicy();
  await thunderbird.restart();
  page = await OptionsPage.open(thunderbird);
  await page.waitForText('#kinds label:has([value="greeting"]:enabled:not(:checked))', /./);
  expect(await page.getTexts(".locked, #policy-notice, #policy-errors")).toEqual([]);
  const sentMail = await (await openDraft({ to: [NOOR], subject: "Contract" })).window.send();
  expect(sentMail.recipients).toEqual(["noor@chambers.example"]);
});
