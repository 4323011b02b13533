import { ComposeWindow } from "./compose-window.ts";

const windows = new Map<number, ComposeWindow>();

export function getComposeWindow(tabId: number): ComposeWindow {
  if (!windows.has(tabId)) windows.set(tabId, new ComposeWindow(tabId));
  return windows.get(tabId)!;
}

export async function disposeWindow(tabId: number): Promise<void> {
  const { memory } = getComposeWindow(tabId);
  windows.delete(tabId);
  await memory.clear();
}
