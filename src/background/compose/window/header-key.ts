type Details = messenger.compose.ComposeDetails;

/** Returns a string that is equal for two windows if the header fields that affect advice are. It parses no address. */
export function getHeaderKey({ type, from, to, cc, bcc, subject, selectedEncryptionTechnology }: Details): string {
  return JSON.stringify([type, from, to, cc, bcc, subject, selectedEncryptionTechnology?.encryptBody]);
}
