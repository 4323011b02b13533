import { describe, expect, test } from "vitest";
import { addCard, createForward, createReply, HOME, ME, ODILE, TOM, World } from "./fixtures.ts";
import { createRuleTester } from "./rule-tester.ts";

const { runRule, isSuppressed } = createRuleTester("identity");
/** Only the user is at this domain. */
const SHOP = "shop@home.example";

/** Returns a mailbox in which work.example has a colleague, and the user's reply from `from` to `message`. */
function createScenario({ from = HOME, ...message }, prepareWorld = () => {}) {
  const world = new World().receive({ from: TOM, daysAgo: 9 });
  prepareWorld(world);
  return [world, createReply(world, { from: ODILE, ...message }, { from, cc: "" })];
}

const getProposedAddresses = (...args) => runRule(...createScenario(...args)).map(({ instead }) => instead);
const deliverTo = (address) => ({ to: address, deliveredTo: [address] });

test("a reply to an alias gets a hint that switches From to it", () => {
  expect(runRule(...createScenario({ to: SHOP }))).toMatchObject([
    { about: HOME, stops: false, facts: [{ address: SHOP }], remedies: [{ kind: "switchIdentity", from: SHOP }] },
  ]);
});

describe("an alias is", () => {
  test.each([
    ["a subaddress", { to: "mara+kiln@home.example" }, "mara+kiln@home.example"],
    ["another subaddress than From", { from: "mara+a@home.example", to: "mara+b@home.example" }, "mara+b@home.example"],
    ["a role address at a personal domain", { to: "info@home.example" }, "info@home.example"],
    ["an address in Cc", { to: "clerk@quarry.example", cc: SHOP }, SHOP],
    ["a delivery address at a shared domain", { from: ME, ...deliverTo("expo@work.example") }, "expo@work.example"],
    ["a delivery address at another domain", deliverTo("mara@alumni.example"), "mara@alumni.example"],
    ["the delivery address of undisclosed recipients", { to: "", deliveredTo: [HOME, SHOP] }, SHOP],
    ["the delivered one of two", { to: `art@home.example, ${SHOP}`, deliveredTo: [SHOP] }, SHOP],
  ])("%s", (_, message, alias) => {
    expect(getProposedAddresses(message)).toEqual([alias]);
  });

  test.each([
    [
      "an address that several senders use",
      (world) => ["a", "b", "c"].map((name) => world.receive({ from: `${name}@mall.example`, to: SHOP })),
    ],
    [
      "an address that the user has replied from",
      (world) => world.send({ from: SHOP, to: ODILE }).send({ from: HOME, to: TOM, daysAgo: 5 }),
    ],
  ])("%s", (_, prepareWorld) => {
    expect(getProposedAddresses({ to: SHOP }, prepareWorld)).toEqual([SHOP]);
  });
});

describe("there is no warning for", () => {
  test.each([
    ["a reply from the alias", { from: SHOP, to: SHOP }],
    ["a reply from the subaddress", { from: "mara+kiln@home.example", to: "mara+kiln@home.example" }],
    ["a mail that names the identity too", { to: `${HOME}, ${SHOP}` }],
    ["a colleague", { from: ME, to: TOM }],
    ["a colleague in the delivery headers", { from: ME, ...deliverTo("tom@work.example") }],
    ["an unknown address at a shared domain", { from: ME, to: "pkim@work.example" }],
    ["another person's name at a personal domain", { to: "Leo Brandt <leo@home.example>" }],
    ["a group address", { from: ME, ...deliverTo("team@work.example") }],
    ["a group address at a personal domain", { to: "everyone@home.example" }],
    ["a shared mailbox", { from: ME, ...deliverTo("sales@work.example") }],
    ["a list", { ...deliverTo("kiln@home.example"), list: "kiln@home.example" }],
    ["a list without list headers", deliverTo("masons@lists.example")],
    ["an address at another domain", { to: "x7f@relay.example", deliveredTo: [HOME] }],
    ["the identity as the delivery address", { to: "", deliveredTo: [HOME] }],
  ])("%s", (_, message) => {
    expect(getProposedAddresses(message)).toEqual([]);
  });

  test.each([
    ["an address with a card", { to: SHOP }, (world) => addCard(world, SHOP)],
    ["an address that the user writes to", { to: SHOP }, (world) => world.send({ from: HOME, to: SHOP })],
    [
      "an address that colleagues write to",
      { from: ME, ...deliverTo("expo@work.example") },
      (world) => world.receive({ from: TOM, to: "expo@work.example" }),
    ],
    [
      "a former address",
      { to: SHOP },
      (world) => world.send({ from: SHOP, to: TOM, daysAgo: 90 }).send({ from: HOME, to: TOM }),
    ],
    [
      "a login name",
      { to: "", deliveredTo: [SHOP] },
      (world) => world.receive({ from: ODILE, to: HOME, deliveredTo: [SHOP] }),
    ],
    [
      "another address at webmail",
      { from: "mara@gmail.com", to: "leo@gmail.com" },
      (world) => world.knowledge.own.push("mara@gmail.com"),
    ],
  ])("%s", (_, message, prepareWorld) => {
    expect(getProposedAddresses(message, prepareWorld)).toEqual([]);
  });

  test("a forward", () => {
    const world = new World();
    expect(runRule(world, createForward(world, { from: ODILE, to: SHOP, subject: "Order" }, TOM))).toEqual([]);
  });
});

test("a waiver covers the alias for every sender, and no other alias", () => {
  const [world, draft] = createScenario({ to: SHOP });
  const createOtherReply = (to) =>
    createReply(world, { from: "ida@mall.example", to, key: to }, { from: HOME, cc: "" });
  expect(isSuppressed(world, draft, createOtherReply(SHOP))).toBe(true);
  expect(isSuppressed(world, draft, createOtherReply("art@home.example"))).toBe(false);
});

test.each([
  ["mquill@work.example", []],
  ["expo@work.example", ["expo@work.example"]],
])("the delivery address %s at the firm of Mara Quillon proposes %j", (address, expected) => {
  const addName = (world) => world.send({ from: `Mara Quillon <${ME}>`, to: TOM });
  expect(getProposedAddresses({ from: ME, ...deliverTo(address) }, addName)).toEqual(expected);
});
