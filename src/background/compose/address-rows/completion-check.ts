// Measures Thunderbird's "Local Address Books" setting, which no API reads. The user types the prefix of a card into a
// compose window, and the provider returns no rows. With the setting on, Thunderbird then filters its own matches and
// reports no further letter. With the setting off, it reports every letter.
import { delay } from "es-toolkit";
import type { AddressCard } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import type { CompletionCheckResult } from "../../../messages/options.ts";
import { writeLocalCompletion } from "../../../store/local-completion.ts";

/** ASCII letters need no input method. */
const PREFIX_PATTERN = /^[a-z]{3}/i;
/** One extension is not proof: with the setting on, Backspace after an unreported letter also causes one. */
const MIN_EXTENSION_COUNT = 2;
/**
 * A letter typed during a pending search is reported with either setting. Thunderbird starts a search 200 ms after the
 * key, so a report within this interval of the previous one is not counted.
 */
const MIN_REPORT_INTERVAL_MS = 400;
/** Polling also prevents the suspension of the background, so `activeCheck` needs no storage. */
const POLL_INTERVAL_MS = 200;
const CHECK_TIMEOUT_MS = 5 * 60_000;

interface Check {
  tabId: number;
  prefix: string;
  /** The latest reported text, in lower case, and its timestamp. */
  reportedText: string;
  reportedAt: number;
  /** Number of consecutive reports that extend the previous one within `prefix`. */
  extensionCount: number;
  /** The user has pressed Done. */
  isDone: boolean;
}

let activeCheck: Check | undefined;

/** Returns the first three letters of a card's name or, if no name has such a prefix, of an address. */
function findPrefix(cards: AddressCard[]): string | undefined {
  const texts = [...cards.map(({ name }) => name), ...cards.flatMap(({ addresses }) => addresses)];
  return texts
    .find((text) => PREFIX_PATTERN.test(text))
    ?.match(PREFIX_PATTERN)?.[0]
    .toLowerCase();
}

/** Records `text` if `tabId` is the window of the check. Returns true if the provider must answer with no rows. */
export async function interceptSearch(tabId: number | undefined, text: string): Promise<boolean> {
  const check = activeCheck;
  if (!check || check.tabId !== tabId) return false;
  const { prefix, reportedText: previousText, reportedAt } = check;
  check.reportedText = text.toLowerCase();
  check.reportedAt = Date.now();
  const isExtension =
    previousText !== "" && check.reportedText.length > previousText.length && prefix.startsWith(previousText);
  const isCounted =
    isExtension && prefix.startsWith(check.reportedText) && check.reportedAt - reportedAt >= MIN_REPORT_INTERVAL_MS;
  // Letters typed after the proof, before the window closes, do not reset it.
  if (check.extensionCount < MIN_EXTENSION_COUNT) check.extensionCount = isCounted ? check.extensionCount + 1 : 0;
  return true;
}

/** Returns undefined while the check is undecided. `recipients` are the pills in To. */
function evaluateCheck(check: Check, recipients: unknown[]): CompletionCheckResult | undefined {
  const { prefix, reportedText, extensionCount, isDone } = check;
  if (extensionCount >= MIN_EXTENSION_COUNT) return "off";
  if (recipients.length === 0 && !isDone) return undefined;
  if (reportedText === "" || !prefix.startsWith(reportedText)) return "inconclusive";
  // The provider returned no rows, so a pill with an address or a list was completed by Thunderbird.
  if (recipients.length > 0) return /[@<]/.test(String(recipients[0])) ? "on" : "inconclusive";
  return reportedText === prefix ? "inconclusive" : "on";
}

async function waitForResult(check: Check): Promise<CompletionCheckResult> {
  const deadline = Date.now() + CHECK_TIMEOUT_MS;
  while (activeCheck === check && Date.now() < deadline) {
    // The call rejects if the user has closed the window.
    const details = await messenger.compose.getComposeDetails(check.tabId).catch(() => undefined);
    const result = evaluateCheck(check, [details?.to ?? []].flat());
    if (result) return result;
    if (!details) break;
    await delay(POLL_INTERVAL_MS);
  }
  return "inconclusive";
}

/** Returns the subject and the body, or undefined if the window is closed. */
async function readContent(tabId: number): Promise<string | undefined> {
  const details = await messenger.compose.getComposeDetails(tabId).catch(() => undefined);
  return details && `${details.subject}\n${details.plainTextBody}`;
}

/** Opens the compose window, and resolves once the check has ended. Stores the result if it is "on" or "off". */
export async function runCompletionCheck(cards: AddressCard[]): Promise<CompletionCheckResult> {
  const prefix = findPrefix(cards);
  if (!prefix) return "no-card";
  const tab = await messenger.compose.beginNew({
    subject: t("welcomeCheckSubject"),
    isPlainText: true,
    plainTextBody: t("welcomeCheckBody", ...prefix),
  });
  const tabId = tab.id!;
  const check: Check = { tabId, prefix, reportedText: "", reportedAt: 0, extensionCount: 0, isDone: false };
  activeCheck = check;
  const initialContent = await readContent(tabId);
  const result = await waitForResult(check);
  if (activeCheck === check) activeCheck = undefined;
  if (result === "on" || result === "off") await writeLocalCompletion(result);
  // `tabs.remove` shows no save prompt, so a window in which the user has written something stays open.
  if (initialContent && initialContent === (await readContent(tabId))) await messenger.tabs.remove(tabId);
  return result;
}

/** Ends the running check, on the user's statement that all letters are typed. */
export function finishCompletionCheck(): void {
  if (activeCheck) activeCheck.isDone = true;
}
