import { expect, test } from "vitest";
import { matchesMailHeader } from "../../../src/background/sync/outbox.ts";
import { createMail } from "../engine/world.ts";

const HEADER = {
  subject: "Re: Slate",
  recipients: ["Ana <ANA@x.example>", "bo@x.example"],
  ccList: [],
  bccList: ["cy@x.example"],
};

test.each([
  [{ to: "ana@x.example", bcc: "cy@x.example", subject: "AW: Slate" }, true],
  [{ to: "ana@x.example", subject: "", encrypted: true }, true],
  [{ to: "ana@x.example", subject: "Granite" }, false],
  [{ to: "ana@x.example", cc: "di@x.example", subject: "Re: Slate" }, false],
])("the mail %j matches the Outbox header: %s", (fields, expected) => {
  expect(matchesMailHeader(HEADER, createMail(fields))).toBe(expected);
});
