// Evaluates the ranker on the user's own mail. The background reads the messages and a worker replays them, so neither
// the page nor the suggestions are blocked. Closing the page aborts both.
import { t } from "../../i18n.ts";
import { TRIAL_PORT_NAME, type TrialPortMessage } from "../../messages/options.ts";
import { getById, setText } from "../dom.ts";
import { showError, showStatusText } from "../feedback.ts";
import { formatCount } from "../format.ts";
import { createWarnedMessageList } from "../warnings/warned-messages.ts";
import { createChart } from "./chart.ts";
import type { Comparison } from "./compare.ts";
import type { TrialUpdate } from "./trial.worker.ts";

/** Below MIN_TESTED_COUNT recipients, no hit rates are shown. Below MIN_RELIABLE_COUNT, they are labelled as rough. */
const MIN_TESTED_COUNT = 10;
const MIN_RELIABLE_COUNT = 100;

function renderResult(statusElement: HTMLElement, comparison: Comparison): void {
  const { testedCount, addressee, thunderbird } = comparison;
  if (testedCount < MIN_TESTED_COUNT) {
    showStatusText(statusElement, t("optionsTrialTooFew"));
    if (comparison.checkedCount >= MIN_TESTED_COUNT)
      getById("trial-chart").replaceChildren(...createWarnedMessageList(comparison));
    return;
  }
  const counts = [1, addressee.afterTwoLetters, thunderbird.afterTwoLetters].map((fraction) =>
    formatCount(Math.round(fraction * testedCount)),
  );
  const summary = t("optionsTrialResult", ...counts);
  showStatusText(statusElement, testedCount < MIN_RELIABLE_COUNT ? `${summary} ${t("optionsTrialRough")}` : summary);
  getById("trial-chart").replaceChildren(...createChart(comparison), ...createWarnedMessageList(comparison));
}

function runTrial(): void {
  const button = getById("trial");
  const statusElement = getById("trial-outcome");
  const progress = getById<HTMLProgressElement>("trial-progress");
  const worker = new Worker("trial.worker.js");
  const port = messenger.runtime.connect({ name: TRIAL_PORT_NAME });
  let readCount = 0;

  function stopTrial(): void {
    worker.terminate();
    port.disconnect();
    progress.hidden = true;
    setText(getById("trial-read"), "");
    setText(button, t("optionsTrialStart"));
    button.onclick = runTrial;
  }

  function failTrial(cause: string): void {
    stopTrial();
    showError(statusElement, cause);
  }

  port.onDisconnect.addListener(() => failTrial(t("optionsTrialInterrupted")));
  port.onMessage.addListener((received) => {
    const message = received as TrialPortMessage;
    if (message.type === "failed") return failTrial(message.cause);
    worker.postMessage(message);
    if (message.type === "end") return port.disconnect();
    readCount += message.messages.length;
    setText(getById("trial-read"), t("optionsFolderMessages", formatCount(readCount)));
  });
  worker.onerror = (event) => failTrial(event.message ?? t("optionsTrialInterrupted"));
  worker.onmessage = ({ data }: MessageEvent<TrialUpdate>) => {
    if (data.type === "progress") {
      progress.value = data.percent / 100;
      showStatusText(statusElement, t("optionsTrialReplaying"));
    } else {
      stopTrial();
      renderResult(statusElement, data.comparison);
    }
  };

  getById("trial-chart").replaceChildren();
  progress.removeAttribute("value");
  progress.hidden = false;
  showStatusText(statusElement, t("optionsTrialReading"));
  setText(button, t("optionsCancel"));
  button.onclick = () => {
    stopTrial();
    showStatusText(statusElement, t("optionsTrialCancelled"));
  };
}

export function showTrial(): void {
  getById("trial").onclick = runTrial;
}
