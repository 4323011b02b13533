// Measurements that run inside a compose window, which excludes WebDriver's latency.
import { FIND_BAR } from "../../../harness/bar.ts";
import { ComposeWindow } from "../../../harness/compose-window.ts";
import type { Thunderbird } from "../../../harness/launch.ts";

const CHIP_SELECTOR = ".best .person .address";

/** Script source that defines the functions which the probes share. */
const SCRIPT_HELPERS = `
  const getVisibleText = ({ document }, selector) => { ${FIND_BAR} return findVisible(selector).map((node) => node.textContent).join(); };
  const timeUntil = async (view, condition) => {
    const start = performance.now();
    do {
      await new Promise((resolve) => view.requestAnimationFrame(resolve));
      if (performance.now() - start > 30000) throw new Error("Timed out waiting for " + condition);
    } while (!condition());
    return performance.now() - start;
  };
  const findProviderBook = () => window.MailServices.ab.directories.find((directory) => directory.URI.startsWith("searchaddr:"));
  const timeSearch = async (prefix) => {
    let rowCount = 0;
    const start = performance.now();
    await new Promise((resolve) => findProviderBook().search(null, prefix, { onSearchFoundCard() { rowCount++; }, onSearchFinished: resolve }));
    if (rowCount === 0) throw new Error("The add-on returned no rows for prefix " + prefix);
    return performance.now() - start;
  };
  const setBody = (text) => {
    const editor = window.GetCurrentEditor();
    editor.selection.selectAllChildren(editor.document.body);
    editor.insertText(text);
  };`;

/** Replaces the text in one edit, as a paste does. */
export function setBody(window: ComposeWindow, text: string): Promise<void> {
  return window.run(`${SCRIPT_HELPERS} setBody(args[0])`, text);
}

/**
 * For each text, returns the time in ms from the edit until the chips change. Consecutive texts must rank differently.
 */
export function timeRefreshes(window: ComposeWindow, texts: string[]): Promise<number[]> {
  return window.run(
    `${SCRIPT_HELPERS}
    const times = [];
    for (const text of args[0]) {
      const before = getVisibleText(window, args[1]);
      setBody(text);
      times.push(await timeUntil(window, () => getVisibleText(window, args[1]) !== before));
    }
    return times;`,
    texts,
    CHIP_SELECTOR,
  );
}

/** Counts the chip changes while `texts` are typed at one character per 20 ms. */
export function countRefreshesWhileTyping(window: ComposeWindow, texts: string[]): Promise<number> {
  return window.run(
    `${SCRIPT_HELPERS}
    let [changes, last] = [0, getVisibleText(window, args[1])];
    for (const text of args[0]) {
      setBody("");
      for (const character of text) {
        window.GetCurrentEditor().insertText(character);
        await new Promise((resolve) => window.setTimeout(resolve, 20));
        if (last !== (last = getVisibleText(window, args[1]))) changes++;
      }
    }
    return changes;`,
    texts,
    CHIP_SELECTOR,
  );
}

/** For each name prefix, returns the time in ms from typing it after `@` until the mention list is rendered. */
export function timeMentions(window: ComposeWindow, prefixes: string[]): Promise<number[]> {
  return window.run(
    `${SCRIPT_HELPERS}
    const times = [];
    for (const prefix of args[0]) {
      setBody("Please ask");
      await timeUntil(window, () => !getVisibleText(window, "[role=option]"));
      window.GetCurrentEditor().insertText(" @" + prefix);
      times.push(await timeUntil(window, () => getVisibleText(window, "[role=option]")));
    }
    return times;`,
    prefixes,
  );
}

/** For each name prefix, returns the time in ms from the autocomplete search request until the chips change. */
export function timeAutocomplete(window: ComposeWindow, prefixes: string[]): Promise<number[]> {
  return window.run(
    `${SCRIPT_HELPERS}
    const book = findProviderBook();
    const times = [];
    for (const prefix of args[0]) {
      const before = getVisibleText(window, args[1]);
      const answered = new Promise((resolve) => book.search(null, prefix, { onSearchFoundCard() {}, onSearchFinished: resolve }));
      times.push(await timeUntil(window, () => getVisibleText(window, args[1]) !== before));
      await answered;
    }
    return times;`,
    prefixes,
    CHIP_SELECTOR,
  );
}

/** Opens a compose window, and returns the result of the script `body`, which starts at `composeEditorReady`. */
async function runInNewWindow(thunderbird: Thunderbird, body: string, argument: string): Promise<number> {
  const existingHandles = await thunderbird.driver.getAllWindowHandles();
  const durationMs = await thunderbird.run<number, [string]>(
    `${SCRIPT_HELPERS}
    const getComposeWindow = () => Services.wm.getMostRecentWindow("msgcompose");
    window.MsgNewMessage(null);
    while (!getComposeWindow()?.composeEditorReady) await new Promise((resolve) => window.setTimeout(resolve));
    ${body}`,
    argument,
  );
  await (await ComposeWindow.waitForNew(thunderbird, existingHandles)).close();
  return durationMs;
}

/** Returns the time in ms from the editor of a new window being ready until the chips are rendered. */
export function timeFirstChips(thunderbird: Thunderbird): Promise<number> {
  const body = "return timeUntil(getComposeWindow(), () => getVisibleText(getComposeWindow(), args[0]));";
  return runInNewWindow(thunderbird, body, CHIP_SELECTOR);
}

/** Like `timeProviderRows`, for a search that starts when the editor of a new window is ready. */
export function timeFirstRows(thunderbird: Thunderbird, prefix: string): Promise<number> {
  return runInNewWindow(thunderbird, "return timeSearch(args[0]);", prefix);
}

/** Triggers Send, and returns the time in ms that Thunderbird waits for add-ons. The send is always cancelled. */
export function timeSendCheck(window: ComposeWindow): Promise<number> {
  return window.run(`
    const { promise, resolve } = Promise.withResolvers();
    window.addEventListener("beforesend", ({ detail }) => {
      const [start, cancel] = [performance.now(), detail.reject];
      detail.resolve = detail.reject = () => {
        resolve(performance.now() - start);
        cancel();
      };
    }, { capture: true, once: true });
    window.goDoCommand("cmd_sendNow");
    return promise;`);
}

/** Returns the time in ms that the add-on's address book takes to return all its rows for `prefix`. */
export function timeProviderRows(window: ComposeWindow, prefix: string): Promise<number> {
  return window.run(`${SCRIPT_HELPERS} return timeSearch(args[0]);`, prefix);
}

/** Appends `text` in one edit, and returns the time in ms until the warnings change. */
export function timeWarning(window: ComposeWindow, text: string): Promise<number> {
  return window.run(
    `${SCRIPT_HELPERS}
    const before = getVisibleText(window, ".warning");
    window.GetCurrentEditor().insertText(args[0]);
    return timeUntil(window, () => getVisibleText(window, ".warning") !== before);`,
    text,
  );
}
