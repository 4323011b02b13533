import { countBy } from "es-toolkit";
import { t } from "../../i18n.ts";
import { sanitizeText } from "../../mail/address.ts";
import type { FaultCode, FolderStatus, IndexStatus, SkippedItem } from "../../messages/index-status.ts";
import type { FolderError, Problem, ProblemCause } from "../../store/format.ts";
import { createSessionValue } from "../../store/session-value.ts";
import type { Crawler } from "./crawl/crawler.ts";
import { getHeaderFingerprint } from "./folders/listing.ts";
import type { Folder } from "./folders/plan.ts";
import type { Fault } from "./index-store.ts";

const MAX_SKIPPED_MESSAGES = 20;

const CAUSE_MESSAGE_KEYS: Record<ProblemCause | FolderError["kind"], string> = {
  "not-mail": "indexingNotMail",
  "headers-too-large": "indexingHeadersTooLarge",
  "too-deep": "indexingTooDeep",
  "too-many-parts": "indexingTooManyParts",
  malformed: "indexingMalformed",
  unavailable: "indexingUnavailable",
  size: "indexingCutSize",
  recipients: "indexingCutRecipients",
  "not-loaded": "indexingNotLoaded",
  unreachable: "indexingUnreachable",
};

const FAULT_MESSAGE_KEYS: Record<Fault, string> = {
  lost: "indexingStoreLost",
  newer: "indexingStoreNewer",
  full: "indexingStoreFull",
  broken: "indexingStoreBroken",
};

/** The name of the unreadable folder that aborted the last re-index. */
export const reindexFailure = createSessionValue<string>("reindexFailure");

export const getFolderName = ({ account, path }: Folder): string => `${account}${path}`;

/** Subjects are not stored, so this queries Thunderbird. After a restart it falls back to `problem.person`. */
async function describeSkippedMessage({ folder, problem }: { folder: Folder; problem: Problem }): Promise<SkippedItem> {
  const header = await messenger.messages.get(problem.number).catch(() => undefined);
  const subject = header && getHeaderFingerprint(header) === problem.id ? sanitizeText(header.subject) : "";
  return {
    folder: getFolderName(folder),
    subject: subject || (problem.person ?? ""),
    date: problem.date,
    cause: t(CAUSE_MESSAGE_KEYS[problem.cause]),
  };
}

async function listSkipped({ synced }: Crawler, folders: Folder[]) {
  const failedFolders = folders.flatMap((folder) => {
    const error = synced.folders.get(folder.id)?.progress.error?.kind;
    return error ? { folder: getFolderName(folder), subject: "", date: 0, cause: t(CAUSE_MESSAGE_KEYS[error]) } : [];
  });
  const problems = folders
    .flatMap((folder) => synced.folders.get(folder.id)?.problems.map((problem) => ({ folder, problem })) ?? [])
    .filter(({ problem }) => problem.person !== null)
    .sort((a, b) => b.problem.date - a.problem.date);
  const latestMessages = await Promise.all(problems.slice(0, MAX_SKIPPED_MESSAGES).map(describeSkippedMessage));
  return { skippedCount: failedFolders.length + problems.length, skipped: [...failedFolders, ...latestMessages] };
}

function listFolderFaults({ synced }: Crawler, { id }: Folder): FaultCode[] {
  const folder = synced.folders.get(id);
  const causes = folder?.problems.map(({ cause }) => cause) ?? [];
  return folder?.progress.error ? [folder.progress.error.kind, ...causes] : causes;
}

export async function buildIndexStatus(state: {
  live: Crawler;
  /** The crawler whose progress is reported. */
  running: Crawler | undefined;
  reindexing: boolean;
  erased: boolean;
  fault: Fault | undefined;
}): Promise<IndexStatus> {
  const { live, running, reindexing, erased, fault } = state;
  const [plan, failedFolder] = await Promise.all([live.getPlan(), reindexFailure.get()]);
  const skipped = await listSkipped(live, plan.folders);
  const folders = plan.folders.flatMap(({ id, accountId, account, path, role, used }): FolderStatus[] =>
    role === "trash"
      ? []
      : [{ id, accountId, account, path, role, used, messages: live.synced.folders.get(id)?.size ?? 0 }],
  );
  const faults = plan.folders.flatMap((folder) => listFolderFaults(live, folder));
  if (fault) faults.push(fault);
  if (failedFolder) faults.push("reindex-failed");
  const faultCounts = countBy(faults, (code) => code);
  const status: IndexStatus = { ...live.synced.index.counts, folders, ...skipped, erased, faultCounts };
  if (running) status.progress = { ...(running.progress?.report ?? { done: 0, total: 0 }), reindexing };
  if (fault) status.problem = t(FAULT_MESSAGE_KEYS[fault]);
  else if (failedFolder) status.problem = t("indexingReindexFailed", failedFolder);
  return status;
}
