import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createTempDirectory, runLabCommand } from "./cli-helpers.ts";

vi.setConfig({ testTimeout: 120_000 });

const ME = "mara@work.example";
const ODILE = "odile@quarry.example";

function formatMessage({ day, from = ME, to = ME, head = "", body = "The quarry permit has come." }) {
  const date = new Date(Date.UTC(2026, 0, day)).toUTCString();
  return `From: ${from}\nTo: ${to}\nDate: ${date}\nSubject: Quarry permit\n${head}\n${body}\n`;
}

const formatMbox = (...messages) =>
  messages.map((message) => `From - Thu Jan  1 00:00:00 2026\n${formatMessage(message)}\n`).join("");
const formatDraftLine = (id, day, overrides = {}) =>
  JSON.stringify({ id, date: new Date(Date.UTC(2026, 0, day)), from: ME, ...overrides });
const parseJsonLines = (stdout) => stdout.split("\n").filter(Boolean).map(JSON.parse);

async function runAdvise(files, lines) {
  const directory = createTempDirectory({
    "Sent.mbox": formatMbox({ day: 5, to: ODILE }),
    ...files,
    drafts: lines.join("\r\n"),
  });
  const { stdout, ...rest } = await runLabCommand("inspect/advise.ts", [directory, join(directory, "drafts")]);
  return { answers: parseJsonLines(stdout), ...rest };
}

test("advise evaluates each draft against earlier messages only, and preserves input order", async () => {
  const { answers, status, stderr } = await runAdvise({}, [formatDraftLine("later", 6), formatDraftLine("earlier", 5)]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(answers).toEqual([
    { id: "later", chips: [{ address: ODILE, name: "", field: "to" }], more: [], warnings: [] },
    { id: "earlier", chips: [], more: [], warnings: [] },
  ]);
});

test("advise does not infer an identity from mail that was sent on a contact's behalf", async () => {
  const contact = `Odile Marchand <${ODILE}>`;
  const messages = [1, 2, 3].map((day) => ({ day, to: contact }));
  const files = { "Sent.mbox": formatMbox(...messages, { day: 4, from: contact, to: "jon@kiln.example" }) };
  const { answers } = await runAdvise(files, [formatDraftLine(1, 7, { body: "Hi Odile," })]);
  expect(answers[0].chips[0].address).toBe(ODILE);
});

test("advise uses the address book, and a bounce blocks sending unless the address is prefilled", async () => {
  const report = `--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; ${ODILE}\nAction: failed\nStatus: 5.1.1\n\n--b--`;
  const head = "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n";
  const files = {
    "Inbox.mbox": formatMbox({ day: 6, from: "mailer-daemon@work.example", head, body: report }),
    "contacts.vcf": "BEGIN:VCARD\nVERSION:4.0\nFN:Priya Nair\nEMAIL:pn@lab.example\nEND:VCARD\n",
  };
  const to = [`Odile <${ODILE.toUpperCase()}>`];
  const { answers } = await runAdvise(files, [
    formatDraftLine(1, 7, { body: "Hi Priya," }),
    formatDraftLine(2, 7, { to }),
    formatDraftLine(3, 7, { to, prefilled: to }),
  ]);
  expect(answers[0].chips[0]).toMatchObject({ address: "pn@lab.example", name: "Priya Nair" });
  expect(answers[1].warnings).toEqual([{ kind: "bounced", about: ODILE, stops: true }]);
  expect(answers[2].warnings).toEqual([{ kind: "bounced", about: ODILE, stops: false }]);
});

test("advise reports each invalid line and processes the valid ones", async () => {
  const lines = [
    "{",
    formatDraftLine("good", 6),
    "",
    '{"id":"1","date":"2026-01-06"}',
    formatDraftLine("1", 6, { date: "soon" }),
    formatDraftLine("1", 6, { to: ["odile"] }),
    "7",
  ];
  const { answers, status, stderr } = await runAdvise({}, lines);
  expect(answers.map(({ id }) => id)).toEqual(["good"]);
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual(
    [
      /drafts, line 1: /,
      /line 4: "from" is missing/,
      /line 5: "date": Expected a date/,
      /line 6: .*"odile" is not an address/,
      /line 7: .*JSON object/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("advise reports a malformed address book", async () => {
  const { status, stderr } = await runAdvise({ "collected.vcf": "shopping list" }, [formatDraftLine("1", 6)]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/collected\.vcf, card 1: /);
});

test("read prints one JSON line per message and reports unreadable files", async () => {
  const body = `Agreed.\n\nOn 4 Jan 2026, Odile <${ODILE}> wrote:\n> Shall we?\n\n-- \nMara`;
  const directory = createTempDirectory({
    "a.eml": formatMessage({ day: 5, to: ODILE, head: "In-Reply-To: <1@x>\n", body }),
    "b.eml": "shopping list",
  });
  const { status, stdout, stderr } = await runLabCommand(
    "inspect/read.ts",
    ["b.eml", "a.eml", "c.eml"].map((name) => join(directory, name)),
  );
  expect(parseJsonLines(stdout)).toEqual([
    {
      from: { address: ME, name: "" },
      to: [{ address: ODILE, name: "" }],
      cc: [],
      quotedFrom: [{ address: ODILE, name: "Odile" }],
      kind: "reply",
      own: "Agreed.",
      quoted: "Shall we?",
      signature: "Mara",
      bounced: [],
    },
  ]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/b\.eml: The message cannot be read.*\n.*c\.eml: ENOENT/);
});
