import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildDraft } from "../warnings/fixtures.ts";
import { BUDGET, createOfficeWorld, INES, NOW, ODILE, PERMIT, parseAddress, REYES, TOM, World } from "./world.ts";

const WALT = "Walt Imrie <walt@books.example>";
const WALT_HOME = "Walt Imrie <wi@imrie.example>";
const [walt, waltHome, tom] = [WALT, WALT_HOME, TOM].map(parseAddress);
const INVOICE = { subject: "Invoice", body: "Please find the monthly invoice, payable in thirty days." };

function createWorld() {
  const world = createOfficeWorld().send({ ...BUDGET, to: `${TOM}, ${WALT}`, cc: INES, times: 12, every: 2 });
  world.knowledge.cards = [{ name: "Walt Imrie", nickname: "", addresses: [walt, waltHome] }];
  return world;
}

const getMentions = (world: World, draft, letters = "wal") =>
  world.advisor.completeMention(buildDraft(draft), letters, NOW);
const getAdvice = (world, draft) => world.advisor.advise(buildDraft(draft), NOW);
const getAddresses = (suggestions) => suggestions.map(({ address }) => address);

describe("a mention of someone on the draft has their address and field there", () => {
  test.each([
    [{ cc: WALT }, walt, "cc"],
    [{ bcc: WALT }, walt, "bcc"],
    [{ bcc: WALT_HOME }, waltHome, "bcc"],
    [{ bcc: "walt+tax@books.example" }, "walt+tax@books.example", "bcc"],
    [{ initialBcc: [waltHome] }, waltHome, "bcc"],
    [{ listMembers: { bcc: [walt] }, addressed: [tom, walt] }, walt, "bcc"],
    [{ listMembers: { cc: [walt] }, addressed: [tom, walt] }, walt, "cc"],
    [{ cc: WALT_HOME, bcc: WALT }, waltHome, "cc"],
  ])("%j", (draft, address, field) => {
    expect(getMentions(createWorld(), { to: TOM, ...draft })).toMatchObject([{ address, field, callName: "Walt" }]);
  });

  test("and precedes the other matches", () => {
    const mentions = getMentions(createOfficeWorld(), { to: REYES, subject: "Choir rehearsal" }, "dana");
    expect(getAddresses(mentions)).toEqual([parseAddress(REYES), "dana.reed@choir.example"]);
  });
});

describe("someone who is usually in Bcc", () => {
  test.each([
    [6, "bcc"],
    [5, "to"],
  ])("on %d of the last ten messages is mentioned for %s", (times, field) => {
    const world = new World().send({ to: WALT, times: 20, daysAgo: 30 }).send({ to: ODILE, bcc: WALT, times });
    expect(getMentions(world, {})).toMatchObject([{ address: walt, field }]);
  });

  test("on one kind of message is mentioned for Bcc only on that kind, also without a recipient", () => {
    const world = createWorld().send({ ...INVOICE, to: ODILE, bcc: WALT, times: 4, every: 20, daysAgo: 30 });
    expect(getMentions(world, INVOICE)[0].field).toBe("bcc");
    expect(getMentions(world, { ...INVOICE, to: ODILE })[0].field).toBe("bcc");
    expect(getMentions(world, BUDGET)[0].field).toBe("to");
  });

  test("has no chip on an encrypted draft, unless letters are typed", () => {
    const world = createOfficeWorld()
      .send({ to: WALT, daysAgo: 90 })
      .send({ ...INVOICE, to: ODILE, bcc: WALT, times: 4 });
    const getChips = (draft) => getAddresses(getAdvice(world, { ...INVOICE, ...draft }).chips);
    for (const draft of [{ to: ODILE }, { body: "Hi Walt,\nany news?", subject: "" }]) {
      expect(getChips(draft)).toContain(walt);
      expect(getChips({ ...draft, isEncrypted: true })).not.toContain(walt);
    }
    expect(getChips({ to: ODILE, isEncrypted: true, typed: "wa" })).toContain(walt);
  });
});

test("no suggestion or remedy puts a Bcc recipient, or someone who is usually in Bcc, into To or Cc", () => {
  const hiddenAddress = fc.constantFrom(walt, waltHome, "walt+tax@books.example");
  const scenario = fc.record({
    placement: fc.constantFrom("pill", "list", "initial", "history"),
    address: hiddenAddress,
    to: fc.subarray([TOM, INES, ODILE]),
    text: fc.constantFrom(BUDGET, PERMIT, {}),
    opening: fc.constantFrom("", "Hi Walt,\n", "Hi Tom and Walt,\n", "Adding Walt.\n"),
    typed: fc.constantFrom(undefined, "", "wa"),
    isEncrypted: fc.boolean(),
  });
  const getVisibleAddresses = (world: World, draft) => {
    const { advisor } = world;
    const { chips, more, group } = advisor.advise(draft, NOW);
    const remedies = advisor.check(draft, NOW).flatMap((warning) => warning.remedies);
    const added = remedies.flatMap((remedy) => {
      if (remedy.kind === "add") return { ...remedy.person, field: remedy.field };
      const isInBcc = getAddresses(draft.bcc).includes(remedy.address);
      return remedy.kind === "replace" ? { ...remedy.with, field: isInBcc ? "bcc" : "to" } : [];
    });
    const suggestions = [
      chips,
      more,
      group,
      added,
      advisor.getChips(draft, NOW),
      advisor.completeMention(draft, "w", NOW),
    ].flat();
    return getAddresses(suggestions.filter(({ field }) => field !== "bcc"));
  };
  const baseWorld = createWorld();
  const property = fc.property(scenario, ({ placement, address, to, text, opening, ...options }) => {
    const common = { ...text, ...options, to: to.join(", "), body: `${opening}${text.body ?? "Any news?"}` };
    const placements = {
      pill: { bcc: address },
      list: { listMembers: { bcc: [address] }, addressed: [...to.map(parseAddress), address] },
      initial: { initialBcc: [address] },
      history: {},
    };
    const world =
      placement === "history" ? createWorld().send({ to: REYES, bcc: address, times: 8, every: 0.01 }) : baseWorld;
    const visible = getVisibleAddresses(world, buildDraft({ ...common, ...placements[placement] }));
    expect(visible.filter((candidate) => [walt, waltHome, address].includes(candidate))).toEqual([]);
    // The control shows that the same draft does suggest him when he is not hidden.
    expect(getVisibleAddresses(baseWorld, buildDraft(common))).toContain(walt);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

describe("a draft with a confidentiality mark", () => {
  const MARKED = { ...BUDGET, subject: `Confidential: ${BUDGET.subject}` };
  const getUnasked = (world: World, draft) => {
    const { chips, group } = getAdvice(world, draft);
    return getAddresses([...chips, ...group, ...world.advisor.getChips(buildDraft(draft), NOW)]);
  };

  test.each([undefined, ""])("has unasked suggestions only from its own parties, with typed = %j", (typed) => {
    const world = createWorld();
    const draft = { to: INES, typed };
    expect(getUnasked(world, { ...BUDGET, ...draft })).toContain(walt);
    expect(new Set(getUnasked(world, { ...MARKED, ...draft }))).toEqual(new Set([tom]));
    expect(getAddresses(getAdvice(world, { ...MARKED, ...draft }).more)).toContain(walt);
  });

  test.each([{}, { to: INES, typed: "wa" }, { to: INES, cc: "desk@books.example", typed: "" }])(
    "has a chip for an outsider with %j",
    (draft) => expect(getUnasked(createWorld(), { ...MARKED, ...draft })).toContain(walt),
  );

  test("has no Bcc chip for another party", () => {
    const world = createOfficeWorld().send({ ...INVOICE, to: ODILE, bcc: WALT, times: 4 });
    expect(getUnasked(world, { ...INVOICE, to: ODILE })).toContain(walt);
    expect(getUnasked(world, { ...INVOICE, to: ODILE, subject: "Invoice, privileged" })).not.toContain(walt);
  });
});
