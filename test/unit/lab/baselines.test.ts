import { expect, test } from "vitest";
import { cleanText } from "../../../src/lab/baselines/linagora-cleaning.ts";
import { RANKERS } from "../../../src/lab/rankers.ts";
import {
  ANN,
  BOB,
  CY,
  createTextDraft,
  createTopicMessages,
  DAY,
  ME,
  START,
  trainRanker,
} from "../evaluation/fixtures.ts";

async function trainAndRank(name, messages, draft) {
  return (await trainRanker(RANKERS[name]([ME]), messages)).rank(draft, START + 200 * DAY);
}

test("Linagora's cleaning removes five noise types and splits concatenated words", () => {
  const text = `See https://example.org/a <style>p {}</style><b>now</b>\t555/010-4218
--Original Message--
From: Ann
Sent: Monday
Subject: Garden PartyKim, room 12North`;
  expect(cleanText(text).split(/\s+/).join(" ")).toBe("see now garden party kim, room 12 north");
});

test.each(["linagora-nearest", "linagora-bow", "linagora-tfidf", "nearest-30"])("%s follows the text", async (name) => {
  expect((await trainAndRank(name, createTopicMessages(9), createTextDraft("tenor rehearsal")))[0]).toBe(BOB);
  expect((await trainAndRank(name, createTopicMessages(9), createTextDraft("gravel survey")))[0]).toBe(ANN);
  expect(await trainAndRank(name, createTopicMessages(9), createTextDraft("gravel survey", [ANN]))).not.toContain(ANN);
  expect(await trainAndRank(name, [], createTextDraft("gravel"))).toEqual([]);
});

test("1-nearest returns one message's recipients, and 30-nearest sums votes", async () => {
  const messages = [
    { to: ANN, body: "red fox" },
    ...Array(3).fill({ to: BOB, body: "red fox den" }),
    { to: CY, body: "a" },
  ];
  expect(await trainAndRank("linagora-nearest", messages, createTextDraft("red fox"))).toEqual([ANN]);
  expect(await trainAndRank("nearest-30", messages, createTextDraft("red fox"))).toEqual([BOB, ANN]);
});

test("TF-IDF discounts a term that occurs in every message, and bag-of-words does not", async () => {
  const messages = [{ to: ANN, body: "the" }, { to: BOB, body: "the owl" }, ...Array(8).fill({ to: ANN, body: "the" })];
  expect((await trainAndRank("linagora-bow", messages, createTextDraft("the the the owl")))[0]).toBe(ANN);
  expect((await trainAndRank("linagora-tfidf", messages, createTextDraft("the the the owl")))[0]).toBe(BOB);
});

test("recency ranks one recent message above several old ones", async () => {
  const messages = [{ to: ANN }, { to: ANN }, { to: BOB, date: START + 190 * DAY }];
  expect(await trainAndRank("recency", messages, createTextDraft(""))).toEqual([BOB, ANN]);
  expect(await trainAndRank("linagora-address-book", messages, createTextDraft(""))).toEqual([ANN, BOB]);
});

test("co-recipients ranks by co-occurrence with the draft's recipients", async () => {
  const messages = [{ to: [ANN, CY] }, { to: BOB }, { to: BOB }];
  expect(await trainAndRank("co-recipients", messages, createTextDraft("", [ANN]))).toEqual([CY, BOB]);
});
