import fs from "node:fs";
import path from "node:path";
import { Key } from "selenium-webdriver";
import type { Application } from "./application.ts";
import { getLocalFolderUri } from "./profile.ts";
import type { Script } from "./session.ts";
import type { Delivery } from "./smtp.ts";
import { waitUntil } from "./wait-until.ts";

export interface ComposeOptions {
  /** A name from Thunderbird's nsIMsgCompType. */
  type?: "New" | "Reply" | "ReplyAll" | "ForwardInline" | "Redirect" | "Draft" | "Template" | "EditAsNew";
  /** For all but new mail: the newest message in a local folder (or folder URI), or the newest with that subject. */
  message?: { folder: string; subject?: string };
  /** Plain text, not HTML. A draft keeps its own format. */
  plain?: boolean;
  /** Such as `id2`. */
  identity?: string;
}

export interface Fields {
  to: string[];
  cc: string[];
  bcc: string[];
  subject: string;
  /** The body's text as it is shown. */
  body: string;
}

const OPEN_WINDOW = `
  const [{ type = "New", message, plain = false, identity = "id1" }, folderUri] = args;
  const sender = window.MailServices.accounts.getIdentity(identity);
  const folder = message && window.MailServices.folderLookup.getFolderForURL(folderUri);
  const header = message && [...folder.messages]
    .filter((candidate) => message.subject === undefined || candidate.mime2DecodedSubject === message.subject)
    .sort((a, b) => a.date - b.date || a.messageKey - b.messageKey)
    .at(-1);
  if (message && !header) return false;
  const format = Ci.nsIMsgCompFormat[sender.composeHtml === plain ? "OppositeOfDefault" : "Default"];
  window.MailServices.compose.OpenComposeWindow(
    null, header ?? null, header ? folder.getUriForMsg(header) : "", Ci.nsIMsgCompType[type], format, sender, "",
    window.msgWindow);
  return true;`;

const READ_FIELDS = `
  const getPills = (row) => [...document.querySelectorAll("#addressRow" + row + " mail-address-pill")]
    .map((pill) => pill.fullAddress);
  return {
    to: getPills("To"), cc: getPills("Cc"), bcc: getPills("Bcc"),
    subject: document.getElementById("msgSubject").value,
    body: document.getElementById("messageEditor").contentDocument.body.innerText,
  };`;

// Until the row's own timer starts the next search, the status is that of the search for a shorter prefix.
const AWAIT_SEARCH_START = "await new Promise((resolve) => window.setTimeout(resolve, document.activeElement.timeout))";
const HAS_SEARCHED = `
  const { searchString, searchStatus } = document.activeElement.controller;
  return searchString.endsWith(args[0]) && searchStatus >= Ci.nsIAutoCompleteController.STATUS_COMPLETE_NO_MATCH;`;

const DOUBLE_CLICK_MS = 250;

/** Page object for a compose window, driven by keyboard input. */
export class ComposeWindow {
  constructor(
    readonly thunderbird: Application,
    readonly handle: string,
  ) {}

  /** Opens a compose window, with the caret in the body. */
  static async open(thunderbird: Application, options: ComposeOptions): Promise<ComposeWindow> {
    const folder = options.message?.folder ?? "";
    const uri = folder.includes("://") ? folder : getLocalFolderUri(folder);
    const existingHandles = await thunderbird.driver.getAllWindowHandles();
    await waitUntil(() => thunderbird.run(OPEN_WINDOW, options, uri), `the message in ${folder}`);
    return ComposeWindow.waitForNew(thunderbird, existingHandles);
  }

  /** Waits for a compose window whose handle is not in `existingHandles`. */
  static async waitForNew(thunderbird: Application, existingHandles: string[]): Promise<ComposeWindow> {
    const findNewHandle = async () =>
      (await thunderbird.driver.getAllWindowHandles()).find((handle) => !existingHandles.includes(handle));
    const window = new ComposeWindow(thunderbird, await waitUntil(findNewHandle, "a compose window"));
    await waitUntil(() => window.run("return window.composeEditorReady === true"), "the editor");
    await window.focus("body");
    return window;
  }

  /** Runs privileged code in this window. */
  run<T, A extends unknown[]>(script: Script<T, A>, ...args: A): Promise<T> {
    return this.thunderbird.session.run(this.handle, script, args);
  }

  async focus(field: "body" | "subject" | "to" | "cc" | "bcc"): Promise<void> {
    await this.run(
      `window.focus();
      if (args[0] === "body") window.focusMsgBody();
      else if (args[0] === "subject") window.focusSubjectInput();
      else window.showAndFocusAddressRow("addressRow" + args[0][0].toUpperCase() + args[0].slice(1));`,
      field,
    );
  }

  /** Sends trusted key events to the focused element. A newline is sent as Enter. */
  async type(...keys: string[]): Promise<void> {
    await this.thunderbird.session.select(this.handle);
    await this.thunderbird.driver.actions().sendKeys(keys.join("").replaceAll("\n", Key.RETURN)).perform();
  }

  /** Presses a key combination: `press(Key.CONTROL, "a")`. */
  async press(...keys: string[]): Promise<void> {
    await this.thunderbird.session.select(this.handle);
    const actions = this.thunderbird.driver.actions();
    for (const key of keys) actions.keyDown(key);
    for (const key of keys.toReversed()) actions.keyUp(key);
    await actions.perform();
  }

  /** Types into the fields given, and leaves the caret in the body. */
  async write(text: { to?: string[]; cc?: string[]; bcc?: string[]; subject?: string; body?: string }): Promise<void> {
    for (const row of ["to", "cc", "bcc"] as const) {
      // Typed addresses could be changed by autocomplete.
      for (const person of text[row] ?? [])
        await this.run("window.awAddRecipients(window.gMsgCompose.compFields, ...args)", `addr_${row}`, person);
    }
    if (text.subject) {
      await this.focus("subject");
      await this.type(text.subject);
    }
    await this.focus("body");
    if (text.body) await this.type(text.body);
  }

  /** Types into an address row, and waits until Thunderbird has searched its address books for the text. */
  async typeAddress(row: "to" | "cc" | "bcc", text: string): Promise<void> {
    await this.focus(row);
    await this.type(text);
    await this.run(AWAIT_SEARCH_START);
    await waitUntil(() => this.run(HAS_SEARCHED, text), `the search for ${text}`);
  }

  /** Attaches a file of `size` bytes. Its content is determined by `name` and `size`. */
  async attach(name: string, size: number): Promise<void> {
    const file = path.join(this.thunderbird.profile, "attachments", name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Buffer.alloc(size, `${name}\0`));
    await this.run("await window.AddAttachments([window.FileToAttachment(await IOUtils.getFile(args[0]))])", file);
  }

  /** Clicks the native Thunderbird control `id` with trusted pointer events. */
  async click(id: string, clickCount = 1): Promise<void> {
    const box = await this.run<DOMRect, [string]>(
      "return document.getElementById(args[0]).getBoundingClientRect().toJSON()",
      id,
    );
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    const actions = this.thunderbird.driver.actions().move({ x, y, duration: 0 }).press().release();
    for (let click = 1; click < clickCount; click++) actions.pause(DOUBLE_CLICK_MS).press().release();
    await actions.perform();
  }

  getFields(): Promise<Fields> {
    return this.run(READ_FIELDS);
  }

  /** Starts a menu command, such as `cmd_sendNow`, `cmd_sendLater` or `cmd_undo`, and does not wait for completion. */
  async runCommand(name: string): Promise<void> {
    await this.run("window.setTimeout(() => window.goDoCommand(args[0]))", name);
  }

  /** Sends, and waits until the server has the mail and the window has closed. A mail with no subject prompts. */
  async send(): Promise<Delivery> {
    const { delivered } = this.thunderbird.smtp;
    const deliveredCount = delivered.length;
    await this.runCommand("cmd_sendNow");
    const delivery = await waitUntil(() => delivered[deliveredCount], "the mail to reach the server");
    await this.waitForClose();
    return delivery;
  }

  async save(as: "Draft" | "Template" = "Draft"): Promise<void> {
    await this.run(
      `const saved = new Promise((resolve) => window.addEventListener("aftersave", resolve, { once: true }));
      window.goDoCommand("cmd_saveAs" + args[0]);
      await saved;`,
      as,
    );
    await waitUntil(
      () => this.run("return !window.gSaveOperationInProgress && !window.gWindowLocked"),
      "the save to end",
    );
  }

  async isOpen(): Promise<boolean> {
    return (await this.thunderbird.driver.getAllWindowHandles()).includes(this.handle);
  }

  async waitForClose(): Promise<void> {
    await waitUntil(async () => !(await this.isOpen()), "the compose window to close");
  }

  /** Closes the window without saving. */
  async close(): Promise<void> {
    if (await this.isOpen()) await this.run("window.setTimeout(() => window.close())");
    await this.waitForClose();
  }

  async resize(width: number, height: number): Promise<void> {
    await this.thunderbird.session.select(this.handle);
    await this.thunderbird.driver.manage().window().setRect({ width, height });
  }

  saveScreenshot(file: string): Promise<void> {
    return this.thunderbird.saveScreenshot(file, this.handle);
  }
}
