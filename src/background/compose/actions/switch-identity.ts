// When the identity changes, Thunderbird deletes the signature's element, with any text that was typed below the
// signature. The script detaches that element from Thunderbird's marker first, and afterwards deletes only the part that
// equals the identity's signature. No API gives a signature that is kept in a file, so it is read from the editor, by
// switching back once.
import { type SignatureOutcome, scriptChannel } from "../../../messages/compose.ts";
import type { WindowAccess } from "../window/compose-window.ts";

/** An identity that requires encryption switches it on whenever it is selected. */
export async function disableEncryption({ read, setDetails }: WindowAccess): Promise<void> {
  const technology = (await read()).details.selectedEncryptionTechnology;
  if (!technology?.encryptBody) return;
  const subject = technology.name === "OpenPGP" && { encryptSubject: false };
  await setDetails({ selectedEncryptionTechnology: { ...technology, encryptBody: false, ...subject } });
}

export async function switchIdentity(access: WindowAccess, identityId: string): Promise<SignatureOutcome> {
  const { tabId, read, setDetails } = access;
  const { details } = await read();
  if (details.identityId === identityId) return "unchanged";
  const hasSignature = await scriptChannel.callTab(tabId, "protectSignature");
  await setDetails({ identityId });
  if (hasSignature) {
    const { isEncrypted } = (await read()).header;
    await setDetails({ identityId: details.identityId });
    await scriptChannel.callTab(tabId, "captureSignature");
    if (!isEncrypted) await disableEncryption(access);
    await setDetails({ identityId });
  }
  return scriptChannel.callTab(tabId, "removeOldSignature");
}
