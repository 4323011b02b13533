import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  addRecipients,
  moveToBcc,
  replaceRecipient,
  revertRows,
} from "../../../src/background/compose/actions/row-edits.ts";
import { createGroupRows, toRecipientRow } from "../../../src/background/compose/address-rows/provider-book.ts";
import { toPill } from "../../../src/background/compose/rows.ts";
import { parseVCard } from "../../../src/background/vcard.ts";
import { extractAbsences } from "../../../src/engine/absences.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { getWrittenAddress, normalizeAddress, parseAddressSpelling, parseContacts } from "../../../src/mail/address.ts";
import { decodeSegmentRow, encodeSegmentRow } from "../../../src/store/segment-row.ts";
import "../../support/file-reader.ts";
import { createVCard } from "../options/fake-messenger.ts";
import { getWarnings } from "../warnings/fixtures.ts";
import { createDraft, createMail, createOfficeWorld, DAY, NOW, ODILE, TOM, World } from "./world.ts";

const WRITTEN = "İlkay@Tiles.example";
const PILL = `İlkay Demir <${WRITTEN}>`;
const address = normalizeAddress(WRITTEN);
const TILES = { subject: "Tile order", body: "Hi İlkay,\nthe glazed tiles are late." };
const createTileWorld = () => createOfficeWorld().send({ ...TILES, to: PILL, times: 8, daysAgo: 3 });
const findContact = (contacts) => contacts.find((contact) => contact.address === address);

function getPill(world, canonicalAddress = address) {
  const { directory } = world;
  return toPill(directory.getContact(directory.find(canonicalAddress)));
}

describe("parsing", () => {
  test.each([
    ["jo@example.org", "jo@example.org"],
    [" 'McKay@Example.org' ", "McKay@Example.org"],
    ["MAILTO:Jo\u202e@example.org", "Jo@example.org"],
    ["e\u0301mile@example.org", "e\u0301mile@example.org"],
    ["Jo@Bücher.example", "Jo@xn--bcher-kva.example"],
  ])("%j is put on a message as %j", (text, expected) => {
    expect(getWrittenAddress(parseAddressSpelling(text))).toBe(expected);
  });

  test("a pill has exactly the contact's address, for any writtenAddress", () => {
    const text = fc.oneof(
      fc.string(),
      fc.constantFrom(
        "al@example.org",
        "Jo@example.org>, <al@example.org",
        "'Jo@example.org'",
        "Jo@example.org\r\n",
        "mailto:Jo@example.org",
      ),
    );
    const property = fc.property(text, (writtenAddress) => {
      expect(toPill({ name: "", address: "jo@example.org", writtenAddress }).toLowerCase()).toBe("jo@example.org");
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the written address is on", () => {
  test("a chip, a mention and a group", () => {
    const world = createOfficeWorld().send({ ...TILES, to: `${PILL}, ${TOM}`, times: 12 });
    const { chips, group } = world.advise(TILES);
    const mentions = world.advisor.completeMention(createDraft(), "ilk", NOW);
    expect([chips, group, mentions].map(findContact).map(toPill)).toEqual([PILL, PILL, PILL]);
  });

  test("a row of either list, in any position", () => {
    const { advisor } = createTileWorld();
    const [row] = advisor.getAutocompleteRows(createDraft({ typed: "İl" }), NOW);
    expect(toRecipientRow(row).address).toBe(WRITTEN);
    expect(toRecipientRow(advisor.completeAddress("ilk", NOW)).address).toBe(WRITTEN);
    expect(toRecipientRow([...row, ...parseContacts(TOM)]).name).toBe(`${PILL}, Tom Achebe`);
  });

  test("a group row that is too narrow for the names", () => {
    const contacts = parseContacts(`${"İlkay ".repeat(30)}<${WRITTEN}>, Una <McKay@tiles.example>`);
    expect(createGroupRows(contacts, 900)).toEqual([{ name: `${WRITTEN},`, address: "McKay@tiles.example" }]);
  });

  test("the chip and the row of a card", () => {
    const world = new World();
    world.knowledge.cards = [parseVCard(createVCard("FN:İlkay Demir", `EMAIL:${WRITTEN}`))];
    expect(getPill(world)).toBe(PILL);
    expect(
      world.advisor
        .getAutocompleteRows(createDraft({ typed: "emir" }), NOW)
        .flat()
        .map(toPill),
    ).toEqual([PILL]);
  });

  test.each([
    ["own text", `Please ask ${WRITTEN} for tiles.`],
    ["an announcement", `Adding ${WRITTEN} to this.`],
    ["a quoted header", `See below.\n\nOn Tue, Mar 3, 2026 at 10:15 AM ${PILL} wrote:\n> The tiles.`],
  ])("the chip for an unknown address in %s", (_, body) => {
    expect(getWrittenAddress(findContact(createOfficeWorld().advisor.rank(createDraft({ body }), NOW)))).toBe(WRITTEN);
  });

  test("the chip for an address in a contact's message", () => {
    const world = createOfficeWorld().receive({ from: ODILE, body: `Please write to ${PILL}.` });
    expect(getWrittenAddress(findContact(world.advisor.rank(createDraft(TILES), NOW)))).toBe(WRITTEN);
  });

  test("a remedy that replaces a recipient", () => {
    const [{ remedies }] = getWarnings(createTileWorld(), { ...TILES, to: ODILE });
    expect(toPill(remedies[0].with)).toBe(PILL);
  });

  test("a remedy that corrects the domain of a new address", () => {
    const [{ remedies }] = getWarnings(createOfficeWorld(), { to: "İlkay@quarrry.example" });
    expect(toPill(remedies[0].with)).toBe("İlkay@quarry.example");
  });

  test("a remedy that adds the substitute from an automatic reply", () => {
    const reply = createMail({
      key: "away",
      from: ODILE,
      body: `Please ask ${WRITTEN}.`,
      absence: { until: NOW + DAY },
    });
    const [report] = extractAbsences([reply], NOW);
    const world = createOfficeWorld();
    world.knowledge.absences = { [report.address]: { ...report.absence, date: report.date } };
    const [{ remedies }] = getWarnings(world, { to: ODILE });
    expect(toPill(remedies[0].person)).toBe(WRITTEN);
  });

  test("an existing pill after any edit of its row, and after Undo", () => {
    const rows = { to: [PILL], cc: [], bcc: [], replyTo: [], newsgroups: [] };
    const [tom] = parseContacts(TOM);
    expect(
      addRecipients(rows, {}, [
        { ...tom, field: "to" },
        { address, name: "", field: "cc" },
      ]),
    ).toMatchObject({ to: [PILL, TOM], cc: [] });
    expect(moveToBcc(rows, [address]).bcc).toEqual([PILL]);
    const replaced = replaceRecipient(rows, {}, address, tom);
    expect(revertRows(replaced, rows, replaced, [])).toEqual(rows);
  });
});

describe("of several spellings", () => {
  const canonical = "mckay@tiles.example";

  test("the one that the user last chose is used, unless a user-created card has another", () => {
    const world = new World().send({ to: "MCKAY@tiles.example", daysAgo: 9 }).send({ to: "McKay@tiles.example" });
    expect(getPill(world, canonical)).toBe("McKay@tiles.example");
    world.knowledge.cards = [{ name: "", nickname: "", addresses: [canonical], collected: true }];
    expect(getPill(world, canonical)).toBe("McKay@tiles.example");
    world.knowledge.cards[0].collected = false;
    expect(getPill(world, canonical)).toBe(canonical);
  });

  test("a forged one with the Kelvin sign is not used, also after a reply", () => {
    const forged = "mc\u212Aay@tiles.example";
    const world = new World()
      .receive({ from: "McKay@tiles.example", daysAgo: 9 })
      .receive({ from: forged, daysAgo: 8 });
    expect(getPill(world, canonical)).toBe("McKay@tiles.example");
    world
      .send({ to: "McKay@tiles.example", subject: "Re: Tiles", daysAgo: 7 })
      .send({ to: forged, subject: "Re: Bank" });
    expect(getPill(world, canonical)).toBe("McKay@tiles.example");
  });
});

test("the spelling survives merging and storage, and Forget deletes it", async () => {
  const world = new World();
  for (let daysAgo = 1; daysAgo <= 20; daysAgo++) world.send({ to: `${PILL}, ${TOM}`, daysAgo });
  world.index = new MailIndex(await Promise.all(world.index.segments.map(encodeSegmentRow).map(decodeSegmentRow)));
  expect(getPill(world)).toBe(PILL);
  world.index.forget(new Map([[address, NOW]]));
  expect(world.index.segments.flatMap(({ names }) => names).join()).not.toContain("lkay");
});
