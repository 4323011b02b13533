// Message protocol between the options page, the first-run page and the background.

import type { PersonSummary, WarningChoices } from "../engine/types.ts";
import type { FiledMail } from "../evaluation/timeline.ts";
import { Channel } from "./channel.ts";
import type { IndexStatus } from "./index-status.ts";

export interface PeoplePage {
  total: number;
  people: PersonSummary[];
}

/** Requests from the options page to the background. */
export interface OptionsRequests {
  status(): IndexStatus;
  searchPeople(query: string, limit: number): PeoplePage;
  reindex(accountId?: string): void;
  cancelReindex(): void;
  erase(): void;
  /** Opens the indexed message `key` in a tab. Returns false if the message no longer exists. */
  openMessage(key: string): boolean;
}

/** Events broadcast to open options pages. They use no port, because a port would keep waking the background. */
export interface OptionsEvents {
  /** The index or its status has changed. */
  onIndexChanged(): void;
}

/** "on" and "off" are the value of Thunderbird's "Local Address Books" setting. */
export type CompletionCheckResult = "on" | "off" | "inconclusive" | "no-card";

/** Requests from the first-run page to the background. */
export interface WelcomeRequests {
  /** Resolves once the check has ended. */
  runCompletionCheck(): CompletionCheckResult;
  finishCompletionCheck(): void;
}

export const welcomeRequestChannel = new Channel<WelcomeRequests>("welcome");
export const optionsRequestChannel = new Channel<OptionsRequests>("options");
export const optionsEventChannel = new Channel<OptionsEvents>("options-events");

/** Name of the port that streams recent messages for the replay. Disconnecting aborts the read. */
export const TRIAL_PORT_NAME = "trial";

/** Number of most recent sent messages to replay. */
export const MAX_TRIAL_MESSAGES = 1000;

/** Sent by the background, and forwarded to the worker by the options page. */
export type TrialPortMessage =
  | { type: "mail"; messages: FiledMail[] }
  | { type: "end"; own: string[]; choices: WarningChoices }
  | { type: "failed"; cause: string };
