import { expect, test } from "vitest";
import { addBounce, createReply, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("noReply");
const NO_REPLY = "noreply@shop.example";

test("stops a message whose only recipient is a no-reply address", () => {
  expect(runRule(new World(), { to: NO_REPLY })).toMatchObject([
    {
      about: NO_REPLY,
      stops: true,
      message: "warningNoReply",
      facts: [{ address: NO_REPLY }],
      remedies: [{ kind: "remove", addresses: [NO_REPLY] }],
      waiver: `noReply ${NO_REPLY}`,
    },
  ]);
});

test.each([
  [{ to: TOM }, "none"],
  [{ to: TOM, prefilled: ["tom@work.example"] }, "none"],
  [{ to: TOM, cc: NO_REPLY }, "hint"],
  [{ to: "ne-pas-repondre@shop.example", cc: NO_REPLY }, "stop stop"],
  [{ to: "postmaster@shop.example" }, "none"],
  [{ to: "postmaster@shop.example", prefilled: ["postmaster@shop.example"] }, "stop"],
])("draft %j: %s", (draft, expected) => expect(getSeverity(new World(), draft)).toBe(expected));

test.each([
  [1, "stop"],
  [2, "hint"],
])("%i messages sent to the address: %s", (times, expected) => {
  expect(getSeverity(new World().send({ to: NO_REPLY, times }), { to: NO_REPLY })).toBe(expected);
});

test("offers no replacement in a reply to a no-reply sender", () => {
  const world = new World();
  expect(runRule(world, createReply(world, { from: NO_REPLY }))).toMatchObject([
    { stops: true, remedies: [{ kind: "remove" }] },
  ]);
});

test.each([
  ["author", { from: ODILE, replyTo: [toContact(NO_REPLY)] }],
  ["Reply-To address", { from: NO_REPLY, replyTo: [toContact(ODILE)] }],
])("offers the %s of the answered message, only for a prefilled address", (_, message) => {
  const world = new World().send({ to: ODILE });
  const draft = createReply(world, message, { to: NO_REPLY });
  expect(runRule(world, draft)).toMatchObject([{ instead: "odile@quarry.example" }]);
  expect(runRule(world, { ...draft, prefilled: [] })).toMatchObject([{ remedies: [{ kind: "remove" }] }]);
});

test("does not offer an author whose address has bounced", () => {
  const world = new World();
  const draft = createReply(world, { from: ODILE, replyTo: [toContact(NO_REPLY)], daysAgo: 9 }, { to: NO_REPLY });
  expect(runRule(addBounce(world.send({ to: ODILE }), ODILE), draft)).toMatchObject([
    { remedies: [{ kind: "remove" }] },
  ]);
});
