import fs from "node:fs";
import path from "node:path";
import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { getLaunchEnvironment } from "./profile.ts";
import { findGeckodriver, findThunderbird } from "./programs.ts";
import { waitUntil } from "./wait-until.ts";

/** A function, which is serialized and so has no closure, or the body of an async function of `args`. */
export type Script<T, A extends unknown[]> = string | ((...args: A) => T | Promise<T>);

/** The body of a WebDriver script that runs `script`. tsx wraps named functions in `__name`. */
export function serializeScript(script: Script<unknown, never>): string {
  const callable = typeof script === "string" ? `async (...args) => {${script}\n}` : script;
  return `const __name = (named) => named; return (${callable})(...arguments);`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** One Thunderbird process under WebDriver. */
export class Session {
  private currentWindow: string;

  private constructor(
    readonly driver: firefox.Driver,
    readonly mainWindow: string,
    readonly pid: number,
    readonly version: number,
  ) {
    this.currentWindow = mainWindow;
  }

  /** Thunderbird's output, including the add-on's console, is appended to `getLogPath(profile)`. */
  static async start(profile: string, args: string[], environment = {}): Promise<Session> {
    const options = new firefox.Options().setBinary(findThunderbird());
    options.addArguments("--profile", profile, ...(process.env.HEADED ? [] : ["--headless"]), ...args);
    options.set("unhandledPromptBehavior", "ignore");
    options.set("timeouts", { script: 600_000 });
    const log = fs.openSync(getLogPath(profile), "a");
    const service = new firefox.ServiceBuilder(findGeckodriver())
      .setHostname("127.0.0.1")
      .addArguments("--allow-system-access")
      .setStdio(["ignore", log, log])
      // Two processes that share a temporary directory can pick the same file name for their outgoing mail.
      .setEnvironment({ ...getLaunchEnvironment(), ...environment, HOME: profile, TMPDIR: profile });
    const builder = new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service);
    const driver = (await Promise.resolve(builder.build()).finally(() => fs.closeSync(log))) as firefox.Driver;
    await driver.setContext(firefox.Context.CHROME);
    const capabilities = await driver.getCapabilities();
    const version = Number.parseInt(capabilities.getBrowserVersion() ?? "", 10);
    return new Session(driver, await driver.getWindowHandle(), capabilities.get("moz:processID"), version);
  }

  /** Switches the driver to `window`. Does not change the keyboard focus. */
  async select(window: string): Promise<void> {
    if (window === this.currentWindow && window === (await this.driver.getWindowHandle().catch(() => ""))) return;
    await this.driver.switchTo().window(window);
    this.currentWindow = window;
  }

  async run<T, A extends unknown[]>(window: string, script: Script<T, A>, args: A): Promise<T> {
    await this.select(window);
    return this.driver.executeScript(serializeScript(script), ...args);
  }

  async quit(): Promise<void> {
    await this.driver.quit().catch(() => {});
    await waitUntil(() => !isRunning(this.pid), "Thunderbird to exit");
  }

  async kill(): Promise<void> {
    if (isRunning(this.pid)) process.kill(this.pid, "SIGKILL");
    await this.quit();
  }
}

export const getLogPath = (profile: string): string => path.join(profile, "thunderbird.log");
