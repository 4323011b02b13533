// The parts of "mailbox+tag@domain". The last "@" is the separator, because a quoted local part can contain one.

/** Returns the text before the last "@", or all of `address` if it has none. */
export function getLocalPart(address: string): string {
  const separatorIndex = address.lastIndexOf("@");
  return separatorIndex < 0 ? address : address.slice(0, separatorIndex);
}

/** Returns the text after the last "@", or all of `address` if it has none, so a bare domain is accepted too. */
export function getDomain(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

/** Splits the local part at its first "+" (RFC 5233). `tag` is empty if there is none. */
export function splitLocalPart(address: string): { mailbox: string; tag: string } {
  const localPart = getLocalPart(address);
  const plusIndex = localPart.indexOf("+");
  if (plusIndex < 0) return { mailbox: localPart, tag: "" };
  return { mailbox: localPart.slice(0, plusIndex), tag: localPart.slice(plusIndex + 1) };
}

/** Whether `address` is at `domain` or at one of its subdomains. */
export function isAtDomain(address: string, domain: string): boolean {
  return `.${getDomain(address)}`.endsWith(`.${domain}`);
}
