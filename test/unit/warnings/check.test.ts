import fc from "fast-check";
import { describe, expect, test } from "vitest";
import messages from "../../../src/engine/warnings/locales/en.json";
import {
  buildDraft,
  createTeamWorld,
  getWarnings,
  HOME,
  INES,
  LEASE,
  ME,
  ODILE,
  PAUL,
  parseAddress,
  REED,
  REYES,
  summarizeWarnings,
  TOM,
} from "./fixtures.ts";

const SLIP_DRAFT = { ...LEASE, to: REED };

describe("all rules together", () => {
  const FRIEND = "Dana Frost <dana.frost@post.example>";
  const SAILING = { subject: "Sailing weekend", body: "Hi Dana,\nthe dinghy and the tide tables are ready." };
  const createWorldWithFriend = () =>
    createTeamWorld().send({ ...SAILING, from: HOME, to: FRIEND, times: 9, every: 6 });

  test.each([
    ["odile@qaurry.example", "domain"],
    ["odile@quarry.exampel", "domain"],
    ["odle@quarry.example", "typo"],
  ])("report the misspelt address %s once, as %s", (to, kind) => {
    expect(getWarnings(createTeamWorld(), { to })).toMatchObject([
      { kind, about: to, instead: "odile@quarry.example", stops: true },
    ]);
  });

  test("report the identity if the recipient fits the text", () => {
    expect(summarizeWarnings(createWorldWithFriend(), { ...SAILING, to: FRIEND })).toEqual([`identity! ${ME}`]);
  });

  test("report the recipient if the identity fits the text", () => {
    expect(getWarnings(createWorldWithFriend(), { ...LEASE, to: FRIEND })).toMatchObject([
      { kind: "slip", instead: parseAddress(REYES), stops: true },
    ]);
  });

  test("offer to replace an outsider by the colleague with the same first name", () => {
    const message = { subject: "Pension scheme", body: "The pension scheme and the overtime rates for spring." };
    const world = createTeamWorld()
      .send({ ...message, to: `${TOM}, ${INES}, Lev Orlo <lev@work.example>`, times: 9 })
      .send({ to: "Lev Amari <lev@radio.example>", body: "Gladly.", times: 2, daysAgo: 40 });
    expect(getWarnings(world, { ...message, to: `${TOM}, ${INES}, lev@radio.example` })).toMatchObject([
      { kind: "outsider", stops: true, instead: "lev@work.example" },
    ]);
  });

  test("report stops in the order of the rules' priority", () => {
    const world = createTeamWorld();
    world.knowledge.alwaysAsk = ["quarry.example"];
    expect(getWarnings(world, { to: "odle@quarry.example" }).map(({ kind }) => kind)).toEqual(["typo", "alwaysAsk"]);
  });

  test("report nothing on a draft without recipients", () => {
    expect(summarizeWarnings(createWorldWithFriend(), { body: "Hi Odile,\nI have cc'd Ines." })).toEqual([]);
  });

  test("report nothing for any prefix of a message to the usual recipient", () => {
    const world = createTeamWorld();
    const { body } = LEASE;
    const warnings = [...body].flatMap((_, length) =>
      summarizeWarnings(world, { to: REYES, body: body.slice(0, length) }),
    );
    expect(warnings).toEqual([]);
  });
});

describe("suppression", () => {
  const GREETING_DRAFT = { to: TOM, body: "Hi Odile,\nthe quarry permit needs the blasting survey." };

  test("a waiver suppresses its warning and the slip for that recipient, and contains no draft text", () => {
    const world = createTeamWorld();
    const [{ waiver }] = getWarnings(world, GREETING_DRAFT);
    world.knowledge.waivers = [waiver];
    expect(waiver).not.toMatch(/odile/i);
    expect(summarizeWarnings(world, GREETING_DRAFT)).toEqual([]);
    expect(summarizeWarnings(world, { ...GREETING_DRAFT, body: "Hi Ines,\nall is well." })).toEqual([
      `greeting! ${parseAddress(TOM)}`,
    ]);
  });

  test("a disabled rule reports nothing", () => {
    const world = createTeamWorld();
    world.knowledge.mutedWarnings = ["slip"];
    expect(summarizeWarnings(world, SLIP_DRAFT)).toEqual([]);
  });

  test("a warning about a member of an address-book list has no remedy", () => {
    expect(getWarnings(createTeamWorld(), { addressed: ["odle@quarry.example"] })).toMatchObject([
      { kind: "typo", remedies: [] },
    ]);
  });
});

test("for any draft, all placeholders have facts, a hint is the only warning on its address, and remedies are applicable", () => {
  const world = createTeamWorld().send({ from: HOME, to: "jo@post.example", times: 4 });
  world.knowledge.alwaysAsk = ["law.example"];
  const recipients = fc
    .subarray(
      [
        TOM,
        INES,
        PAUL,
        ODILE,
        REED,
        REYES,
        "jo@post.example",
        "odile@qaurry.example",
        "noreply@shop.example",
        "a@lists.example",
        '"a b"@[10.0.0.1]',
      ],
      { maxLength: 4 },
    )
    .map((row) => row.join(", "));
  const body = fc
    .tuple(
      fc.constantFrom("", "Hi Odile,\n", "[off-list] ", "Adding Ines. ", LEASE.body),
      fc.string({ unit: "grapheme" }),
    )
    .map((parts) => parts.join(""));
  const drafts = fc.record({
    to: recipients,
    cc: recipients,
    body,
    from: fc.constantFrom(ME, HOME),
    attachments: fc.subarray(["quarry.pdf", ""]),
  });
  const property = fc.property(drafts, (fields) => {
    const { addressed } = buildDraft(fields);
    const warnings = getWarnings(world, { ...fields, addressed: [...new Set(addressed)] });
    for (const hint of warnings.filter(({ stops }) => !stops)) {
      expect(warnings.filter(({ about }) => about === hint.about)).toEqual([hint]);
    }
    for (const { message, facts, remedies } of warnings) {
      for (const [, number] of messages[message].message.matchAll(/\$(\d)/g)) expect(facts[number - 1]).toBeDefined();
      for (const remedy of remedies) {
        if (remedy.kind === "replace" || remedy.kind === "add")
          expect(addressed).not.toContain((remedy.with ?? remedy.person).address);
        expect(addressed).toEqual(expect.arrayContaining([remedy.address ?? remedy.addresses ?? []].flat()));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
