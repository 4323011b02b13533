import { expect, test } from "vitest";
import { createRemedyFilter } from "../../../src/engine/warnings/remedy-safety.ts";
import { buildDraft, INES, NOW, ODILE, TOM, toContact, World } from "./fixtures.ts";

const [tom, ines, odile] = [TOM, INES, ODILE].map(toContact);
const REPLACE = { kind: "replace", address: tom.address, with: odile };
const ADD = { kind: "add", person: odile, field: "cc" };

function isOffered(remedy, draft, isCorrection = false, world = new World()) {
  return createRemedyFilter(world.advisor.createCheckContext(buildDraft(draft), NOW))(remedy, isCorrection);
}

test.each([
  [REPLACE, false],
  [{ kind: "remove", addresses: [ines.address, tom.address] }, false],
  [{ kind: "remove", addresses: [ines.address] }, true],
  [{ kind: "removeAttachment", name: "scan.pdf" }, true],
  [ADD, true],
])("with Tom in an address-book list, %j is offered: %s", (remedy, expected) => {
  expect(isOffered(remedy, { to: INES, addressed: [ines.address, tom.address] })).toBe(expected);
});

test.each([
  ["an addition to Cc", ADD, { to: TOM, bcc: ODILE }, false],
  ["an addition to Bcc", { ...ADD, field: "bcc" }, { to: TOM, bcc: ODILE }, true],
  ["a replacement in To", REPLACE, { to: TOM, bcc: ODILE }, false],
  ["a replacement in Bcc", REPLACE, { to: INES, bcc: `${TOM}, ${ODILE}` }, true],
  ["a reply to them only", { kind: "senderOnly", person: odile }, { to: TOM, bcc: ODILE }, false],
  ["a reply to another sender only", { kind: "senderOnly", person: tom }, { to: TOM, bcc: ODILE }, true],
])("for a recipient in Bcc, %s", (_, remedy, draft, expected) => expect(isOffered(remedy, draft)).toBe(expected));

test.each([false, true])("a contact who is usually in Bcc is offered only as a correction (%s)", (isCorrection) => {
  const world = new World().send({ to: ODILE, daysAgo: 90 }).send({ to: TOM, bcc: ODILE, times: 9 });
  expect(isOffered(REPLACE, { to: TOM }, isCorrection, world)).toBe(isCorrection);
});

test("an impostor is never offered", () => {
  const impostor = "Odile Marchand <om77@post.example>";
  const world = new World().send({ to: ODILE, times: 9, daysAgo: 5 }).receive({ from: impostor });
  expect(isOffered({ ...REPLACE, with: toContact(impostor) }, { to: TOM }, true, world)).toBe(false);
  expect(isOffered(REPLACE, { to: TOM }, true, world)).toBe(true);
});
