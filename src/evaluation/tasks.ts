import type { Draft } from "../engine/types.ts";
import { createEmptyContent, readContent } from "../mail/content.ts";
import { getTypedPrefix, type RecipientEntry } from "./keystrokes.ts";
import type { TestCase } from "./mistakes.ts";
import * as mistakes from "./mistakes.ts";
import { isThreadStart } from "./timeline.ts";

export const RANKING_TASKS = ["compose", "early", "complete"] as const;
export const TRUST_TASKS = ["forgotten", "settled", "stray", "unchanged"] as const;
/** Together with `stray`, the tasks that inject a mistake. */
export const MISTAKE_TASKS = ["greeted", "outsider", "domain", "identity"] as const;
/** Real mistakes. `resendKnown` has those whose second address was in an earlier header. */
export const RESEND_TASKS = ["resend", "resendKnown"] as const;
export const MENTION_TASKS = ["mention1", "mention2", "mention3"] as const;
export const KEYS_TASKS = ["keys", "keysTextFirst"] as const;
export const TASKS = [
  ...RANKING_TASKS,
  ...TRUST_TASKS,
  ...MISTAKE_TASKS,
  ...RESEND_TASKS,
  ...KEYS_TASKS,
  ...MENTION_TASKS,
  "field",
] as const;

export type Task = (typeof TASKS)[number];

export function isSendCheckTask(task: Task): boolean {
  return ["stray", "unchanged", ...MISTAKE_TASKS, ...RESEND_TASKS].includes(task);
}

export interface Query {
  task: Task;
  draft: Draft;
  /** The expected addresses; empty if no output is expected. For `field`, "to" or "cc". */
  right: string[];
  /** For a mention task, the typed prefix. For `field`, the address to classify. */
  about?: string;
  /** For the keys tasks: the recipient to enter. */
  entry?: RecipientEntry;
}

type QueryBuilder = (testCase: TestCase) => Omit<Query, "task">[];

const EARLY_WORDS = /^\s*(?:\S+\s+){0,7}\S*/;
const MAX_RECIPIENTS = 10;

const QUERY_BUILDERS: Record<Task, QueryBuilder> = {
  compose: skipReplies(({ draft, people }) => [{ draft, right: people }]),
  early: skipReplies(({ mail, draft, people }) => {
    const text = mail.body.match(EARLY_WORDS)![0];
    const content = readContent({ subject: mail.content.subject, body: { text } });
    return [{ draft: { ...draft, content }, right: people }];
  }),
  complete: skipReplies((testCase) => (testCase.people.length >= 2 ? [buildPartialQuery(1, testCase)] : [])),
  forgotten: skipReplies((testCase) => {
    const count = testCase.people.length;
    return count >= 3 && count <= MAX_RECIPIENTS ? [buildPartialQuery(count - 1, testCase)] : [];
  }),
  settled: buildSentQueries,
  stray: skipReplies(mistakes.injectLookAlike),
  unchanged: buildSentQueries,
  greeted: skipReplies(mistakes.injectGreetingMismatch),
  outsider: skipReplies(mistakes.injectOutsider),
  domain: skipReplies(mistakes.injectDomainTypo),
  identity: skipReplies(mistakes.injectWrongIdentity),
  resend: buildResendQueries,
  resendKnown: (testCase) =>
    testCase.resend && testCase.past.hasAddress(testCase.resend.replacement) ? buildResendQueries(testCase) : [],
  keys: skipReplies((testCase) =>
    buildKeystrokeQueries({ ...testCase, draft: { ...testCase.draft, content: createEmptyContent("new") } }),
  ),
  keysTextFirst: skipReplies(buildKeystrokeQueries),
  mention1: createMentionBuilder(1),
  mention2: createMentionBuilder(2),
  mention3: createMentionBuilder(3),
  field: skipReplies(({ mail, draft, people }) =>
    (people.length > MAX_RECIPIENTS ? [] : people).map((about, index) => ({
      draft: { ...draft, addressed: people.slice(0, index) },
      about,
      right: [mail.to.some(({ address }) => address === about) ? "to" : "cc"],
    })),
  ),
};

/** Returns the queries of `tasks` for one test message. */
export function buildQueries(message: Omit<TestCase, "draft">, tasks: readonly Task[]): Query[] {
  const { from, content } = message.mail;
  const testCase = { ...message, draft: { from: from.address, content, addressed: [] } };
  // The advisor caches the analysis of the last text. `early` has a different text, so it runs first.
  const ordered = tasks.toSorted((a, b) => Number(b === "early") - Number(a === "early"));
  return ordered.flatMap((task) => QUERY_BUILDERS[task](testCase).map((query) => ({ task, ...query })));
}

function skipReplies(buildTaskQueries: QueryBuilder): QueryBuilder {
  return (testCase) => (isThreadStart(testCase.mail) ? buildTaskQueries(testCase) : []);
}

function buildPartialQuery(count: number, { draft, people }: TestCase): Omit<Query, "task"> {
  return { draft: { ...draft, addressed: people.slice(0, count) }, right: people.slice(count) };
}

function buildSentQueries(testCase: TestCase): Omit<Query, "task">[] {
  return [{ draft: mistakes.buildSentDraft(testCase), right: [] }];
}

function buildResendQueries(testCase: TestCase): Omit<Query, "task">[] {
  return testCase.resend ? [{ draft: mistakes.buildSentDraft(testCase), right: [testCase.resend.dropped] }] : [];
}

/** Returns one query per previously used recipient, with the preceding recipients already in the draft. */
function buildKeystrokeQueries({ mail, draft, people, past: { autocomplete } }: TestCase): Omit<Query, "task">[] {
  if (people.length > MAX_RECIPIENTS) return [];
  return people.flatMap((address, index) => {
    if (!autocomplete.sentCounts.has(address)) return [];
    const person = [...mail.to, ...mail.cc].find((contact) => contact.address === address)!;
    const entry = { person, recipients: people };
    return { draft: { ...draft, addressed: people.slice(0, index) }, right: [address], entry };
  });
}

function createMentionBuilder(prefixLength: number): QueryBuilder {
  return skipReplies(({ mail, draft, people }) => {
    const person = [...mail.to, ...mail.cc].find((contact) => contact.address === people[0])!;
    return [{ draft, about: getTypedPrefix(person, prefixLength), right: [person.address] }];
  });
}
