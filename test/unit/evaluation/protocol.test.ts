import { describe, expect, test } from "vitest";
import { FrequencyRanker } from "../../../src/evaluation/frequency.ts";
import { generateSteps } from "../../../src/evaluation/protocol.ts";
import { replayMailbox } from "../../../src/evaluation/replay.ts";
import { ShippedRanker } from "../../../src/evaluation/shipped.ts";
import {
  ANN,
  assignDailyDates,
  BOB,
  CY,
  createMailbox,
  createTextDraft,
  createTopicMessages,
  DAY,
  ME,
  START,
  trainRanker,
} from "./fixtures.ts";

/** Returns the queries by task for `message`, replayed after 21 topic messages and `precedingMessages`. */
async function getQueriesByTask(message, precedingMessages = []) {
  const steps = [
    ...generateSteps(
      await createMailbox(assignDailyDates([...createTopicMessages(21), ...precedingMessages, message])),
    ),
  ];
  const byTask = {};
  for (const query of steps.at(-1).queries) byTask[query.task] = [...(byTask[query.task] ?? []), query];
  return byTask;
}

test.each([
  [20, undefined],
  [30, "m20"],
  [92, "m30"],
])("with %i sent messages, the first test message is %s", async (count, key) => {
  const steps = [...generateSteps(await createMailbox(assignDailyDates(createTopicMessages(count)).reverse()))];
  expect(steps.find(({ queries }) => queries.length > 0)?.mail.key).toBe(key);
  expect(steps.at(-1).progress).toBe(1);
});

describe("queries", () => {
  test("a non-reply yields queries for the ranking, chip, check, mention and field tasks", async () => {
    const body = "One two\nthree four five six seven eight nine ten";
    const queries = await getQueriesByTask({ to: ["Zoe Oakes <ANN@example.org>", ME, BOB], cc: [BOB, CY], body });
    const summariseQueries = (task) =>
      queries[task].map(({ draft, right, about }) => [draft.addressed, right, about ?? ""]);
    expect(summariseQueries("compose")).toEqual([[[], [ANN, BOB, CY], ""]]);
    expect(queries.early[0].draft.content.own).toBe("One two\nthree four five six seven eight");
    expect(summariseQueries("complete")).toEqual([[[ANN], [BOB, CY], ""]]);
    expect(summariseQueries("forgotten")).toEqual([[[ANN, BOB], [CY], ""]]);
    expect(summariseQueries("settled")).toEqual([[[ANN, BOB, CY], [], ""]]);
    expect(summariseQueries("stray")).toEqual([[["anna@example.org", BOB, CY], ["anna@example.org"], ""]]);
    expect(queries.unchanged[0].draft.prefilled).toEqual([]);
    expect(summariseQueries("mention2")).toEqual([[[], [ANN], "zo"]]);
    expect(summariseQueries("field").at(-1)).toEqual([[ANN, BOB], ["cc"], CY]);
  });

  test.each([{ subject: "RE: Choir" }, { inReplyTo: "m1" }])(
    "a reply (%j) yields only the settled and unchanged queries",
    async (replyFields) => {
      expect(Object.keys(await getQueriesByTask({ to: BOB, ...replyFields }))).toEqual(["settled", "unchanged"]);
    },
  );

  test("a forward yields a compose query, and a self-addressed message yields none", async () => {
    expect(await getQueriesByTask({ to: BOB, subject: "Fwd: Re: Choir" })).toHaveProperty("compose");
    expect(await getQueriesByTask({ to: ME })).toEqual({});
  });

  test("the look-alike is selected by sent count, then alphabetically", async () => {
    const getInjectedAddresses = async (precedingMessages) =>
      (await getQueriesByTask({ to: "annette@example.org" }, precedingMessages)).stray[0].right;
    expect(await getInjectedAddresses([])).toEqual([ANN]);
    expect(await getInjectedAddresses([{ to: "anna@example.org" }])).toEqual(["anna@example.org"]);
  });

  test.each([
    ["In-Reply-To", { inReplyTo: "m21" }],
    ["subject", { subject: "Re: Picnic" }],
    [
      "nearest quote",
      { subject: "Re: x", body: `Yes\n\n${formatQuoteHeader("Bob", "Young, Cy")}\n\n${formatQuoteHeader("Ann", ANN)}` },
    ],
  ])("participants of the original message, matched by %s, count as prefilled", async (_, reply) => {
    const earlier = { from: BOB, to: [ME, CY], subject: "Picnic" };
    const { unchanged } = await getQueriesByTask({ to: BOB, cc: [ANN, `Cy Young <${CY}>`], ...reply }, [earlier]);
    expect(unchanged[0].draft.prefilled).toEqual([BOB, CY]);
  });
});

function formatQuoteHeader(from, to) {
  return `-----Original Message-----\nFrom: ${from}\nSent: Monday, May 4, 2020 9:00 AM\nTo: ${to}\nSubject: x\n\nWell?`;
}

test("copies, replies and same-second messages never precede the sent message", async () => {
  const early = START - DAY;
  const mailbox = await createMailbox([
    { from: ME, to: ANN, id: "copy", date: early, inSent: false },
    { from: "list@example.org", to: ANN, id: "sent", date: early },
    { from: ANN, to: ME, id: "answer", inReplyTo: "sent", date: early },
    { from: BOB, to: ME, id: "tie", date: START },
    { from: ME, to: ANN, id: "sent", date: START },
    { from: ME, to: ANN, id: "sent", date: START },
  ]);
  expect([...generateSteps(mailbox)].map(({ mail }) => mail.key)).toEqual(["sent", "answer", "tie"]);
});

describe("replay", () => {
  test("skips tasks that the ranker does not implement, and rejects when aborted", async () => {
    const mailbox = await createMailbox(assignDailyDates(createTopicMessages(21)));
    const answers = await replayMailbox(mailbox, new FrequencyRanker([ME]), { tasks: ["compose", "settled"] });
    expect(answers).toMatchObject([{ mailbox: "invented", task: "compose", id: "m20", fresh: true }]);
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
    await expect(replayMailbox(mailbox, new FrequencyRanker([ME]), options)).rejects.toThrow("enough");
  });

  test("passes bounces to the shipped ranker", async () => {
    const mailbox = await createMailbox(
      assignDailyDates([...createTopicMessages(21), { from: "daemon@example.org", to: ME }, { to: BOB }]),
    );
    mailbox.messages[21].mail.bounced = [BOB];
    const answers = await replayMailbox(mailbox, new ShippedRanker([ME]), { tasks: ["unchanged"] });
    expect(answers.at(-1).ranking).toEqual([BOB]);
  });

  test("FrequencyRanker counts only sent messages, and matches a prefix of any name token", async () => {
    const messages = [
      { to: `Ann Oakes <${ANN}>` },
      { to: [`Bob Olsen <${BOB}>`, CY] },
      { to: BOB },
      { from: CY, to: ME },
    ];
    const ranker = new FrequencyRanker([ME]);
    await trainRanker(ranker, messages);
    expect(ranker.rank(createTextDraft(""))).toEqual([BOB, ANN, CY]);
    expect(ranker.rank(createTextDraft("", [BOB]))).toEqual([ANN, CY]);
    expect(ranker.completeMention(createTextDraft(""), "o")).toEqual([BOB, ANN]);
    expect(ranker.completeMention(createTextDraft(""), "oa")).toEqual([ANN]);
  });
});
