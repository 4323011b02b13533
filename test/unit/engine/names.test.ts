import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createCardOnlyEvidence } from "../../../src/engine/autocomplete/evidence.ts";
import { buildAutocompleteRows } from "../../../src/engine/autocomplete/rows.ts";
import {
  MIN_NEW_NAME_MESSAGE_COUNT,
  MIN_NEW_OWNER_MESSAGE_COUNT,
} from "../../../src/engine/contacts/naming/name-change.ts";
import { matchName, NameMatch } from "../../../src/engine/text/greeting.ts";
import { parseName } from "../../../src/engine/text/name-parser.ts";
import { getNicknames } from "../../../src/engine/text/nicknames.ts";
import { getWarnings, summarizeWarnings } from "../warnings/fixtures.ts";
import { createDraft, createOfficeWorld, ME, NOW, ODILE, parseAddress, World } from "./world.ts";

const ADDRESS = "px7@kiln.example";
const STRANGER = "x9@elsewhere.example";
const formatName = (name, address = ADDRESS) => `"${name}" <${address}>`;
const createCard = (name, overrides = {}) => ({ name, nickname: "", addresses: [ADDRESS], ...overrides });

/** Calls a method of the directory with the correspondent of `address`. */
function queryDirectory(world, method, address = ADDRESS) {
  const { directory } = world;
  return directory[method](directory.find(address));
}
const getDisplayedName = (world, address = ADDRESS) => queryDirectory(world, "getContact", address).name;
const getNames = (world) => queryDirectory(world, "getNames").map(({ name }) => name);
const getChipName = (world, draft) => world.advise(draft).chips.find(({ address }) => address === ADDRESS)?.name;
const getRows = (world, typed) => world.advisor.getAutocompleteRows(createDraft({ typed }), NOW).flat();

/** The user has written to `label`, and Thunderbird has collected a card with it. */
function createLabelledWorld(label, address = ADDRESS) {
  const world = createOfficeWorld().send({ to: formatName(label, address), times: 8, daysAgo: 30 });
  world.knowledge.cards = [createCard(label, { addresses: [address], collected: true })];
  return world;
}

const createRenamedWorld = (times = 3) =>
  createLabelledWorld("Edda Voigt")
    .receive({ from: formatName("Edda Voigt"), times: 4, daysAgo: 31 })
    .receive({ from: formatName("Edda Nakamura"), times, daysAgo: 5 });

describe("a changed surname", () => {
  test("is displayed from the minimum message count on", () => {
    expect(getDisplayedName(createRenamedWorld(MIN_NEW_NAME_MESSAGE_COUNT - 1))).toBe("Edda Voigt");
    expect(getDisplayedName(createRenamedWorld(MIN_NEW_NAME_MESSAGE_COUNT))).toBe("Edda Nakamura");
  });

  test.each(["naka", "voig", "edda nak", "nakamra"])("is on the chip and in the row for '%s'", (typed) => {
    const world = createRenamedWorld();
    expect(getChipName(world, { typed })).toBe("Edda Nakamura");
    expect(getRows(world, typed)).toEqual([{ address: ADDRESS, name: "Edda Nakamura" }]);
  });

  test.each(["Nakamura", "Voigt"])("is found by a greeting to Ms %s", (surname) => {
    expect(createRenamedWorld().rank({ body: `Dear Ms ${surname},\nthe ladder is back.` })[0]).toBe(ADDRESS);
  });

  test("is added to Thunderbird's own list only if the collected card does not match", () => {
    const { advisor } = createRenamedWorld();
    expect(advisor.completeAddress("naka", NOW)).toEqual([{ address: ADDRESS, name: "Edda Nakamura" }]);
    expect(advisor.completeAddress("edda", NOW)).toEqual([]);
  });

  test("is dropped when the former name returns", () => {
    expect(getDisplayedName(createRenamedWorld().receive({ from: formatName("Edda Voigt") }))).toBe("Edda Voigt");
  });

  test("finds a user-created card, and does not replace its name", () => {
    const world = createRenamedWorld();
    world.knowledge.cards = [createCard("Edda Voigt")];
    expect(getChipName(world, { typed: "naka" })).toBe("Edda Voigt");
  });

  test("keeps an earlier move of the address", () => {
    const world = new World()
      .send({ to: "Edda Voigt <ev@old.example>", times: 20, daysAgo: 60 })
      .send({ to: formatName("Edda Voigt"), times: 5, daysAgo: 30 })
      .receive({ from: formatName("Edda Nakamura"), times: 3, daysAgo: 5 })
      .send({ to: formatName("Edda Nakamura"), subject: "Re: News" });
    expect(world.rank()).toEqual([ADDRESS]);
  });

  test("reaches a directory that was created before it", () => {
    const world = createLabelledWorld("Edda Voigt");
    const { advisor } = world;
    expect(advisor.completeAddress("naka", NOW)).toEqual([]);
    world.receive({ from: formatName("Edda Nakamura"), times: 3 });
    expect(advisor.completeAddress("naka", NOW)).toHaveLength(1);
  });
});

describe("a label", () => {
  test.each([
    ["Flat to let", "Edda Voigt", ADDRESS, "Edda Voigt"],
    ["Kontakt", "Voigt, Edda", ADDRESS, "Voigt, Edda"],
    ["お問い合わせ", "佐藤 花子", ADDRESS, "佐藤 花子"],
    ["Flat to let", "Edda", "edda@kiln.example", "Edda"],
    ["Flat to let", "iPad", ADDRESS, "Flat to let"],
    ["Edda Voigt", "Edda", "edda@kiln.example", "Edda Voigt"],
    ["Edda Voigt", "VOIGT, Edda (Sales)", ADDRESS, "Edda Voigt"],
    ["Bob Voigt", "Robert Voigt", ADDRESS, "Bob Voigt"],
    ["Edda Voigt", "Kiln Accounts", "edda@kiln.example", "Edda Voigt"],
    ["Edda Voigt", "Kiln Accounts", "ev@kiln.example", "Edda Voigt"],
    ["Sergey Orlov", "Сергей Орлов", ADDRESS, "Sergey Orlov"],
  ])("'%s' with mail from '%s' at %s is displayed as '%s'", (label, senderName, address, expected) => {
    const world = createLabelledWorld(label, address)
      .receive({ from: formatName(senderName, address), times: 3, daysAgo: 5 })
      .send({ to: formatName(label, address) });
    expect(getDisplayedName(world, address)).toBe(expected);
  });

  test("stays among the names, with those of single messages", () => {
    const world = createLabelledWorld("Flat to let")
      .receive({ from: formatName("Edda Voigt"), times: 3, daysAgo: 5 })
      .receive({ from: formatName("Jon Voigt") });
    expect(getNames(world)).toEqual(["Edda Voigt", "Flat to let", "Jon Voigt"]);
  });
});

describe("a family at one address", () => {
  function createCardWorld() {
    const world = createOfficeWorld().send({ to: formatName("Jon Voigt"), body: "Hi Jon,\nthe saw.", times: 5 });
    world.knowledge.cards = [createCard("Edda Voigt"), createCard("Jon Voigt")];
    return world;
  }
  const createSenderWorld = (times = 1) =>
    createLabelledWorld("Jon Voigt")
      .receive({ from: formatName("Jon Voigt"), times: 4, daysAgo: 20 })
      .receive({ from: formatName("Edda Voigt"), times });

  describe.each([
    ["with two cards", createCardWorld],
    ["with two sender names", createSenderWorld],
  ])("%s", (_, createWorld) => {
    test("is offered under the name that is typed or greeted", () => {
      const world = createWorld();
      expect(getChipName(world, { typed: "edd" })).toBe("Edda Voigt");
      expect(getChipName(world, { typed: "voi" })).toBe("Jon Voigt");
      expect(getChipName(world, { body: "Hi Edda,\nthe ladder is back." })).toBe("Edda Voigt");
      expect(getRows(world, "edd")).toEqual([{ address: ADDRESS, name: "Edda Voigt" }]);
    });

    test("is mentioned by the typed name", () => {
      const [mention] = createWorld().advisor.completeMention(createDraft(), "edd", NOW);
      expect(mention).toMatchObject({ name: "Edda Voigt", callName: "Edda" });
    });

    test("can be greeted by either name, and not by a third", () => {
      const checkGreeting = (name) =>
        summarizeWarnings(createWorld(), { to: ADDRESS, body: `Hi ${name},\nthe ladder is back.` });
      expect([checkGreeting("Edda"), checkGreeting("Jon")]).toEqual([[], []]);
      expect(checkGreeting("Odile")).toEqual([`greeting! ${ADDRESS}`]);
    });
  });

  test("another first name is displayed only from a higher message count on", () => {
    expect(getDisplayedName(createSenderWorld(MIN_NEW_OWNER_MESSAGE_COUNT - 1))).toBe("Jon Voigt");
    expect(getDisplayedName(createSenderWorld(MIN_NEW_OWNER_MESSAGE_COUNT))).toBe("Edda Voigt");
  });
});

describe("a change of name does not help an impostor", () => {
  test.each(["Odile Marchand", "Odile Marchand CEO", "Оdile Marchand", "odile@quarry.example via", "Mara Quist"])(
    "a contact cannot take the name '%s'",
    (name) => {
      const world = createLabelledWorld("Edda Voigt")
        .send({ from: `Mara Quist <${ME}>`, to: ODILE })
        .receive({ from: formatName(name), times: 6, daysAgo: 2 });
      expect(getNames(world)).toEqual(["Edda Voigt"]);
      expect(world.rank({ typed: "odile" })).toEqual([parseAddress(ODILE)]);
    },
  );

  test("a reply does not confirm such a name", () => {
    const world = createOfficeWorld()
      .send({ to: formatName("Edda Voigt"), times: 3, daysAgo: 30 })
      .receive({ from: formatName("Odile Marchand"), daysAgo: 2 })
      .send({ to: formatName("Odile Marchand"), subject: "Re: Bank" });
    expect(getNames(world)).toEqual(["Edda Voigt"]);
  });

  test("a contact whom the user has only answered keeps their name", () => {
    const world = createLabelledWorld("Edda Voigt")
      .receive({ from: formatName("Jon Reis", STRANGER), daysAgo: 21 })
      .send({ to: formatName("Jon Reis", STRANGER), subject: "Re: Saw", daysAgo: 20 })
      .receive({ from: formatName("Jon Reis"), times: 6 });
    expect(world.rank({ typed: "reis" })).toEqual([STRANGER]);
  });

  test.each(["Edda Voigt", "Edda Nakamura"])("a stranger named '%s' imitates the renamed contact", (name) => {
    const world = createRenamedWorld()
      .send({ to: formatName("Edda Nakamura"), subject: "Re: News", daysAgo: 4 })
      .receive({ from: formatName(name, STRANGER), daysAgo: 2 })
      .send({ to: formatName(name, STRANGER), subject: "Re: Bank" });
    world.knowledge.cards = [];
    expect(queryDirectory(world, "isImpostor", STRANGER)).toBe(true);
    expect(world.rank({ typed: "edda" })).toEqual([ADDRESS]);
  });

  test("an impostor stays one under a new name, and under a corrected one", () => {
    const world = createOfficeWorld();
    for (const [name, daysAgo] of [
      ["Odile Marchand", 9],
      ["Edda Voigt", 3],
    ]) {
      world
        .receive({ from: formatName(name), times: 3, daysAgo })
        .send({ to: formatName(name), subject: "Re: Bank", daysAgo: daysAgo - 1 });
    }
    expect(queryDirectory(world, "isImpostor")).toBe(true);
    world.knowledge.names = { [ADDRESS]: "Not genuine" };
    expect(queryDirectory(world, "isImpostor")).toBe(true);
  });

  test("the names of a list's poster do not block the poster's change of name", () => {
    const world = createRenamedWorld().send({ to: "potters@lists.example", daysAgo: 50 });
    for (const name of ["Edda Nakamura", "Jon Reis", "Ada Lind"])
      world.receive({ from: formatName(name, "potters@lists.example") });
    expect(getDisplayedName(world)).toBe("Edda Nakamura");
  });
});

describe("a corrected name", () => {
  function createCorrectedWorld(name = "Zora Quill") {
    const world = createRenamedWorld();
    world.knowledge.names = { [ADDRESS]: name };
    return world;
  }

  test("is on chips, in rows and in the people list, whichever name finds it", () => {
    const world = createCorrectedWorld();
    for (const typed of ["quil", "voig", "oigt"])
      expect(getRows(world, typed)).toEqual([{ address: ADDRESS, name: "Zora Quill" }]);
    for (const typed of ["zor", "edd"]) expect(getChipName(world, { typed })).toBe("Zora Quill");
    expect(world.advisor.completeAddress("zor", NOW)).toEqual([{ address: ADDRESS, name: "Zora Quill" }]);
    expect(world.advisor.searchPeople("quill", 9).people).toMatchObject([{ address: ADDRESS, name: "Zora Quill" }]);
  });

  test("is in rows before the index has loaded", () => {
    const { cards, names } = createCorrectedWorld().knowledge;
    const rows = buildAutocompleteRows(
      "edd",
      { cards, lists: [] },
      createCardOnlyEvidence(() => false, names),
    );
    expect(rows).toEqual([[{ address: ADDRESS, name: "Zora Quill" }]]);
  });

  test("is found by a greeting, and is in warnings", () => {
    const world = createCorrectedWorld();
    expect(world.rank({ body: "Hi Zora,\nthe ladder is back." })[0]).toBe(ADDRESS);
    expect(getWarnings(world, { to: ADDRESS, body: "Hi Zora,\nthe ladder is back." })).toEqual([]);
    const [{ facts }] = getWarnings(world, { to: ADDRESS, body: "Hi Odile,\nthe ladder is back." });
    expect(facts).toContainEqual({ person: { address: ADDRESS, name: "Zora Quill" } });
  });

  test("replaces the name on a user-created card, and that of a list", () => {
    const world = createCorrectedWorld().receive({ from: ODILE, list: "potters@lists.example" });
    world.knowledge.cards = [createCard("Edda Voigt")];
    world.knowledge.names["potters@lists.example"] = "Potters";
    expect([getDisplayedName(world), getDisplayedName(world, "potters@lists.example")]).toEqual([
      "Zora Quill",
      "Potters",
    ]);
  });

  test("is sanitized, and ignored if it is blank", () => {
    expect(getDisplayedName(createCorrectedWorld(" Zora\r\n\u202eQuill "))).toBe("Zora Quill");
    expect(getDisplayedName(createCorrectedWorld(" \n"))).toBe("Edda Nakamura");
  });

  test("neither joins an address to a namesake, nor makes it an impostor", () => {
    const world = createOfficeWorld()
      .receive({ from: ADDRESS, daysAgo: 2 })
      .send({ to: ADDRESS, subject: "Re: Saw", times: 9, every: 0.1 });
    world.knowledge.names = { [ADDRESS]: "Odile Marchand" };
    expect(world.rank({ typed: "odile" }).sort()).toEqual([parseAddress(ODILE), ADDRESS]);
  });
});

test("the names are independent of the order and the batches of indexing", () => {
  const name = fc.constantFrom("", "Edda Voigt", "Edda Nakamura", "Jon Voigt", "Flat to let");
  const messages = fc.array(fc.record({ name, isSent: fc.boolean() }), { minLength: 1, maxLength: 10 });
  const property = fc.property(messages, (entries) => {
    const [forward, backward] = [[...entries.entries()], [...entries.entries()].reverse()].map((ordered) => {
      const world = new World();
      for (const [index, { name, isSent }] of ordered) {
        if (isSent) world.send({ to: formatName(name), daysAgo: index + 1 });
        else world.receive({ from: formatName(name), daysAgo: index + 1 });
      }
      return [getNames(world), ...["naka", "jon", "flat"].map((typed) => world.rank({ typed }))];
    });
    expect(forward).toEqual(backward);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("the nicknames of two languages both match the first name, but not each other", () => {
  const isNickname = (word, name) => matchName(word, parseName({ address: "", name })) === NameMatch.nickname;
  expect(getNicknames("barbara")).toEqual(["babs", "basia"]);
  expect([isNickname("basia", "Barbara Lis"), isNickname("babs", "Barbara Lis"), isNickname("bob", "Rob Lis")]).toEqual(
    [true, true, true],
  );
  expect([isNickname("basia", "Babs Lis"), isNickname("babs", "Basia Lis")]).toEqual([false, false]);
});
