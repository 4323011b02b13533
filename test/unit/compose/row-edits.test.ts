import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolveField } from "../../../src/background/compose/actions/add.ts";
import { diffRows } from "../../../src/background/compose/actions/change.ts";
import {
  addRecipients,
  getRowAddresses,
  keepOnlySender,
  moveToBcc,
  removeRecipients,
  replaceRecipient,
  revertRows,
} from "../../../src/background/compose/actions/row-edits.ts";
import { toRecipientRow, toVCard } from "../../../src/background/compose/address-rows/provider-book.ts";
import { toPill } from "../../../src/background/compose/rows.ts";
import { parseVCard } from "../../../src/background/vcard.ts";
import { parseContacts } from "../../../src/mail/address.ts";

const EMPTY = { to: [], cc: [], bcc: [], replyTo: [], newsgroups: [] };
const ODILE = { name: "Odile", address: "odile@example.org" };
const ODILE_PILL = "Odile <odile@example.org>";
const ROWS = { ...EMPTY, to: ['"Doe, Jo" <Jo@Example.org>', "Team <Team>"], cc: ["tom@example.org"] };

describe("addRecipients", () => {
  test("appends to one row, and leaves the other pills unchanged", () => {
    expect(addRecipients(ROWS, {}, [{ ...ODILE, field: "to" }])).toEqual({ ...ROWS, to: [...ROWS.to, ODILE_PILL] });
  });

  test("adds no duplicate, in any row or letter case", () => {
    expect(addRecipients(ROWS, {}, [{ name: "", address: "jo@example.org", field: "cc" }])).toEqual(ROWS);
    const duplicates = ["cc", "to"].map((field) => ({ ...ODILE, field }));
    expect(addRecipients(EMPTY, {}, duplicates)).toEqual({ ...EMPTY, cc: [ODILE_PILL] });
  });

  test("does not add a member of a list in Bcc", () => {
    expect(addRecipients(ROWS, { bcc: [ODILE.address] }, [{ ...ODILE, field: "to" }])).toEqual(ROWS);
  });
});

test("replaceRecipient keeps the index, and skips a replacement that is already addressed", () => {
  expect(replaceRecipient(ROWS, {}, "jo@example.org", ODILE).to).toEqual([ODILE_PILL, "Team <Team>"]);
  expect(replaceRecipient(ROWS, { bcc: [ODILE.address] }, "jo@example.org", ODILE).to).toEqual(["Team <Team>"]);
});

test("removeRecipients removes the address from every row", () => {
  expect(removeRecipients({ ...ROWS, bcc: ["TOM@example.org"] }, ["tom@example.org"])).toEqual({ ...ROWS, cc: [] });
});

test("moveToBcc moves only the given pills, unchanged", () => {
  expect(moveToBcc({ ...ROWS, bcc: ["me@example.org"] }, ["jo@example.org", "tom@example.org"])).toEqual({
    ...EMPTY,
    to: ["Team <Team>"],
    bcc: ["me@example.org", ROWS.to[0], "tom@example.org"],
  });
});

test("keepOnlySender keeps Bcc and the user's own copy, and clears Newsgroups", () => {
  const bcc = ["archive@crm.example", "x@example.org"];
  const rows = { ...ROWS, cc: [...ROWS.cc, "me@example.org"], bcc, newsgroups: ["alt.test"] };
  const edited = keepOnlySender(rows, { to: [ODILE.address] }, ODILE, (address) => address === "me@example.org");
  expect(edited).toEqual({ ...EMPTY, to: [ODILE_PILL], cc: ["me@example.org"], bcc });
});

test("revertRows keeps later edits, and does not restore an address that has since been added to Bcc", () => {
  const after = { ...EMPTY, to: [ODILE_PILL] };
  const current = { ...EMPTY, to: [ODILE_PILL, "ida@example.org"], bcc: ["tom@example.org"] };
  expect(revertRows(current, ROWS, after, ["ida@example.org", "tom@example.org"])).toEqual({
    ...EMPTY,
    to: [...ROWS.to, "ida@example.org"],
    bcc: ["tom@example.org"],
  });
});

test("diffRows distinguishes moved, removed and added pills, and reports lists by name", () => {
  expect(diffRows(ROWS, { ...EMPTY, to: [ROWS.to[0], ODILE_PILL], bcc: ROWS.cc })).toEqual([
    { kind: "removed", row: "to", pills: ["Team"] },
    { kind: "moved", row: "bcc", pills: [{ name: "", address: "tom@example.org" }] },
    { kind: "added", row: "to", pills: [ODILE] },
  ]);
});

test("no edit moves an address out of Bcc, and revertRows undoes every edit", () => {
  const addresses = [..."abcdefg"].map((name) => `${name}@example.org`);
  const address = fc.constantFrom(...addresses);
  const contact = address.map((value) => ({ name: "", address: value }));
  const field = fc.constantFrom("to", "cc", "bcc");
  const positions = fc.array(fc.constantFrom("to", "cc", "bcc", "list", "none"), { minLength: 7, maxLength: 7 });
  const edit = fc.oneof(
    fc.tuple(contact, field).map(
      ([person, row]) =>
        (rows, members) =>
          addRecipients(rows, members, [{ ...person, field: row }]),
    ),
    fc.tuple(address, contact).map((pair) => (rows, members) => replaceRecipient(rows, members, ...pair)),
    fc.subarray(addresses).map((removed) => (rows) => removeRecipients(rows, removed)),
    fc.subarray(addresses).map((moved) => (rows) => moveToBcc(rows, moved)),
    contact.map((sender) => (rows, members) => keepOnlySender(rows, members, sender, () => false)),
  );
  const property = fc.property(positions, edit, (rowByAddress, applyEdit) => {
    const selectAddresses = (row) => addresses.filter((_, index) => rowByAddress[index] === row);
    const before = { ...EMPTY, to: selectAddresses("to"), cc: selectAddresses("cc"), bcc: selectAddresses("bcc") };
    const members = { bcc: selectAddresses("list") };
    const after = applyEdit(before, members);
    const hidden = getRowAddresses(before, members, ["bcc"]);
    expect(getRowAddresses(after, {}, ["to", "cc"]).filter((visible) => hidden.includes(visible))).toEqual([]);
    expect(revertRows(after, before, after, [])).toEqual(before);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [undefined, { row: "bcc", isKept: false }, "bcc"],
  [undefined, { row: "cc", isKept: true }, "cc"],
  [undefined, { row: "replyTo", isKept: false }, undefined],
  [undefined, undefined, undefined],
  ["cc", { row: "to", isKept: false }, "cc"],
  ["to", { row: "bcc", isKept: false }, undefined],
  ["to", { row: "bcc", isKept: true }, "to"],
  ["bcc", { row: "bcc", isKept: false }, "bcc"],
  ["to", undefined, "to"],
])("resolveField for the label %s and the typed text %j is %s", (labelled, typed, expected) => {
  expect(resolveField(labelled, typed)).toBe(expected);
});

test("any display name gives a pill and an autocomplete row that Thunderbird cannot split", () => {
  const piece = fc.constantFrom(...'a,;@<>"\\: \r\n\u202e', "=?utf-8?q?x?=", "x@evil.example");
  const property = fc.property(fc.string({ unit: piece }), (name) => {
    const pill = toPill({ ...ODILE, name });
    expect(parseContacts(pill).map(({ address }) => address)).toEqual([ODILE.address]);
    expect(pill.replace(/<?odile@example.org>?$/, "")).not.toMatch(/[@;<>\r\n\u202e]/);
    expect(parseVCard(toVCard(toRecipientRow([{ ...ODILE, name }]))).name).not.toMatch(/[@;<>"\r\n\u202e]/);
  });
  fc.assert(property, { seed: 1 });
});
