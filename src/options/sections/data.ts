import { t } from "../../i18n.ts";
import { optionsRequestChannel } from "../../messages/options.ts";
import { readPreferences, updatePreferences } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { mergeBackup, readBackup, serializeBackup } from "../backup.ts";
import { getById } from "../dom.ts";
import { requestConfirmation, runUserAction, UserFacingError } from "../feedback.ts";
import { formatCount } from "../format.ts";

/** A blob link needs no `downloads` permission. The URL is never revoked, because the save dialog may stay open. */
async function exportSettings(): Promise<void> {
  const file = new Blob([serializeBackup(await readPreferences())], { type: "application/json" });
  createElement("a", { href: URL.createObjectURL(file), download: "addressee-settings.json" }).click();
}

async function importSettings(file: File): Promise<string> {
  const backup = await readBackup(file).catch((error: Error) => {
    throw new UserFacingError(t("optionsImportRefused", error.message));
  });
  await updatePreferences((current) => mergeBackup(current, backup, Date.now()));
  const counts = [backup.blocked, backup.blockedDomains, backup.forgotten].map(({ length }) => formatCount(length));
  return t("optionsImported", ...counts);
}

async function confirmAndErase(): Promise<string> {
  if (!(await requestConfirmation(t("optionsEraseQuestion"), t("optionsEraseText"), t("optionsEraseConfirm"))))
    return "";
  await optionsRequestChannel.call("erase");
  return t("optionsErased");
}

/** Binds the export, import and erase buttons. */
export function showDataActions(): void {
  const statusElement = getById("data-outcome");
  const fileInput = getById<HTMLInputElement>("import-file");
  getById("export").onclick = () => runUserAction(statusElement, exportSettings);
  getById("import").onclick = () => fileInput.click();
  getById("erase").onclick = () => runUserAction(statusElement, confirmAndErase);
  fileInput.onchange = () => {
    const file = fileInput.files?.[0];
    // Otherwise selecting the same file again fires no change event.
    fileInput.value = "";
    if (file) void runUserAction(statusElement, () => importSettings(file));
  };
}
