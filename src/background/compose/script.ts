import editorCss from "../../compose/editor/editor.css";
import { getComposeTabIds } from "./window/tab-ids.ts";

const SCRIPT = { id: "bar", js: ["compose.js"] };

/** Registers the compose script for new windows, and injects it into open ones, as after a `mailto:` launch. */
export async function registerScript(): Promise<void> {
  // The manifest's compose_scripts would do this, but not on Thunderbird 140.
  if ((await messenger.scripting.compose.getRegisteredScripts()).length > 0) return;
  await messenger.scripting.compose.registerScripts([SCRIPT]);
  await Promise.allSettled((await getComposeTabIds()).map(injectScript));
}

/** The bar is hidden without this style sheet. Inserting it twice has no further effect. */
export function insertEditorCss(tabId: number): Promise<void> {
  return messenger.scripting.insertCSS({ target: { tabId }, css: editorCss });
}

async function injectScript(tabId: number): Promise<void> {
  // This call has no side effects, and resolves only once the editor is ready.
  await messenger.compose.listAttachments(tabId);
  await messenger.scripting.executeScript({ target: { tabId }, files: SCRIPT.js });
}
