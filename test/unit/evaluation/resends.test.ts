import { expect, test } from "vitest";
import { findResends } from "../../../src/evaluation/resends.ts";
import { createMail, createRecipients, ME } from "../warnings/fixtures.ts";

const createSentMail = (fields, body = "The survey is ready.") => ({
  ...createMail({ key: "sent", subject: "Survey", daysAgo: 2, ...fields, body }),
  body,
});
const createFillers = (length) => Array.from({ length }, () => createSentMail({ subject: "Other" }));

test.each([
  [{}, 1],
  [{ precedingCount: 19 }, 0],
  [{ gapCount: 13 }, 1],
  [{ gapCount: 14 }, 0],
  [{ daysAgo: 0.99 }, 0],
  [{ ccCount: 9 }, 1],
  [{ ccCount: 10 }, 0],
  [{ to: "abcdefgxyz@mill.example" }, 1],
  [{ to: "abcdefwxyz@mill.example" }, 0],
  [{ body: "Another text." }, 0],
])("%j gives %i resends", (options: Record<string, string | number | undefined>, expected) => {
  const { precedingCount = 20, gapCount = 0, ccCount = 0, daysAgo = 1, to = "abcdefghij@mill.example", body } = options;
  const cc = createRecipients(ccCount, (index) => `person${index}@work.example`);
  const first = createSentMail({ to: "abcdefghij@mil.example", cc });
  const second = createSentMail({ to, cc, daysAgo }, body?.toString());
  expect(findResends([...createFillers(precedingCount), first, ...createFillers(gapCount), second], [ME]).size).toBe(
    expected,
  );
});
