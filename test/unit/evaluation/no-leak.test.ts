import fc from "fast-check";
import { expect, test } from "vitest";
import { replayMailbox } from "../../../src/evaluation/replay.ts";
import { RANKERS } from "../../../src/lab/rankers.ts";
import { ANN, assignDailyDates, BOB, CY, createMailbox, createTopicMessages, DAY, ME, START } from "./fixtures.ts";

const HISTORY = [
  ...createTopicMessages(21),
  { from: "eve@example.org", to: ME, subject: "Survey", body: "A zeppelin survey?" },
];
const TEST_MESSAGE = { subject: "Zeppelin survey", body: "Hi Odile,\n\nThe quarry zeppelin is booked, says Bob." };
const NOW = START + HISTORY.length * DAY;

const contactArbitrary = fc.constantFrom(
  ANN,
  CY,
  `Odile Reed <${BOB}>`,
  "Odile Roux <odile@example.org>",
  "eve@example.org",
);
const recipientsArbitrary = fc.uniqueArray(contactArbitrary, { minLength: 1, maxLength: 3 });
const laterMessageArbitrary = fc.record({
  from: fc.oneof(fc.constant(ME), contactArbitrary),
  to: recipientsArbitrary,
  subject: fc.constantFrom(TEST_MESSAGE.subject, "Choir"),
  body: fc.constantFrom(TEST_MESSAGE.body, "zeppelin zeppelin quarry"),
  date: fc.constantFrom(NOW, NOW + 1000, NOW + 400 * DAY),
});

async function getRankings(name, to, others) {
  const mailbox = await createMailbox(assignDailyDates([...HISTORY, { ...TEST_MESSAGE, to, id: "asked" }, ...others]));
  const answers = await replayMailbox(mailbox, RANKERS[name]([ME]), { tasks: ["compose", "early"] });
  return answers.filter(({ id }) => id === "asked").map(({ ranking }) => ranking);
}

test.each([
  "default",
  "frequency",
  "graus",
  "graus-content",
  "graus-decay",
  "graus-pagerank",
  "linagora-nearest",
  "linagora-tfidf",
  "nearest-30",
  "co-recipients",
])("%s: a message's ranking is independent of its recipients, its copies and later messages", async (name) => {
  const expected = await getRankings(name, ANN, []);
  expect(expected.map((ranking) => ranking.length > 0)).toEqual([true, true]);
  const property = fc.asyncProperty(
    recipientsArbitrary,
    fc.array(laterMessageArbitrary, { maxLength: 8 }),
    async (to, later) => {
      const copy = { ...TEST_MESSAGE, to, date: NOW - 3_600_000, inSent: false };
      expect(await getRankings(name, to, [...later, copy, { ...copy, id: "asked" }])).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("an earlier message with the same text changes the ranking", async () => {
  const earlier = { ...TEST_MESSAGE, to: "Odile Roux <odile@example.org>", date: NOW - 1000 };
  expect((await getRankings("default", ANN, [earlier]))[0][0]).toBe("odile@example.org");
});
