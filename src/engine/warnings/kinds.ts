// The rule ids, for code that must not bundle the rules. They are derived from the locale keys of the rules' names.
import messages from "./locales/en.json" with { type: "json" };

const NAME_KEY_PATTERN = /^warningKind(.)/;

type ToKind<Key> = Key extends `warningKind${infer Name}` ? Uncapitalize<Name> : never;

/** The id of a rule. */
export type WarningKind = ToKind<keyof typeof messages>;

export type NameKey<Kind extends WarningKind> = `warningKind${Capitalize<Kind>}`;

function toKind(nameKey: string): string {
  return nameKey.replace(NAME_KEY_PATTERN, (_, initial: string) => initial.toLowerCase());
}

/** Maps each rule id to the locale key of the rule's name, in the order of en.json. */
export const WARNING_KINDS = Object.fromEntries(
  Object.keys(messages)
    .filter((key) => NAME_KEY_PATTERN.test(key))
    .map((key) => [toKind(key), key]),
) as Record<WarningKind, string>;
