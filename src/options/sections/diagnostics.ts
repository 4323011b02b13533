import pTimeout from "p-timeout";
import { t } from "../../i18n.ts";
import { optionsRequestChannel } from "../../messages/options.ts";
import { readLocalCompletion } from "../../store/local-completion.ts";
import { readManagedPolicy } from "../../store/managed-policy.ts";
import { readPreferences } from "../../store/preferences.ts";
import { type DiagnosticsInput, formatDiagnostics } from "../diagnostics.ts";
import { getById, setText } from "../dom.ts";
import { runUserAction, UserFacingError } from "../feedback.ts";

/** Without the `clipboardWrite` permission, a page may write only within five seconds of the click. */
const READ_TIMEOUT_MS = 3000;

/** Resolves to undefined on an error or a timeout, because a broken add-on must still produce a report. */
function readOptional<T>(promise: Promise<T>): Promise<T | undefined> {
  return pTimeout(promise, { milliseconds: READ_TIMEOUT_MS }).catch(() => undefined);
}

async function collectDiagnostics(): Promise<DiagnosticsInput> {
  const [browser, { os, arch }, status, preferences, localCompletion, policy] = await Promise.all([
    messenger.runtime.getBrowserInfo(),
    messenger.runtime.getPlatformInfo(),
    readOptional(optionsRequestChannel.call("status")),
    readOptional(readPreferences()),
    readOptional(readLocalCompletion()),
    readManagedPolicy(),
  ]);
  const versions = {
    addon: messenger.runtime.getManifest().version,
    thunderbird: browser.version,
    platform: `${os} ${arch}`,
    language: messenger.i18n.getUILanguage(),
  };
  return { versions, status, preferences, localCompletion, policy };
}

async function copyDiagnostics(): Promise<string> {
  const report = formatDiagnostics(await collectDiagnostics());
  const output = getById("diagnostics");
  setText(output, report);
  output.hidden = false;
  await navigator.clipboard.writeText(report).catch(() => {
    // In Thunderbird 140, Enter on a button is no user activation, although Space and a click are.
    getSelection()?.selectAllChildren(output);
    throw new UserFacingError(t("optionsDiagnosticsNotCopied"));
  });
  return t("optionsDiagnosticsCopied");
}

/** Binds the button that copies the diagnostics. The page also shows them, so that the user sees what is shared. */
export function showDiagnostics(): void {
  getById("copy-diagnostics").onclick = () => runUserAction(getById("diagnostics-outcome"), copyDiagnostics);
}
