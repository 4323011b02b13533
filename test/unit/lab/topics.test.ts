import { expect, test, vi } from "vitest";
import { createTempDirectory, runLabCommand } from "./cli-helpers.ts";

vi.setConfig({ testTimeout: 120_000 });

const ME = "mara@work.example";

function formatMessage(day, from, to, subject) {
  const date = new Date(Date.UTC(2026, 0, day)).toUTCString();
  return `From - Thu Jan  1 00:00:00 2026\nFrom: ${from}\nTo: ${to}\nDate: ${date}\nSubject: ${subject}\n\nSee above.\n\n`;
}

test("queries only new messages from colleagues with two topic words", async () => {
  const directory = createTempDirectory({
    "Sent.mbox": formatMessage(1, ME, "odile@quarry.example", "Permit"),
    "Inbox.mbox": [
      formatMessage(2, "ruben@work.example", ME, "Pipeline quote"),
      formatMessage(3, "tom@work.example", ME, "Re: Budget forecast"),
      formatMessage(4, "ines@work.example", ME, "Ledger for Odile"),
      formatMessage(5, "dana@law.example", ME, "Lease contract"),
    ].join(""),
  });
  const { status, stdout } = await runLabCommand("topics.ts", [directory]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\| All +\| 1 +\| 100\.0% +\| 100\.0% +\|/);
});

test("without a mailbox, prints the usage and exits with status 1", async () => {
  const { status, stderr } = await runLabCommand("topics.ts", []);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Usage: npm run evaluate:topics")]);
});
