// Takes the listing's screenshots in headless Thunderbird, with the built .xpi and the demo's invented mailbox.
import fs from "node:fs";
import path from "node:path";
import type { WebElement } from "selenium-webdriver";
import { createDemoProfileOptions, generateDemoMessages } from "../demo/mailbox.ts";
import { MISTAKES } from "../demo/mistakes.ts";
import { Bar } from "../harness/bar.ts";
import { launchThunderbird, type Thunderbird } from "../harness/launch.ts";
import { OptionsPage } from "../harness/options-page.ts";
import type { ScreenshotName } from "./listing.ts";

const COMPOSE_WINDOW_SIZE = { width: 1100, height: 560 };
const MAIN_WINDOW_SIZE = { width: 1100, height: 760 };

type Scenario = (thunderbird: Thunderbird, file: string) => Promise<void>;

/** Creates a scenario that writes `fields` in a compose window, and takes the screenshot after `prepareBar`. */
function createComposeScenario(
  fields: { to?: string[]; subject: string; body?: string },
  prepareBar: (bar: Bar) => Promise<unknown>,
): Scenario {
  return async (thunderbird, file) => {
    const window = await thunderbird.compose();
    await window.resize(COMPOSE_WINDOW_SIZE.width, COMPOSE_WINDOW_SIZE.height);
    await window.write(fields);
    await prepareBar(new Bar(window));
    await window.saveScreenshot(file);
    await window.close();
  };
}

const SCENARIOS: Record<ScreenshotName, Scenario> = {
  suggestions: createComposeScenario(
    { subject: "Quarry permit", body: "Hi Odile,\nis there any news on the quarry permit?" },
    (bar) => bar.waitForBox(".best .person", "Odile"),
  ),
  warning: createComposeScenario(
    { to: MISTAKES.slip.to, subject: "VAT return", body: MISTAKES.slip.text },
    async (bar) => {
      await bar.window.runCommand("cmd_sendNow");
      await bar.waitForText(".warning.stop");
    },
  ),
  mention: createComposeScenario({ subject: "Site meeting", body: "The drawings will come from @am" }, (bar) =>
    bar.waitForBox("[role=option]", "Amara"),
  ),
  async options(thunderbird, file) {
    const page = await OptionsPage.open(thunderbird);
    await thunderbird.driver.manage().window().setRect(MAIN_WINDOW_SIZE);
    await page.run(`document.getElementById("warnings-title").parentElement.scrollIntoView()`);
    // Only the page: headless Thunderbird draws its tab bar without a background.
    const browser = await thunderbird.run<WebElement, []>(
      `return document.getElementById("tabmail").currentTabInfo.browser`,
    );
    fs.writeFileSync(file, await browser.takeScreenshot(), "base64");
  },
};

export async function saveListingScreenshots(outputDirectory: string): Promise<void> {
  const thunderbird = await launchThunderbird({
    ...createDemoProfileOptions(),
    prefs: { "mail.server.server2.name": "Stoneworks", "mail.spellcheck.inline": false, "ui.prefersReducedMotion": 1 },
  });
  try {
    await (await OptionsPage.open(thunderbird)).waitForIndexing({ sent: generateDemoMessages().sent.length });
    for (const [name, runScenario] of Object.entries(SCENARIOS))
      await runScenario(thunderbird, path.join(outputDirectory, `${name}.png`));
  } finally {
    await thunderbird.quit();
  }
}
