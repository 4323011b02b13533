import { expect, test } from "vitest";
import { addBounce, DAY, NOW, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("bounced");
const ADDRESS = "odile@quarry.example";
const createWorld = () => new World().send({ to: ODILE, times: 3 });

test("ignores an address without a bounce", () => {
  expect(runRule(addBounce(createWorld(), TOM), { to: ODILE })).toEqual([]);
});

test("stops a bounced address, and reports the date of the bounce", () => {
  expect(runRule(addBounce(createWorld(), ODILE), { to: ODILE })).toMatchObject([
    {
      about: ADDRESS,
      stops: true,
      message: "warningBounced",
      facts: [{ address: ADDRESS }, { date: NOW - DAY / 4 }],
      remedies: [{ kind: "remove", addresses: [ADDRESS] }],
      waiver: `bounced ${ADDRESS}`,
    },
  ]);
});

test("gives a hint for a prefilled address", () => {
  expect(getSeverity(addBounce(createWorld(), ODILE), { to: ODILE, prefilled: [ADDRESS] })).toBe("hint");
});

test("offers the person's current address, unless it is on the draft", () => {
  const current = "Odile Marchand <om@granite.example>";
  const world = addBounce(createWorld().send({ to: current, daysAgo: 0.5 }), ODILE);
  const removal = { kind: "remove", addresses: [ADDRESS] };
  expect(runRule(world, { to: ODILE })[0].remedies).toMatchObject([
    { kind: "replace", address: ADDRESS, with: toContact(current) },
    removal,
  ]);
  expect(runRule(world, { to: ODILE, cc: current })[0].remedies).toEqual([removal]);
});

test.each(["odle@quarry.example", "odile@quary.example"])("offers the correct spelling of %s", (to) => {
  expect(runRule(addBounce(createWorld().send({ to }), to), { to })).toMatchObject([{ instead: ADDRESS }]);
});

test("checks the automatic Bcc", () => {
  const archive = "box@archive.example";
  const world = addBounce(new World().send({ to: TOM, bcc: archive, times: 5 }), archive);
  expect(runRule(world, { to: TOM, initialBcc: [archive] })).toMatchObject([{ about: archive }]);
});
