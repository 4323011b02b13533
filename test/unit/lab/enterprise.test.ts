import { expect, test } from "vitest";
import { buildMbox } from "../../../src/harness/mbox.ts";
import { selectEvaluationPoints } from "../../../src/lab/enterprise/points.ts";
import { poolMailboxes } from "../../../src/lab/enterprise/pool.ts";
import { rankWithGrausModel } from "../../../src/lab/enterprise/rankings.ts";
import {
  ANN,
  assignDailyDates,
  BOB,
  CY,
  createMailbox,
  createTopicMessages,
  DAY,
  ME,
  START,
} from "../evaluation/fixtures.ts";
import { createTempDirectory, runLabCommand } from "./cli-helpers.ts";

async function createOwnedMailbox(from, messages) {
  const sentMessages = assignDailyDates(messages).map((message) => ({
    ...message,
    from,
    id: `${message.id}.${from}`,
    inSent: true,
  }));
  return { ...(await createMailbox(sentMessages, from)), own: [from] };
}

test("pooling retains the sender's copy, and identical content with a distant date", async () => {
  const message = { from: ME, to: ANN, body: "Lunch?", inSent: false };
  const received = await createMailbox([
    { ...message, id: "copy", date: START - 3_600_000 },
    { ...message, id: "again", date: START + 7 * DAY },
  ]);
  const sent = await createMailbox([{ ...message, id: "sent", date: START, inSent: true }]);
  expect(poolMailboxes([received, sent]).map(({ key }) => key)).toEqual(["sent", "again"]);
});

test("users are grouped by activity, and test messages are sampled evenly from their last third", async () => {
  const sizes = { [ANN]: 120, [BOB]: 180, [CY]: 270, [ME]: 99 };
  const createMessages = (size) => Array(size).fill({ to: "dee@example.org", subject: "Re: Lunch" });
  const mailboxes = await Promise.all(
    Object.entries(sizes).map(([from, size]) => createOwnedMailbox(from, createMessages(size))),
  );
  const points = selectEvaluationPoints(mailboxes, poolMailboxes(mailboxes), 10);
  expect(points).toHaveLength(30);
  const groups = Object.fromEntries(points.map(({ mail, group }) => [mail.from.address, group]));
  expect(groups).toEqual({ [ANN]: "LOW", [BOB]: "MED", [CY]: "HIGH" });
  const days = points.filter(({ group }) => group === "LOW").map(({ mail }) => (mail.date - START) / DAY);
  expect(days).toEqual([82, 86, 90, 94, 98, 102, 106, 110, 114, 118]);
});

test("a message is ranked before it is learned, using other senders' messages", async () => {
  const testMessage = { to: [CY, "new@example.org"], body: "zeppelin" };
  const ownMailbox = await createOwnedMailbox(ME, [{ to: BOB, body: "hello" }, { to: CY, body: "hello" }, testMessage]);
  const mails = poolMailboxes([ownMailbox, await createOwnedMailbox(ANN, [{ to: CY, body: "zeppelin" }])]);
  const [{ rankings }] = rankWithGrausModel(mails, [{ mail: mails.at(-1), mailbox: ownMailbox }], ["graus"], () => {});
  expect(rankings.graus).toEqual([CY, BOB]);
});

test("the command prints measured and published results", { timeout: 120_000 }, async () => {
  const { status, stdout } = await runLabCommand("enterprise/main.ts", [
    createTempDirectory({ Sent: buildMbox(assignDailyDates(createTopicMessages(100))) }),
  ]);
  expect(status).toBe(0);
  expect(stdout).toContain("100 mails, 1 users, 10 test mails");
  expect(stdout).toMatch(/\| ALL +\| 10 .* 1\.000 ±0\.000 \(0\.536\) \| [01]\.\d{3} /);
  expect(stdout).not.toContain("NaN");
});
