// Shortcuts are in the format of `commands.getAll`, such as `Ctrl+Shift+F1`.

/** On macOS, "Ctrl" stands for the Command key, and "MacCtrl" for Control. */
const MAC_SYMBOLS: Record<string, string> = { Command: "⌘", Ctrl: "⌘", MacCtrl: "⌃", Alt: "⌥", Shift: "⇧" };

const isMac = (): boolean => navigator.platform.startsWith("Mac");

/** Formats `shortcut` in the platform's menu notation. */
export function formatShortcut(shortcut: string): string {
  return isMac() ? shortcut.replace(/(\w+)\+/g, (_, modifier) => MAC_SYMBOLS[modifier] ?? modifier) : shortcut;
}

/** Converts `shortcut` to the `aria-keyshortcuts` syntax. */
export function toAriaShortcut(shortcut: string): string | undefined {
  const withMeta = isMac() ? shortcut.replace(/\b(?:Ctrl|Command)\b/, "Meta") : shortcut;
  return withMeta.replace(/(?:Mac)?Ctrl/, "Control") || undefined;
}

/** Returns the modifiers common to all `shortcuts`, such as `Ctrl+Shift+`. The bar shows them once, to save space. */
export function getSharedModifiers(shortcuts: string[]): string {
  const modifiers = new Set(shortcuts.filter(Boolean).map((shortcut) => shortcut.replace(/\w+$/, "")));
  return modifiers.size === 1 ? [...modifiers][0]! : "";
}
