import { t } from "../../i18n.ts";
import type { IndexStatus, SkippedItem } from "../../messages/index-status.ts";
import { optionsRequestChannel } from "../../messages/options.ts";
import { onPreferencesChanged } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { createListRenderer, getById, type Row, setText } from "../dom.ts";
import { runUserAction } from "../feedback.ts";
import { formatCount, formatDate, formatDuration, joinParts } from "../format.ts";
import { renderOnIndexChange } from "../refresh.ts";
import { createFolderListRenderer } from "./folders.ts";

function getStateText({ progress, erased, sent, problem }: IndexStatus): string {
  if (progress) return progress.reindexing ? t("optionsStateReindexing") : t("optionsStateIndexing");
  if (erased) return t("optionsStateErased");
  if (problem) return "";
  return sent > 0 ? t("optionsStateCurrent") : t("optionsStateEmpty");
}

function renderProgress(progress: IndexStatus["progress"]): void {
  getById("reading").classList.toggle("idle", !progress);
  const { done = 0, total = 0, secondsLeft } = progress ?? {};
  const bar = getById<HTMLProgressElement>("progress");
  // A progress element without a value is animated, so it keeps a value while indexing is idle.
  if (progress && total === 0) bar.removeAttribute("value");
  else bar.value = done / (total || 1);
  const text = joinParts(
    total > 0 && t("optionsProgress", formatCount(done), formatCount(total)),
    secondsLeft !== undefined && t("optionsTimeLeft", formatDuration(secondsLeft)),
  );
  setText(getById("progress-text"), text);
}

function createSkippedRow({ folder, subject, date, cause }: SkippedItem): Row<SkippedItem> {
  const locationLabel = createElement(
    "span",
    { class: "hint" },
    joinParts(subject && folder, date > 0 && formatDate(date)),
  );
  const causeLabel = createElement("div", { class: "hint" }, cause);
  return {
    node: createElement(
      "li",
      {},
      createElement("div", {}, createElement("bdi", {}, subject || folder), " ", locationLabel, causeLabel),
    ),
  };
}

/** Renders the message counts, the indexing progress, the folders and the skipped messages. */
export function showStatus(): void {
  const statusElement = getById("mail-outcome");
  const button = getById("reindex");
  const startReindex = (accountId?: string) =>
    runUserAction(statusElement, () => optionsRequestChannel.call("reindex", accountId).then(scheduleRefresh));
  const renderFolders = createFolderListRenderer(statusElement, startReindex);
  const renderSkipped = createListRenderer(
    getById("skipped-list"),
    (skipped: SkippedItem) => JSON.stringify(skipped),
    createSkippedRow,
  );

  const scheduleRefresh: () => void = renderOnIndexChange(async () => {
    const status = await optionsRequestChannel.call("status");
    setText(getById("problem"), status.problem ?? "");
    setText(getById("count-sent"), formatCount(status.sent));
    setText(getById("count-received"), formatCount(status.received));
    setText(getById("state"), getStateText(status));
    renderProgress(status.progress);

    // Re-index and Cancel share one button, so that it keeps the focus.
    const reindexing = status.progress?.reindexing;
    setText(button, reindexing ? t("optionsReindexCancel") : t("optionsReindexAll"));
    button.onclick = () =>
      reindexing ? runUserAction(statusElement, () => optionsRequestChannel.call("cancelReindex")) : startReindex();

    getById("skipped").hidden = status.skippedCount === 0;
    setText(getById("skipped-title"), t("optionsSkippedTitle", formatCount(status.skippedCount)));
    renderSkipped(status.skipped);
    await renderFolders(status);
  });
  onPreferencesChanged(scheduleRefresh);
}
