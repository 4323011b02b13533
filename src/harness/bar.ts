import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { REACTION_TIME_MS } from "../compose/view/chips/render-history.ts";
import type { ComposeWindow } from "./compose-window.ts";
import { waitUntil } from "./wait-until.ts";

export interface Chip {
  name: string;
  address: string;
  /** As shown, such as `To`. */
  field: string;
  neverWritten: boolean;
}

/** Returns the shortcut keys for `target`: a chip position from 1 to 3, or the bar. */
export function getShortcutKeys(target: number | "bar"): string[] {
  return [Key.CONTROL, Key.SHIFT, [Key.F1, Key.F2, Key.F3, Key.F4][target === "bar" ? 3 : target - 1]!];
}

/** Script text that defines `editor`, and `root`: the bar's closed shadow root, which privileged code can access. */
export const FIND_BAR = `
  const editor = document.getElementById("messageEditor");
  const root = editor.contentDocument.querySelector("html > body ~ body")?.openOrClosedShadowRoot;
  const findVisible = (selector) => [...(root?.querySelectorAll(selector) ?? [])].filter((element) => element.checkVisibility());`;

const FIND_STATUS = `${FIND_BAR}
  const status = root.querySelector("[role=status]");`;

const READ_CHIPS = `${FIND_BAR}
  return findVisible(args[0]).map((chip) => ({
    name: chip.querySelector(".name").textContent,
    address: chip.querySelector(".address").textContent,
    field: chip.querySelector(".field").textContent,
    neverWritten: chip.querySelector(".new") !== null,
  }));`;

const READ_BOX = `${FIND_BAR}
  const box = findVisible(args[0]).find((element) => element.textContent.includes(args[1]))?.getBoundingClientRect();
  const frame = editor.getBoundingClientRect();
  return box && { x: frame.x + box.x, y: frame.y + box.y, width: box.width, height: box.height };`;

/** Page object for the add-on's bar in a compose window. Uses trusted pointer and key events. */
export class Bar {
  constructor(readonly window: ComposeWindow) {}

  /** Returns the chips in display order. Pass `.rest .person` for the overflow, `[role=option]` for mentions. */
  getChips(selector = ".best .person:not([data-spent])"): Promise<Chip[]> {
    return this.window.run(READ_CHIPS, selector);
  }

  async getAddresses(selector?: string): Promise<string[]> {
    return (await this.getChips(selector)).map(({ address }) => address);
  }

  waitForChip(address: string): Promise<Chip> {
    return waitUntil(
      async () => (await this.getChips()).find((chip) => chip.address === address),
      `a chip for ${address}`,
    );
  }

  async waitForFirst(address: string): Promise<void> {
    await waitUntil(async () => (await this.getAddresses())[0] === address, `${address} to be the first chip`);
  }

  /** Presses a chip's shortcut, once its position has been stable for twice `REACTION_MS`. */
  async accept(address: string): Promise<void> {
    const getStablePosition = async () => {
      const index = (await this.getAddresses()).indexOf(address);
      await sleep(2 * REACTION_TIME_MS);
      return index === (await this.getAddresses()).indexOf(address) && index + 1;
    };
    const position = await waitUntil(getStablePosition, `a chip for ${address}`);
    await this.window.run(`${FIND_STATUS} status.replaceChildren()`);
    await this.window.press(...getShortcutKeys(position));
    // Thunderbird's own completion of typed letters is a pill before the action has ended. The announcement comes after.
    await waitUntil(() => this.window.run(`${FIND_STATUS} return status.textContent`), "the action to be announced");
    await waitUntil(async () => {
      const { to, cc, bcc } = await this.window.getFields();
      return [...to, ...cc, ...bcc].some((pill) => pill.toLowerCase().includes(address));
    }, `${address} to be added`);
  }

  /** Returns the text of each visible element that matches `selector`. */
  getTexts(selector: string): Promise<string[]> {
    return this.window.run(`${FIND_BAR} return findVisible(args[0]).map((element) => element.textContent)`, selector);
  }

  waitForText(selector: string): Promise<string> {
    return waitUntil(async () => (await this.getTexts(selector))[0], selector);
  }

  /** Waits for a visible element that matches `selector` and contains `text`. Returns window coordinates. */
  waitForBox(selector: string, text = ""): Promise<{ x: number; y: number; width: number; height: number }> {
    return waitUntil(() => this.window.run<DOMRect, [string, string]>(READ_BOX, selector, text), `${selector} ${text}`);
  }

  async hover(selector: string, text = ""): Promise<void> {
    const { x, y, width, height } = await this.waitForBox(selector, text);
    await this.movePointer(x + width / 2 - 1, y + height / 2);
    await this.movePointer(x + width / 2, y + height / 2);
  }

  async click(selector: string, text = ""): Promise<void> {
    await this.hover(selector, text);
    await this.window.thunderbird.driver.actions().press().release().perform();
  }

  /** Moves the pointer to the top left corner of the editor. */
  async leave(): Promise<void> {
    const { x, y } = await this.window.run<DOMRect, []>(`${FIND_BAR} return editor.getBoundingClientRect().toJSON()`);
    await this.movePointer(x + 4, y + 4);
  }

  private async movePointer(x: number, y: number): Promise<void> {
    const actions = this.window.thunderbird.driver.actions();
    await actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 }).perform();
  }
}
