/** Returns the localized message `key`, with `substitutions` for `$1`, `$2` and so on. */
export function t(key: string, ...substitutions: (string | number)[]): string {
  return messenger.i18n.getMessage(key, substitutions.map(String));
}
