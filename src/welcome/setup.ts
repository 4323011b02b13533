// Ranked autocomplete depends on two switches: the add-on's preference, and Thunderbird's "Local Address Books".
import { t } from "../i18n.ts";
import { type CompletionCheckResult, welcomeRequestChannel } from "../messages/options.ts";
import { getById, setText } from "../options/dom.ts";
import { runUserAction, showStatusText } from "../options/feedback.ts";
import { type LocalCompletion, readLocalCompletion } from "../store/local-completion.ts";
import { onPreferencesChanged, readPreferences, updatePreferences } from "../store/preferences.ts";

interface SetupState {
  messageKey: string;
  level: "idle" | "pending" | "success" | "error";
}

const RANKED_STATES: Record<LocalCompletion, SetupState> = {
  unknown: { messageKey: "welcomeStateUnchecked", level: "pending" },
  on: { messageKey: "welcomeStateBoth", level: "error" },
  off: { messageKey: "welcomeStateRanked", level: "success" },
};
const UNRANKED_STATES: Record<LocalCompletion, SetupState> = {
  unknown: { messageKey: "welcomeStateDefault", level: "idle" },
  on: { messageKey: "welcomeStateBuiltIn", level: "idle" },
  off: { messageKey: "welcomeStateNeither", level: "error" },
};
const RESULT_MESSAGE_KEYS: Record<CompletionCheckResult, string> = {
  on: "welcomeCheckOn",
  off: "welcomeCheckOff",
  inconclusive: "welcomeCheckInconclusive",
  "no-card": "welcomeCheckNoCard",
};

async function renderState(): Promise<void> {
  const [{ rankedAutocomplete }, localCompletion] = await Promise.all([readPreferences(), readLocalCompletion()]);
  const { messageKey, level } = (rankedAutocomplete ? RANKED_STATES : UNRANKED_STATES)[localCompletion];
  getById<HTMLInputElement>("rankedAutocomplete").checked = rankedAutocomplete;
  getById("setup-state").dataset.level = level;
  setText(getById("setup-state"), t(messageKey));
}

function toggleCheckButtons(isRunning: boolean): void {
  // The focus leaves the buttons, so that an Enter typed after the compose window has closed starts no new check.
  getById("check-outcome").focus();
  getById("check").hidden = isRunning;
  getById("check-done").hidden = !isRunning;
}

/** Returns the localized result. */
async function runCheck(): Promise<string> {
  showStatusText(getById("check-outcome"), t("welcomeCheckRunning"));
  toggleCheckButtons(true);
  const result = await welcomeRequestChannel.call("runCompletionCheck").finally(() => toggleCheckButtons(false));
  await renderState();
  return t(RESULT_MESSAGE_KEYS[result]);
}

/** Binds the setup steps, and renders the combined state of both switches. */
export function showSetup(): void {
  const statusElement = getById("check-outcome");
  const checkbox = getById<HTMLInputElement>("rankedAutocomplete");
  checkbox.onchange = () => {
    const rankedAutocomplete = checkbox.checked;
    void runUserAction(statusElement, () => updatePreferences(() => ({ rankedAutocomplete })).finally(renderState));
  };
  getById("check").onclick = () => runUserAction(statusElement, runCheck);
  getById("check-done").onclick = () => welcomeRequestChannel.call("finishCompletionCheck");
  onPreferencesChanged(renderState);
  void runUserAction(statusElement, renderState);
}
