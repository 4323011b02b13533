import { expect, test } from "vitest";
import { findAside } from "../../../../src/engine/warnings/severity/asides.ts";
import { buildDraft, createReply, NOW, ODILE, REYES, World } from "../fixtures.ts";

const [odile, reyes] = ["odile@quarry.example", "dana.reyes@law.example"];

/** Returns the addressee and `isExclusive` of the aside in a reply to Odile with Dana in Cc, or in a new message. */
function summarizeAside(body, isReply = true) {
  const world = new World();
  const draft = isReply ? createReply(world, { from: ODILE, cc: REYES }, { body }) : { to: ODILE, cc: REYES, body };
  const aside = findAside(world.advisor.createCheckContext(buildDraft(draft), NOW));
  return aside && [aside.addressee?.address, aside.isExclusive];
}

test.each([
  ["Between you and me, the offer is poor.", [odile, true]],
  ["Dana, between you and me, the offer is poor.", [reyes, true]],
  ["Between you and me, Dana: the offer is poor.", [reyes, true]],
  ["Dana, strictly confidential: we would settle.", [reyes, false]],
  ["Dana, vertraulich: wir geben nach.", [reyes, false]],
  ["Dana, this part is strictly confidential: we would settle.", [reyes, false]],
  ["Dana, please treat the enclosed as confidential.", undefined],
  ["Strictly confidential: we would settle.", undefined],
  ["We will split the fee between the two of us.", undefined],
  ["That makes 40 between you and me.", undefined],
  ["Dear Dana and Odile, confidential: we would settle.", undefined],
])("a reply with the text %j", (body, expected) => expect(summarizeAside(body)).toEqual(expected));

test.each([
  ["Between you and me, the offer is poor.", [undefined, true]],
  ["Dana, between you and me, the offer is poor.", [reyes, true]],
  ["Dana, strictly confidential: we would settle.", undefined],
])("a new message with the text %j", (body, expected) => expect(summarizeAside(body, false)).toEqual(expected));

test.each([
  [280, "Between you and me", [odile, true]],
  [281, "Between you and me", undefined],
  [2974, "Dana, between you and me", [reyes, true]],
  [2975, "Dana, between you and me", undefined],
])("after %i characters, %j", (length, text, expected) => {
  expect(summarizeAside(`${"x".repeat(length)}.\n${text}, it is poor.`)).toEqual(expected);
});
