import { expect, test } from "vitest";
import { addPrivateIdentity } from "../../../src/evaluation/mistakes.ts";
import { generateSteps } from "../../../src/evaluation/protocol.ts";
import { replayMailbox } from "../../../src/evaluation/replay.ts";
import { ShippedRanker } from "../../../src/evaluation/shipped.ts";
import { formatMistakesTable } from "../../../src/lab/evaluator/mistakes.ts";
import { summariseAnswers } from "../../../src/lab/evaluator/summary.ts";
import { ANN, assignDailyDates, BOB, CY, createMailbox, createTopicMessages, ME } from "./fixtures.ts";

const FRIEND = "kit@houston.rr.com";
const HISTORY = [...Array.from({ length: 5 }, () => ({ to: FRIEND })), ...createTopicMessages(21)];
const createMailboxEndingWith = (...messages) => createMailbox(assignDailyDates([...HISTORY, ...messages]));
const getLastQueries = (mailbox, task) => [...generateSteps(mailbox, { tasks: [task] })].at(-1).queries;

test.each([
  ["greeted", { to: ANN, body: "Ann - the survey." }, [BOB], BOB],
  ["outsider", { to: ANN, cc: CY }, [ANN, CY, FRIEND], FRIEND],
  ["domain", { to: ["zoe@example.org", BOB] }, ["zoe@eaxmple.org", BOB], "zoe@eaxmple.org"],
])("the mistake %s is injected into %j", async (task, message, addressed, wrongAddress) => {
  expect(getLastQueries(await createMailboxEndingWith(message), task)).toMatchObject([
    { draft: { addressed }, right: [wrongAddress] },
  ]);
});

test.each([
  ["greeted", { to: ANN, body: "Ann called." }],
  ["greeted", { to: ANN, body: "Ann, yes.", subject: "Re: Survey" }],
  ["outsider", { to: ANN }],
  ["domain", { to: "zoe@elsewhere.example" }],
  ["identity", { to: FRIEND }],
])("the mistake %s does not apply to %j", async (task, message) => {
  expect(getLastQueries(await createMailboxEndingWith(message), task)).toEqual([]);
});

test("webmail-only messages get a private identity and are queried with the work identity", async () => {
  const copy = addPrivateIdentity(await createMailboxEndingWith({ to: [FRIEND, ANN] }, { to: FRIEND }));
  expect(copy.messages.filter(({ mail }) => mail.from.address !== ME)).toHaveLength(6);
  expect(getLastQueries(copy, "identity")).toMatchObject([{ draft: { from: ME, addressed: [FRIEND] }, right: [ME] }]);
});

test("the table reports detection rates, and false positive rates for non-replies and replies", async () => {
  const mailbox = await createMailboxEndingWith(
    { to: "zoe@example.org" },
    { to: "bob@exmaple.org", subject: "Re: Choir" },
  );
  const answers = await replayMailbox(mailbox, new ShippedRanker([ME]), { tasks: ["domain", "unchanged"] });
  const table = formatMistakesTable(summariseAnswers(new Map([["default", answers]])).overall);
  expect(table).toMatch(/domain\W+1\W+100.0%\W+100.0%/);
  expect(table).toMatch(/Fresh mail as sent\W+7\W+0.00%\W+0.00%/);
  expect(table).toMatch(/Replies as sent\W+1\W+100.00%\W+100.00%/);
});
