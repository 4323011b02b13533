import fs from "node:fs";
import path from "node:path";
import type firefox from "selenium-webdriver/firefox.js";
import { removeProfile } from "./profile.ts";
import { getLogPath, type Script, Session } from "./session.ts";
import type { Smtp } from "./smtp.ts";
import { waitUntil } from "./wait-until.ts";

const ANSWER_DIALOG = `
  const dialog = [...Services.wm.getEnumerator(null)]
    .find((openWindow) => openWindow.location.href.endsWith("commonDialog.xhtml") && openWindow.document.readyState === "complete");
  const text = dialog?.document.getElementById("infoBody").textContent;
  if (text) dialog.setTimeout(() => dialog.document.querySelector("dialog").getButton(args[0]).doCommand());
  return text;`;

/** Headless Thunderbird on a temporary profile, with an SMTP server on loopback. */
export class Application {
  constructor(
    public session: Session,
    readonly profile: string,
    readonly smtp: Smtp,
  ) {}

  /** The WebDriver, in the chrome context. A restart replaces it. */
  get driver(): firefox.Driver {
    return this.session.driver;
  }

  /** Runs privileged code in the main window. */
  run<T, A extends unknown[]>(script: Script<T, A>, ...args: A): Promise<T> {
    return this.session.run(this.session.mainWindow, script, args);
  }

  /** Waits for a native Thunderbird prompt, presses `button`, and returns the prompt's text. */
  answerDialog(button: "accept" | "cancel" | "extra1" = "accept"): Promise<string> {
    return waitUntil(() => this.run<string, [string]>(ANSWER_DIALOG, button), "a dialog");
  }

  async setTheme(theme: "light" | "dark"): Promise<void> {
    await this.run(
      `const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
      Services.prefs.setIntPref("ui.systemUsesDarkTheme", args[0] === "dark" ? 1 : 0);
      await (await AddonManager.getAddonByID("thunderbird-compact-" + args[0] + "@mozilla.org")).enable();`,
      theme,
    );
  }

  async saveScreenshot(file: string, window = this.session.mainWindow): Promise<void> {
    await this.session.select(window);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, await this.driver.takeScreenshot(), "base64");
  }

  /** Returns the output of Thunderbird and of the add-on's console. */
  readLog(): string {
    return fs.readFileSync(getLogPath(this.profile), "utf8");
  }

  /** Shuts down gracefully and keeps the profile. */
  stop(): Promise<void> {
    return this.session.quit();
  }

  /** Sends SIGKILL. Keeps the profile. */
  kill(): Promise<void> {
    return this.session.kill();
  }

  /** Starts again after `stop` or `kill`. `args` go on the command line. */
  async start(args: string[] = [], environment: Record<string, string> = {}): Promise<void> {
    this.session = await Session.start(this.profile, args, environment);
  }

  async restart(args: string[] = []): Promise<void> {
    await this.stop();
    await this.start(args);
  }

  /** Kills Thunderbird, closes the SMTP server and removes the profile. */
  async quit(): Promise<void> {
    await this.kill();
    await this.smtp.close();
    removeProfile(this.profile);
  }
}
