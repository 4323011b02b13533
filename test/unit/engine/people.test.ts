import { describe, expect, test } from "vitest";
import { computeSigmoid } from "../../../src/engine/math/layers.ts";
import { rankPool } from "../../../src/engine/ranker/ranking.ts";
import { buildCandidatePool } from "../../../src/engine/retrieval/candidates.ts";
import { toDisplayAddress } from "../../../src/mail/address.ts";
import { createOfficeWorld, DAY, HOME, INES, ME, NOW, ODILE, PERMIT, parseAddress, TOM, World } from "./world.ts";

const odile = parseAddress(ODILE);
const createCard = (name, addresses, nickname = "") => ({ name, nickname, addresses });

describe("address normalisation and grouping", () => {
  test("letter case and punycode variants are one address", () => {
    const world = new World();
    for (const to of ["JSmith@Example.org", "jsmith@example.org", "jo@bücher.example", "jo@xn--bcher-kva.example"]) {
      world.send({ to });
    }
    expect(world.rank().map(toDisplayAddress).sort()).toEqual(["jo@bücher.example", "jsmith@example.org"]);
  });

  test("the user is never suggested, in any case, with a tag, or as another identity", () => {
    const world = new World().send({ to: `MARA@Work.example, mara+shop@work.example, ${HOME}, ${TOM}`, times: 5 });
    expect(world.rank({ body: `Mara, write to ${HOME}` })).toEqual([parseAddress(TOM)]);
  });

  test("an identity that is added later is no longer suggested", () => {
    const world = new World().send({ to: `mara@club.example, ${TOM}`, times: 5 });
    world.knowledge.own.push("mara@club.example");
    expect(world.rank()).toEqual([parseAddress(TOM)]);
  });

  test("after 200 mails to an old job and 3 to the new address, the new address is offered", () => {
    const world = new World()
      .send({ ...PERMIT, to: ODILE, times: 200, daysAgo: 10 })
      .send({ to: "Odile Marchand <om@granite.example>", body: "Congratulations!", times: 3 });
    expect(world.rank(PERMIT)).toEqual(["om@granite.example"]);
    expect(world.rank({ ...PERMIT, addressed: [ODILE] })).toEqual([]);
  });

  test("a short overlap after a long history is still an address change", () => {
    const moved = "Odile Marchand <om@granite.example>";
    const world = new World()
      .send({ ...PERMIT, to: ODILE, times: 45, daysAgo: 20 })
      .send({ to: moved, times: 2, daysAgo: 21.5 })
      .send({ to: moved, times: 3 });
    expect(world.rank(PERMIT)).toEqual(["om@granite.example"]);
  });

  test("the probabilities of a person's old and new address are summed", () => {
    const world = createOfficeWorld().send({
      ...PERMIT,
      to: "Odile Marchand <om@granite.example>",
      times: 3,
      every: 0.01,
      daysAgo: 0.01,
    });
    world.knowledge.joins = [[odile, "om@granite.example"]];
    const { advisor } = world;
    const pool = buildCandidatePool(world.analyse({}), []);
    const { ranked } = rankPool(pool, advisor.network);
    const moved = ranked.find(({ correspondent }) => correspondent.address === "om@granite.example");
    expect(moved.probability).toBeGreaterThan(computeSigmoid(moved.logit) + 0.01);
  });

  test("two addresses on one card give one suggestion, the one in current use", () => {
    const world = new World().send({ ...PERMIT, to: ODILE, times: 30, daysAgo: 5 }).send({ to: "o@home.example" });
    world.knowledge.cards = [createCard("Odile M.", [odile, "o@home.example"])];
    expect(world.advise(PERMIT).chips).toMatchObject([{ address: "o@home.example", name: "Odile M." }]);
    expect(world.rank({ ...PERMIT, addressed: [ODILE] })).toEqual([]);
  });

  test("two people with one name are both offered, in a stable order", () => {
    const messages = ["Jo Lund <jo@north.example>", "Jo Lund <jo@south.example>"].map((to) => ({
      to,
      times: 6,
      every: 3,
    }));
    const ranking = new World().send(messages[0]).send(messages[1]).rank({ body: "Hi Jo," });
    expect(ranking.toSorted()).toEqual(["jo@north.example", "jo@south.example"]);
    expect(new World().send(messages[0]).send(messages[1]).rank({ body: "Hi Jo," })).toEqual(ranking);
  });

  test("namesakes with separate cards are never joined", () => {
    const world = new World()
      .send({ to: "Jo Lund <jo@north.example>", times: 9, daysAgo: 10 })
      .send({ to: "Jo Lund <jo@south.example>", times: 3 });
    world.knowledge.cards = [createCard("Jo Lund", ["jo@north.example"]), createCard("Jo Lund", ["jo@south.example"])];
    expect(world.rank({ body: "Hi Jo," })).toHaveLength(2);
  });
});

describe("suggestions exclude", () => {
  test("a blocked address, and a blocked domain with its subdomains", () => {
    const world = new World().send({ to: `odile@gmial.example, a@mail.ads.example, b@roads.example`, times: 3 });
    Object.assign(world.knowledge, { blocked: ["odile@gmial.example"], blockedDomains: ["ads.example"] });
    expect(world.rank()).toEqual(["b@roads.example"]);
  });

  test("someone dismissed, for that draft only", () => {
    expect(createOfficeWorld().rank({ ...PERMIT, dismissed: [odile] })).not.toContain(odile);
  });

  test.each([
    ["comes from it", (world) => world.receive({ from: ODILE, daysAgo: 0.5 })],
    ["is sent to it", (world) => world.send({ to: ODILE, daysAgo: 0.5 })],
  ])("a bounced address, until mail %s", (_, addMessage) => {
    const world = createOfficeWorld();
    world.knowledge.bounces = { [odile]: NOW - DAY };
    expect(world.rank(PERMIT)).not.toContain(odile);
    expect(addMessage(world).rank(PERMIT)[0]).toBe(odile);
  });

  test("someone only ever in Bcc, even when the draft names them", () => {
    const world = new World().send({ ...PERMIT, to: TOM, bcc: ODILE, times: 20 });
    expect(world.rank({ ...PERMIT, body: `${PERMIT.body} ${odile}` })).toEqual([parseAddress(TOM)]);
  });

  test("someone only ever in Bcc, even when Thunderbird has collected their address", () => {
    const world = new World().send({ ...PERMIT, to: TOM, bcc: ODILE, times: 20 });
    world.knowledge.cards = [createCard("Odile Marchand", [odile])];
    expect(world.rank(PERMIT)).toEqual([parseAddress(TOM)]);
  });

  test("noreply addresses and bulk mail", () => {
    const world = new World()
      .send({ to: `no-reply@shop.example, ${TOM}` })
      .receive({ from: "noreply@bank.example", times: 5 })
      .receive({ from: "news@paper.example", bulk: true, times: 5 });
    expect(world.rank()).toEqual([parseAddress(TOM)]);
  });

  test.each([
    "Odile Marchand",
    '"Marchand, Odile"',
    '"ODILE  MARCHAND (CEO)"',
    '"Odile M. Marchand via Docs"',
    "Оdile Marchand",
    '"odile@quarry.example"',
    "Mara Quist",
  ])("a stranger with the display name %s", (name) => {
    const world = createOfficeWorld()
      .send({ from: `Mara Quist <${ME}>`, to: TOM })
      .receive({ ...PERMIT, from: `${name} <x@evil.example>`, times: 20, every: 0.01, daysAgo: 0.01 });
    expect(world.rank(PERMIT)).not.toContain("x@evil.example");
    expect(world.advise(PERMIT).chips[0]).toMatchObject({ address: odile, name: "Odile Marchand" });
  });

  test("the recipients of messages forged from the user's address", () => {
    const world = createOfficeWorld().receive({ ...PERMIT, from: ME, to: "Odile <x@evil.example>", times: 20 });
    expect(world.index.counts).toEqual(createOfficeWorld().index.counts);
  });

  test("a display name that a stranger gives a contact", () => {
    const world = createOfficeWorld().receive({ from: "x@evil.example", cc: `Do Not Use <${odile}>`, daysAgo: 0.1 });
    expect(world.advise(PERMIT).chips[0].name).toBe("Odile Marchand");
  });
});

describe("candidates without sent messages", () => {
  test("someone who only wrote to the user is marked as never written to", () => {
    const world = createOfficeWorld().receive({
      from: "Priya Nair <priya@lab.example>",
      subject: "Soil samples",
      daysAgo: 0.1,
    });
    const [chip] = world.advise({ subject: "Soil samples", body: "Hi Priya," }).chips;
    expect(chip).toMatchObject({ address: "priya@lab.example", neverWritten: true });
  });

  test.each(["Hi Wilhelmina,", "Hi Mina,"])("a contact from the address book, greeted with %s", (body) => {
    const world = createOfficeWorld();
    world.knowledge.cards = [createCard("Wilhelmina Kors", ["wk@farm.example"], "Mina")];
    expect(world.advise({ body }).chips[0]).toMatchObject({ address: "wk@farm.example", neverWritten: true });
  });
});

describe("ranking robustness", () => {
  test("the sending identity determines the first suggestion", () => {
    const world = new World()
      .send({ to: TOM, times: 40, daysAgo: 0.1 })
      .send({ from: HOME, to: "Nana <nana@family.example>", times: 8, every: 5, daysAgo: 3 });
    expect(world.rank({ from: HOME })[0]).toBe("nana@family.example");
    expect(world.rank({ from: ME })[0]).toBe(parseAddress(TOM));
  });

  test("a Message-ID is indexed once, and the sent copy takes precedence", () => {
    const world = new World().receive({ key: "k", from: INES }).send({ key: "k", to: TOM, times: 3 });
    world.send({ key: "k", to: TOM, inSent: false });
    expect(world.index.counts).toEqual({ sent: 1, received: 0, people: 1 });
  });

  test("a message with 400 recipients puts none of them in the top three", () => {
    const recipients = Array.from({ length: 400 }, (_, index) => `guest${index}@party.example`).join(",");
    const world = createOfficeWorld().send({ to: recipients, subject: "Party", daysAgo: 0.01 });
    expect(world.rank().slice(0, 3).join()).not.toContain("guest");
  });

  test("a date in the future counts as the oldest", () => {
    const world = createOfficeWorld().send({ to: "once@clock.example", daysAgo: -4000 });
    expect(world.rank().slice(0, 3)).not.toContain("once@clock.example");
    expect(world.advisor.searchPeople("once", 5)).toMatchObject({ total: 1, people: [{ last: 0, sent: 1 }] });
  });
});
