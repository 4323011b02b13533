import { describe, expect, it } from "vitest";
import { buildRawMessage } from "../../../src/harness/mbox.ts";
import { generateMail } from "../../../src/lab/bench/thunderbird/generate.ts";
import { readMail } from "../../../src/mail/read.ts";

const now = Date.UTC(2026, 0, 1);
const generateMessages = (messages, options) => [...generateMail({ messages, now, ...options })];
const getParticipants = (messages) => new Set(messages.flatMap(({ from, to, cc }) => [from, ...to, ...cc]));

describe("the benchmark's mailbox", () => {
  it("is deterministic for a seed", () => {
    expect(generateMessages(50).map(buildRawMessage)).toEqual(generateMessages(50).map(buildRawMessage));
    expect(generateMessages(50, { seed: 2 })[0].body).not.toBe(generateMessages(50)[0].body);
  });

  it.each([10_000, 100])("contains the owner and %i people, and ends at `now`", (people) => {
    const messages = generateMessages(1000, { people });
    expect(getParticipants(messages).size).toBe(people + 1);
    expect(messages.at(-1).date).toBe(now);
  });

  it("has sublinear vocabulary growth (Heaps' law)", () => {
    const messages = generateMessages(4000, { people: 100 });
    const getVocabularySize = (count) =>
      new Set(messages.slice(0, count).flatMap(({ body }) => body.match(/\w+/g))).size;
    const exponent = Math.log10(getVocabularySize(4000) / getVocabularySize(400));
    expect(exponent).toBeGreaterThan(0.4);
    expect(exponent).toBeLessThan(0.75);
  });

  it("round-trips threads, quotes and recipients through the parser, including HTML and attachments", async () => {
    const messages = generateMessages(200, { people: 50 });
    expect(messages.some(({ html }) => html) && messages.some(({ attachment }) => attachment)).toBe(true);
    for (const message of messages) {
      const mail = await readMail(Buffer.from(buildRawMessage(message)));
      expect(mail).toMatchObject({ key: message.id, inReplyTo: message.inReplyTo ?? "", delivered: !message.sent });
      expect(mail.to.map(({ name, address }) => `${name} <${address}>`)).toEqual(message.to);
      expect(mail.content.own).not.toBe("");
      expect(mail.content.quoted !== "").toBe(Boolean(message.inReplyTo));
    }
  });
});

it.each([
  ["korean", /^\p{Script=Hangul}{3} </u],
  ["chinese", /^\p{Script=Han}{3} </u],
] as const)("generates %s display names", (nameScript, pattern) => {
  const message = [...generateMail({ messages: 20, people: 10, nameScript })].find(({ sent }) => sent);
  expect(message?.to[0]).toMatch(pattern);
});
