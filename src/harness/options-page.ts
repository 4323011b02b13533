import fs from "node:fs";
import { getLocalPart } from "../mail/email-address.ts";
import type { IndexStatus } from "../messages/index-status.ts";
import { DEFAULT_PREFERENCES, type Preferences } from "../store/preferences.ts";
import type { Thunderbird } from "./launch.ts";
import type { Script } from "./session.ts";
import { waitUntil } from "./wait-until.ts";

// Mocks the system's file dialog, which headless Thunderbird cannot show, and picks the file in `args[0]`.
const PICK_FILE = `
  const file = Cc["@mozilla.org/file/local;1"].createInstance(Ci.nsIFile);
  file.initWithPath(args[0]);
  const picker = {
    QueryInterface: ChromeUtils.generateQI(["nsIFilePicker"]),
    init() {}, appendFilter() {}, appendFilters() {}, appendRawFilter() {},
    file, fileURL: Services.io.newFileURI(file),
    open: (callback) => window.setTimeout(() => callback.done(Ci.nsIFilePicker.returnOK)),
  };
  Components.manager.QueryInterface(Ci.nsIComponentRegistrar)
    .registerFactory(Services.uuid.generateUUID(), "", "@mozilla.org/filepicker;1", { createInstance: () => picker });`;

const ACCEPT_SAVE_DIALOG = `
  const prompt = [...Services.wm.getEnumerator(null)].find((openWindow) => openWindow.location.href.includes("unknownContentType"));
  const dialog = prompt?.document.querySelector("dialog");
  if (!prompt?.dialog?.mDialog || !dialog?.getButton) return;
  dialog.getButton("accept").disabled = false;
  prompt.setTimeout(() => dialog.acceptDialog());`;

/** The page does not refresh the index status while its tab is hidden. */
const ACTIVATE_TAB = `if (document.hidden) await messenger.tabs.update((await messenger.tabs.getCurrent()).id, { active: true });`;

/** The add-on's options page, in a tab of the main window. After a restart, open it again. */
export class OptionsPage {
  private constructor(readonly thunderbird: Thunderbird) {}

  /** Activates the options tab, opening it if necessary, and waits until it shows the counts. */
  static async open(thunderbird: Thunderbird): Promise<OptionsPage> {
    await thunderbird.addon.wake();
    await thunderbird.run(
      `const tabmail = document.getElementById("tabmail");
      const tab = tabmail.tabInfo.find((candidate) => candidate.browser?.currentURI?.spec.startsWith(args[0]));
      if (tab) tabmail.switchToTab(tab);
      else tabmail.openTab("contentTab", { url: args[0] });`,
      await thunderbird.addon.getUrl("options.html"),
    );
    const page = new OptionsPage(thunderbird);
    await page.waitForText("#count-sent", /\d/);
    return page;
  }

  /** Runs `script` in the page, with the add-on's `messenger`. */
  run<T, A extends unknown[]>(script: Script<T, A>, ...args: A): Promise<T> {
    return this.thunderbird.addon.runInPage("options.html", script, ...args);
  }

  /** Requests the current index status from the background. */
  getStatus(): Promise<IndexStatus> {
    return this.run(`return messenger.runtime.sendMessage({ channel: "options", method: "status", values: [] })`);
  }

  /** Waits until indexing is idle and the status matches `expected`, such as `{ sent: 40 }`. */
  waitForIndexing(
    expected: Partial<Pick<IndexStatus, "sent" | "received" | "people" | "skippedCount" | "erased">> = {},
  ): Promise<IndexStatus> {
    const isExpected = (status: IndexStatus) =>
      Object.entries(expected).every(([key, value]) => status[key as keyof IndexStatus] === value);
    return waitUntil(
      async () => {
        const status = await this.getStatus();
        return !status.progress && isExpected(status) && status;
      },
      `indexing to end with ${JSON.stringify(expected)}`,
    );
  }

  /** Returns the text of each visible element that matches `selector`. */
  getTexts(selector: string): Promise<string[]> {
    return this.run(
      `${ACTIVATE_TAB}
      return [...document.querySelectorAll(args[0])].filter((element) => element.checkVisibility()).map((element) => element.innerText)`,
      selector,
    );
  }

  waitForText(selector: string, pattern: RegExp): Promise<string> {
    const findMatch = async () => (await this.getTexts(selector)).find((text) => pattern.test(text));
    return waitUntil(findMatch, `${selector} to show ${pattern}`);
  }

  /** Waits for a visible, enabled control, expanding its `details` ancestor, and clicks it. */
  async click(selector: string): Promise<void> {
    const script = `${ACTIVATE_TAB}
      const control = document.querySelector(args[0]);
      if (control?.localName !== "summary") control?.closest("details")?.toggleAttribute("open", true);
      if (!control?.checkVisibility() || control.disabled) return false;
      control.focus();
      control.click();
      return true;`;
    await waitUntil(() => this.run(script, selector), selector);
  }

  async fill(selector: string, text: string): Promise<void> {
    await this.run(
      `const input = document.querySelector(args[0]);
      input.focus();
      input.value = args[1];
      input.dispatchEvent(new Event("input"));`,
      selector,
      text,
    );
  }

  /** Presses the re-index button of one account, such as `account1`, or of all. Does not wait for completion. */
  async reindex(accountId?: string): Promise<void> {
    if (accountId) return this.click(`.account button[value="${accountId}"]`);
    await this.waitForText("#reindex", /^Re-index/);
    await this.click("#reindex");
  }

  async cancelReindex(): Promise<void> {
    await this.waitForText("#reindex", /^Cancel/);
    await this.click("#reindex");
  }

  async erase(): Promise<void> {
    await this.click("#erase");
    await this.click("#confirm-yes");
    await this.waitForText("#data-outcome", /deleted/);
  }

  /** Toggles a boolean preference, such as `showBar`. */
  toggle(preference: keyof Preferences): Promise<void> {
    return this.toggleCheckbox(`#${preference}`, `stored.${preference} ?? ${DEFAULT_PREFERENCES[preference]}`);
  }

  /** Toggles the folder with this `id` from the index status. */
  toggleFolder(id: string): Promise<void> {
    return this.toggleCheckbox(
      `.folder input[value="${id}"]`,
      `!stored.unusedFolders?.includes(${JSON.stringify(id)})`,
    );
  }

  /** Clicks a checkbox once it shows the stored value, and waits until the new value is stored. */
  private async toggleCheckbox(selector: string, isCheckedExpression: string): Promise<void> {
    const readStoredValue = () =>
      this.run(`const stored = await messenger.storage.local.get(); return ${isCheckedExpression}`);
    const before = await readStoredValue();
    await this.click(selector + (before ? ":checked" : ":not(:checked)"));
    await waitUntil(async () => (await readStoredValue()) !== before, `${selector} to be stored`);
  }

  /** Blocks an address or a domain. */
  async block(text: string): Promise<void> {
    await this.fill("#block-text", text);
    await this.click("#block");
    await this.waitForText("#block-outcome", /./);
  }

  async forget(address: string): Promise<void> {
    await this.fill("#search", address);
    await this.click(`[data-address="${address}"] [name="forget"]`);
    await this.click("#confirm-yes");
    await this.waitForText("#people-outcome", /forgotten/);
  }

  /** Merges the contacts `first` and `second`. Both addresses must match a search for the local part of `first`. */
  async join(first: string, second: string): Promise<void> {
    await this.fill("#search", getLocalPart(first));
    await this.click(`[data-address="${first}"] [name="join"]`);
    await this.click(`[data-address="${second}"]:has([name="block"][hidden]) [name="join"]`);
    await this.waitForText("#people-outcome", /one person/);
  }

  /** Sends a trusted key event to the page's focused element. */
  async press(key: string): Promise<void> {
    await this.thunderbird.run(`window.focus(); document.getElementById("tabmail").currentTabInfo.browser.focus()`);
    await this.thunderbird.driver.actions().sendKeys(key).perform();
  }

  /** Presses Export, and accepts Thunderbird's save dialogs. */
  async exportTo(file: string): Promise<void> {
    await this.thunderbird.run(PICK_FILE, file);
    await this.click("#export");
    await waitUntil(async () => {
      await this.thunderbird.run(ACCEPT_SAVE_DIALOG);
      return fs.statSync(file, { throwIfNoEntry: false })?.size;
    }, "the exported file");
  }

  /** Sets `file` on the page's file input, as the file dialog would. */
  async importFrom(file: string): Promise<void> {
    await this.run(
      `const chosen = new DataTransfer();
      chosen.items.add(new File([args[0]], "settings.json"));
      Object.assign(document.getElementById("import-file"), { files: chosen.files }).dispatchEvent(new Event("change"));`,
      fs.readFileSync(file, "utf8"),
    );
  }

  /** Scrolls to `selector` and saves a screenshot of the main window. */
  async saveScreenshot(file: string, selector = "h1"): Promise<void> {
    await this.run("document.querySelector(args[0]).scrollIntoView()", selector);
    await this.thunderbird.saveScreenshot(file);
  }
}
