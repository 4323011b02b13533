import fs from "node:fs";
import type { Application } from "./application.ts";
import { type Script, serializeScript } from "./session.ts";
import { waitUntil } from "./wait-until.ts";
import { ADDON_ID, XPI } from "./xpi.ts";

/** Driver for an add-on in a running Thunderbird. The add-on needs no test hooks. */
export class Addon {
  constructor(
    private readonly thunderbird: Application,
    readonly id = ADDON_ID,
  ) {}

  private runWithExtension<T>(body: string, ...args: unknown[]): Promise<T> {
    const extension = `const extension = WebExtensionPolicy.getByID(${JSON.stringify(this.id)})?.extension;`;
    return this.thunderbird.run(extension + body, ...args);
  }

  /** Installs `xpi` permanently, so that it persists across restarts. */
  async install(xpi = XPI): Promise<void> {
    if (!fs.existsSync(xpi)) throw new Error(`${xpi} is missing. Run "npm run build" first.`);
    await this.thunderbird.driver.installAddon(xpi, false);
    await waitUntil(async () => (await this.getState()) === "running", "the add-on to start");
  }

  getState(): Promise<"starting" | "running" | "suspending" | "stopped" | null> {
    return this.runWithExtension("return extension?.backgroundState");
  }

  /** Returns the moz-extension: URL of `file`. */
  getUrl(file: string): Promise<string> {
    return this.runWithExtension("return extension.baseURI.resolve(args[0])", file);
  }

  /** Suspends the background as Thunderbird does after 30 idle seconds. The next event wakes it. */
  async suspend(): Promise<void> {
    await this.runWithExtension("await extension.terminateBackground({ disableResetIdleForTest: true })");
  }

  async wake(): Promise<void> {
    await waitUntil(async () => (await this.getState()) !== null, "the add-on to load");
    await this.runWithExtension("await extension.wakeupBackground()");
  }

  /** Runs `script` in the background page, with the add-on's `messenger` and `indexedDB`. Wakes it first. */
  async runInBackground<T, A extends unknown[]>(script: Script<T, A>, ...args: A): Promise<T> {
    await this.wake();
    return this.runInPage("_generated_background_page.html", script, ...args);
  }

  /** Runs `script` in an open page of the add-on, such as `options.html`. */
  async runInPage<T, A extends unknown[]>(file: string, script: Script<T, A>, ...args: A): Promise<T> {
    const findPageScript = `const page = [...extension.views].find((view) => view.uri.filePath === "/" + args[0])
      ?.browsingContext?.currentWindowGlobal;`;
    await waitUntil(() => this.runWithExtension(`${findPageScript} return Boolean(page)`, file), `${file} to be open`);
    const executeScript = `return page.getActor("MarionetteCommands").executeScript(args[1], args[2], { timeout: 600000 })`;
    return this.runWithExtension(findPageScript + executeScript, file, serializeScript(script), args);
  }
}
