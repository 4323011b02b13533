import { expect, test } from "vitest";
import { readMail } from "../../../src/mail/read.ts";
import { compareRankers } from "../../../src/options/trial/compare.ts";

const OWN_ADDRESS = "robin@example.org";

async function createSentMessage(to, day) {
  const date = new Date(Date.UTC(2024, 0, day)).toUTCString();
  const source = `From: ${OWN_ADDRESS}\nTo: ${to}\nDate: ${date}\nMessage-ID: <${day}@example.org>\nSubject: Note ${day}\n\nText\n`;
  return { mail: await readMail(new TextEncoder().encode(source)), inSent: true };
}

test("compares the first rows of both rankers for previously used recipients", async () => {
  // Dana has the highest message count throughout, but all tested messages go to Dave, a year later.
  const messages = await Promise.all([
    ...Array.from({ length: 20 }, (_, day) => createSentMessage("Dana Reyes <dana@ledger.example>", day)),
    ...Array.from({ length: 15 }, (_, day) => createSentMessage("Dave Hale <dave@quarry.example>", 400 + day)),
  ]);
  const knowledge = { own: [OWN_ADDRESS], choices: { waivers: [], mutedWarnings: [] } };
  const { testedCount, addressee, thunderbird } = await compareRankers(messages, knowledge, () => {});
  expect(testedCount).toBe(14);
  expect(thunderbird).toEqual({ afterOneLetter: 0, afterTwoLetters: 0 });
  expect(addressee.afterTwoLetters).toBeGreaterThan(0.8);
});
