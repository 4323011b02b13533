import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addJoin, addSplit } from "../../../src/engine/contacts/joining/choices.ts";
import { isSameOrganisation, Organisations } from "../../../src/engine/contacts/organisations.ts";
import { parseContacts } from "../../../src/mail/address.ts";
import { createOfficeWorld, DAY, HOME, INES, ME, NOW, ODILE, PERMIT, parseAddress, TOM, World } from "./world.ts";

const OLD = "Gil Amado <gil@old.example>";
const NEW = "Gil Amado <ga@new.example>";
const [oldAddress, newAddress, odile] = [OLD, NEW, ODILE].map(parseAddress);
const createCard = (addresses, overrides = {}) => ({ name: "Gil Amado", nickname: "", addresses, ...overrides });

function getKind(world: World, address) {
  const directory = world.directory;
  return directory.getKind(directory.find(address));
}

const createOldAddressWorld = () => new World().send({ to: OLD, times: 30, every: 3, daysAgo: 40 });
const createAlternatingWorld = (first = OLD, second = NEW, overrides = {}) =>
  new World()
    .send({ to: first, times: 8, every: 4, daysAgo: 3, ...overrides })
    .send({ to: second, times: 7, every: 4, ...overrides });

describe("an address change", () => {
  test.each([
    ["without an overlap", (world) => world.send({ to: NEW, times: 3 })],
    ["with an overlap", (world) => world.send({ to: NEW, daysAgo: 44 }).send({ to: NEW, times: 3 })],
    ["with a late mail to the old address", (world) => world.send({ to: NEW, times: 6, daysAgo: 3 }).send({ to: OLD })],
    ["with the name spelled otherwise", (world) => world.send({ to: `"AMADO, Gil" <${newAddress}>`, times: 3 })],
  ])("%s, although Thunderbird has collected a card for each address", (_, addMessages) => {
    const world = addMessages(createOldAddressWorld());
    world.knowledge.cards = [oldAddress, newAddress].map((address) => createCard([address], { collected: true }));
    expect(world.rank()).toEqual([newAddress]);
  });

  test.each([
    ["a stranger writes under the name", (world) => world.receive({ from: NEW, times: 30 })],
    [
      "the user has only answered that stranger",
      (world) => world.receive({ from: NEW, daysAgo: 9 }).send({ to: NEW, subject: "Re: Bank", times: 3 }),
    ],
    [
      "someone whom the user writes to takes the name",
      (world) => world.send({ to: newAddress, times: 5, daysAgo: 2 }).receive({ from: NEW }),
    ],
    [
      "the old address still writes",
      (world) => world.send({ to: NEW, times: 3, daysAgo: 9 }).receive({ from: OLD, times: 4 }),
    ],
    ["an organisation numbers its namesakes", (world) => world.send({ to: "Gil Amado <gil2@old.example>", times: 5 })],
    [
      "a forger's mail has another Reply-To",
      (world) => world.receive({ from: OLD, replyTo: parseContacts(NEW), times: 5 }),
    ],
  ])("is not detected when %s", (_, addMessages) => {
    expect(addMessages(createOldAddressWorld()).rank()).toContain(oldAddress);
  });
});

describe("a namesake who appears as the other address becomes inactive", () => {
  const isSamePerson = (before, after) =>
    new World()
      .send({ to: OLD, times: 30, every: 3, daysAgo: 40, ...before })
      .send({ to: TOM })
      .send({ to: NEW, times: 4, ...after })
      .directory.isSamePerson(oldAddress, newAddress);

  test.each([
    ["their initials", { to: `"Gil A. Amado" <${oldAddress}>` }, { to: `"Amado, Gil R." <${newAddress}>` }],
    ["the identity that writes to them", {}, { from: HOME }],
    ["their co-recipients", { cc: TOM }, { cc: ODILE }],
  ])("is distinguished by %s", (_, before, after) => expect(isSamePerson(before, after)).toBe(false));

  test.each([
    ["an initial is left out", { to: `"Gil A. Amado" <${oldAddress}>` }, {}],
    ["the user has changed their own address too", { from: HOME }, {}],
    ["they have new colleagues", { cc: "ann@old.example" }, { cc: "bo@new.example" }],
    ["someone gets mail with both", { cc: `${TOM}, ${INES}` }, { cc: `${ODILE}, ${INES}` }],
  ])("is not detected in an address change where %s", (_, before, after) =>
    expect(isSamePerson(before, after)).toBe(true),
  );
});

describe("grouping addresses into people", () => {
  test("a +tag is the same person, unless it has another name", () => {
    expect(createAlternatingWorld(OLD, "Gil Amado <gil+jobs@old.example>").rank()).toHaveLength(1);
    expect(createAlternatingWorld("Ann Lee <lee+a@old.example>", "Bo Lee <lee+b@old.example>").rank()).toHaveLength(2);
  });

  test("a work and a webmail address with one name are joined only with a common co-recipient", () => {
    const home = "Gil Amado <gil.amado@gmail.com>";
    expect(createAlternatingWorld(OLD, home).directory.isSamePerson(oldAddress, parseAddress(home))).toBe(false);
    expect(createAlternatingWorld(OLD, home, { cc: TOM }).directory.isSamePerson(oldAddress, parseAddress(home))).toBe(
      true,
    );
  });

  test("the draft's content selects between two active addresses", () => {
    const world = new World()
      .send({ ...PERMIT, to: OLD, times: 8, every: 4, daysAgo: 3 })
      .send({ subject: "Sailing", body: "Wind for Sunday!", to: NEW, times: 7, every: 4 });
    world.knowledge.cards = [createCard([oldAddress, newAddress])];
    expect(world.rank(PERMIT)).toEqual([oldAddress]);
    expect(world.rank({ subject: "Sailing", body: "Wind for Sunday?" })).toEqual([newAddress]);
  });

  test("the latest join or split overrides other evidence", () => {
    const world = createOldAddressWorld().send({ to: NEW, times: 3 });
    const applyChoice = (change, ...args) =>
      Object.assign(world.knowledge, change({ joins: [], splits: [], ...world.knowledge }, ...args));
    applyChoice(addSplit, oldAddress, [oldAddress, newAddress]);
    expect(world.rank()).toHaveLength(2);
    applyChoice(addJoin, [oldAddress], [newAddress]);
    expect(world.advisor.searchPeople("old.example", 5).people).toMatchObject([
      { address: newAddress, otherAddresses: [oldAddress], sent: 33 },
    ]);
    applyChoice(addSplit, newAddress, [oldAddress, newAddress]);
    expect(world.advisor.searchPeople("gil", 5).total).toBe(2);
  });

  test.each([oldAddress, newAddress])("dismissing %s excludes the person, permanently or for one draft", (address) => {
    const world = createAlternatingWorld();
    world.knowledge.cards = [createCard([oldAddress, newAddress])];
    expect(world.rank({ dismissed: [address] })).toEqual([]);
    world.knowledge.blocked = [address];
    expect(world.rank()).toEqual([]);
  });

  test("after a move, dismissing the new address dismisses both, and dismissing the old one only that", () => {
    const world = createOldAddressWorld().send({ to: NEW, times: 3 });
    world.knowledge.blocked = [newAddress];
    expect(world.rank()).toEqual([]);
    world.knowledge.blocked = [oldAddress];
    expect(world.rank()).toEqual([newAddress]);
  });

  test("the grouping is independent of the query order", () => {
    const all = [oldAddress, newAddress, "gil+x@old.example", "gil@gmail.com", "g.il@gmail.com"];
    const address = fc.constantFrom(...all);
    const pairs = fc.array(fc.tuple(address, address), { maxLength: 2 });
    const mail = fc.array(fc.record({ address, times: fc.integer({ min: 1, max: 5 }), daysAgo: fc.nat(60) }), {
      maxLength: 6,
    });
    const property = fc.property(mail, pairs, pairs, pairs, (messages, joins, splits, cards) => {
      const world = new World();
      for (const { address, ...schedule } of messages) world.send({ to: `Gil Amado <${address}>`, ...schedule });
      Object.assign(world.knowledge, { joins, splits, cards: cards.map((pair) => createCard([...new Set(pair)])) });
      const groupAddresses = (order) => {
        const directory = world.directory;
        const correspondents = order.flatMap((address) => directory.find(address) ?? []);
        return Object.fromEntries(
          correspondents.map((member) => [
            member.address,
            directory.getPerson(member).addresses.map((alias) => alias.address),
          ]),
        );
      };
      expect(groupAddresses(all)).toEqual(groupAddresses(all.toReversed()));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("an own address", () => {
  const alias = "shop@work.example";

  test.each([
    ["Delivered-To", alias, { deliveredTo: [ME, alias] }],
    ["a catch-all without such headers", alias, {}],
    ["an address elsewhere that forwards", "mq@alumni.example", { deliveredTo: [ME, "mq@alumni.example"] }],
    ["a dotted spelling", "ma.ra@work.example", { cc: TOM }],
  ])("is detected from %s", (_, to, overrides) => {
    const world = createOfficeWorld().receive({ ...PERMIT, from: ODILE, to, times: 4, ...overrides });
    expect(world.directory.isOwn(to)).toBe(true);
    expect(world.rank(PERMIT)).not.toContain(to);
  });

  test.each([
    [
      "a team's address that they write to",
      (world) => world.send({ to: alias }).receive({ from: ODILE, to: alias, deliveredTo: [alias] }),
      alias,
    ],
    ["a colleague whose mail they get in Bcc", (world) => world.receive({ from: TOM, to: alias, times: 4 }), alias],
    [
      "what a stranger's header claims",
      (world) => world.receive({ from: "x@evil.example", deliveredTo: [newAddress] }),
      newAddress,
    ],
  ])("is not %s", (_, addMessages, address) => {
    expect(addMessages(createOfficeWorld()).directory.isOwn(address)).toBe(false);
  });

  test("is not a contact whose mail is filed in Sent", () => {
    const world = new World().send({ to: ODILE }).send({ from: ODILE, to: ME, cc: TOM, times: 3 });
    expect(world.index.counts).toMatchObject({ sent: 1, received: 3 });
    expect(world.rank()[0]).toBe(odile);
  });
});

describe("kinds of address", () => {
  const list = "bees@lists.example";
  const posters = [ODILE, TOM, INES];

  test("a list that rewrites From yields the poster, and never takes the poster's name", () => {
    const from = `Ilse Brandt via Bees <${list}>`;
    const world = createOfficeWorld()
      .receive({ from, to: list, list, author: parseContacts("Ilse Brandt <ib@honey.example>")[0], times: 3 })
      .send({ to: from, subject: "Re: Frames" });
    const { chips, more: overrides } = world.advise({ body: "Hi Ilse,\nkeep this to yourself." });
    expect(chips[0].address).toBe("ib@honey.example");
    expect([...chips, ...overrides].find(({ address }) => address === list).name).toBe("");
    expect(getKind(world, list)).toBe("list");
  });

  test("a list without list headers is detected from three posters", () => {
    const world = posters.reduce((result, from) => result.receive({ from, to: list }), new World());
    expect(getKind(world, list)).toBe("list");
  });

  test.each([
    [
      "sends under its users' names",
      (world) =>
        ["Lena Voss", "Kofi Lund", "Ana Ruiz"].map((name) => world.receive({ from: `${name} <app@board.example>` })),
    ],
    [
      "has a ticket address in Reply-To",
      (world) =>
        world.receive({
          from: "Lena Voss <app@board.example>",
          replyTo: parseContacts("reply+93ab1@in.board.example"),
        }),
    ],
  ])("a service that %s is not offered", (_, addMessages) => {
    const world = createOfficeWorld();
    addMessages(world);
    expect(getKind(world, "app@board.example")).toBe("service");
    expect(world.rank({ body: "Hi Lena," })).not.toContain("app@board.example");
  });

  test("a ticket's address is offered only when the user's own text has it", () => {
    const ticket = "reply+k7f3a9c1@forge.example";
    const world = createOfficeWorld().send({ ...PERMIT, to: ticket, times: 5 });
    expect(world.rank(PERMIT)).not.toContain(ticket);
    expect(world.rank({ body: `Reported by ${ticket}` })).toContain(ticket);
  });

  test("forged mail does not turn a contact into a list", () => {
    const world = createOfficeWorld()
      .receive({ from: ODILE })
      .receive({ from: "x@evil.example", list: odile, times: 9 });
    for (const name of ["Odile Marchand", "A Bell", "Cy Dunn", "Ed Fox"]) world.receive({ from: `${name} <${odile}>` });
    expect(getKind(world, odile)).toBe("person");
  });

  test("an unknown sender is suggested at their Reply-To, unless they imitate a contact", () => {
    const replyTo = parseContacts("yh@post.example");
    const world = createOfficeWorld().receive({ from: "Yara Holm <yara@out.example>", replyTo });
    expect(world.rank({ body: "Hi Yara," })[0]).toBe("yh@post.example");
    const forged = createOfficeWorld().receive({ ...PERMIT, from: "Odile Marchand <x@evil.example>", replyTo });
    expect(forged.rank(PERMIT)).not.toContain("yh@post.example");
  });

  test("a bounced address is a former one", () => {
    const world = createOldAddressWorld().send({ to: NEW });
    world.knowledge.bounces = { [oldAddress]: NOW - 30 * DAY };
    expect(world.rank()).toEqual([newAddress]);
  });
});

describe("organisations", () => {
  const organisations = new Organisations(["mara@mail.example.co.uk", "mara@gmail.com"]);

  test.each([
    ["a@sales.example.co.uk", "example.co.uk", "own"],
    ["a@example.com.au", "example.com.au", "other"],
    ["a@example.com", "example.com", "other"],
    ["a@example.onmicrosoft.com", "example.onmicrosoft.com", "other"],
    ["a@localhost", "localhost", "other"],
    ["a@gmail.com", "gmail.com", "webmail"],
    ["a@yahoo.co.jp", "yahoo.co.jp", "webmail"],
    ["a@posteo.de", "posteo.de", "webmail"],
  ])("%s is at %s, which is %s", (address, domain, kind) => {
    expect(organisations.getOrganisation(address)).toMatchObject({ domain, kind });
  });

  test("two webmail addresses do not share an organisation", () => {
    expect(
      isSameOrganisation(organisations.getOrganisation("a@gmail.com"), organisations.getOrganisation("b@gmail.com")),
    ).toBe(false);
  });
});

test.each(["muel", "MÜL", "mull"])("the people search matches Müller by %j", (query) => {
  expect(createOfficeWorld().send({ to: "Jörg Müller <x7@firm.example>" }).advisor.searchPeople(query, 5).total).toBe(
    1,
  );
});
