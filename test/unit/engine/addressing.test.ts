import { describe, expect, test } from "vitest";
import { SharedTerm } from "../../../src/engine/retrieval/words/similarity.ts";
import { parseContacts } from "../../../src/mail/address.ts";
import { readContent } from "../../../src/mail/content.ts";
import * as w from "./world.ts";

const { parseAddress, createOfficeWorld } = w;
const getAddresses = (people) => people.map(({ address }) => address);
const getChipAddresses = (world, fields) => getAddresses(world.advise(fields).chips);

describe("with the caret in an address row", () => {
  test("typed letters filter the chips, and the content ranks them", () => {
    expect(getChipAddresses(createOfficeWorld(), { subject: w.LEASE.subject, typed: "d" })).toEqual(
      [w.REYES, w.REED].map(parseAddress),
    );
    expect(getChipAddresses(createOfficeWorld(), { subject: w.CHOIR.subject, typed: " DA" })).toEqual(
      [w.REED, w.REYES].map(parseAddress),
    );
    expect(getChipAddresses(createOfficeWorld(), { typed: "zz" })).toEqual([]);
  });

  test.each([
    ["Una O'Shea", "o'"],
    ["Una O’Shea", "O'Sh"],
    ["Ravi K. Shaw", "ravi k"],
    ["Dr. Ravi Shaw", "dr ra"],
    ["Jörg Müller", "muel"],
    ["Jo\u0308rg Müller", "joerg mul"],
    ["Joerg Mueller", "müll"],
    ["Åse Sørli", "aase soe"],
    ["김민수", "기"],
    ["김민수", "김ㅁ"],
  ])("%s matches the typed text %j", (name, typed) => {
    const world = createOfficeWorld().send({ to: `"${name}" <x7@firm.example>`, daysAgo: 90 });
    expect(getChipAddresses(world, { typed })).toEqual(["x7@firm.example"]);
  });

  test.each([
    ["qua", [w.ODILE]],
    ["@QUARRY.ex", [w.ODILE]],
    ["work", [w.TOM, w.INES]],
    ["dana law", [w.REYES]],
    ["dana @ch", [w.REED]],
    ["büch", ["jo@mail.alte-bücher.example"]],
    ["exam", []],
    ["@", []],
    ["dana@qua", []],
  ])("the domain query %j matches the expected addresses", (typed, people) => {
    const world = createOfficeWorld().send({ to: "jo@mail.alte-bücher.example" });
    expect(getChipAddresses(world, { typed }).sort()).toEqual(people.map(parseAddress).sort());
  });

  test("a short prefix that matches a name does not match a domain", () => {
    const world = createOfficeWorld().send({ to: "Quade Lister <ql@lab.example>", daysAgo: 90 });
    expect(getChipAddresses(world, { typed: "qua" })).toEqual(["ql@lab.example"]);
  });

  test("chips are shown although the draft has a recipient", () => {
    expect(getChipAddresses(createOfficeWorld(), { ...w.PERMIT, addressed: [w.ODILE] })).toEqual([]);
    expect(getChipAddresses(createOfficeWorld(), { ...w.PERMIT, addressed: [w.ODILE], typed: "" })).toHaveLength(3);
  });
});

describe("autocomplete rows", () => {
  const getCompletions = (world: w.World, letters) => getAddresses(world.advisor.completeAddress(letters, w.NOW));

  test("are the matching people without a card", () => {
    const world = createOfficeWorld();
    world.knowledge.cards = [{ name: "", nickname: "", addresses: [parseAddress(w.REED)], collected: true }];
    expect(getCompletions(world, "Dana")).toEqual([parseAddress(w.REYES)]);
    expect(getCompletions(world, "")).toEqual([]);
  });

  test.each([
    "Odile Marchand <x@evil.example>",
    "Odile <odile@qaurry.example>",
    "odile@quarry.test",
    "odile@quarry-mail.example",
  ])("exclude the impostor %s", (from) => {
    expect(getCompletions(createOfficeWorld().receive({ from, times: 30 }), "od")).toEqual([parseAddress(w.ODILE)]);
  });

  const FABRE = "Odile Fabre <odile@bakery.example>";
  const reply = { subject: "Re: Flour", daysAgo: 0.5 };

  test.each([
    ["only wrote to the user", (world) => world.receive({ from: FABRE, times: 300, every: 0.01 })],
    ["was only replied to", (world) => world.receive({ from: FABRE }).send({ ...reply, to: FABRE })],
    ["was replied to for a year", (world) => world.send({ ...reply, to: FABRE, times: 12, every: 30 })],
    [
      "was only in Cc of a reply to all",
      (world) => world.receive({ from: w.TOM, cc: FABRE }).send({ ...reply, to: w.TOM, cc: FABRE }),
    ],
    [
      "was in Cc of a reply to all on an older message",
      (world) =>
        world
          .receive({ from: w.TOM, cc: FABRE, daysAgo: 3 })
          .receive({ from: w.TOM })
          .send({ ...reply, to: w.TOM, cc: FABRE }),
    ],
    ["was in Cc of a reply whose parent is not indexed", (world) => world.send({ ...reply, to: w.TOM, cc: FABRE })],
    [
      "was in Cc of a reply 31 days after the last possible parent",
      (world) => world.receive({ from: w.TOM, daysAgo: 31.5 }).send({ ...reply, to: w.TOM, cc: FABRE }),
    ],
    [
      "was in To of a reply, as a second Reply-To address would be",
      (world) => world.receive({ from: w.TOM }).send({ ...reply, to: `${w.TOM}, ${FABRE}` }),
    ],
  ])("exclude someone who %s", (_, addMessages) => {
    expect(getCompletions(addMessages(createOfficeWorld()), "od")).toEqual([parseAddress(w.ODILE)]);
  });

  test.each([
    ["got a new message", (world) => world.receive({ from: FABRE, daysAgo: 2 }).send({ to: FABRE })],
    ["got a forward", (world) => world.send({ to: FABRE, subject: "Fwd: Flour" })],
    [
      "was added to Cc of a reply",
      (world) => world.receive({ from: w.TOM, daysAgo: 30 }).send({ ...reply, to: w.TOM, cc: FABRE }),
    ],
  ])("include someone who %s", (_, addMessages) => {
    expect(getCompletions(addMessages(createOfficeWorld()), "od")).toEqual([w.ODILE, FABRE].map(parseAddress));
  });
});

describe("explicit evidence in the draft", () => {
  const withAttachment = (name, body = "") => ({
    content: readContent({ subject: "", body: { text: body }, attachments: [name] }),
  });
  const createAuditWorld = () =>
    createOfficeWorld().send({
      to: "ada@audit.example",
      ...withAttachment("PayrollLedger_03.xlsx"),
      times: 4,
      every: 30,
      daysAgo: 30,
    });

  test("an attachment name ranks the recipients of similarly named files first", () => {
    expect(getChipAddresses(createAuditWorld(), withAttachment("payroll-ledger-07.xlsx"))[0]).toBe("ada@audit.example");
    expect(getChipAddresses(createAuditWorld(), withAttachment("holiday-07.xlsx"))[0]).not.toBe("ada@audit.example");
    expect(
      getChipAddresses(createAuditWorld(), {
        ...withAttachment("payroll-ledger-07.xlsx", w.PERMIT.body),
        addressed: [w.ODILE],
      }),
    ).toEqual([]);
  });

  test("the sender of a mail that is forwarded as an attachment is a candidate", () => {
    const answers = { key: "k", from: parseContacts("Priya Nair <pn@lab.example>")[0], to: [], cc: [] };
    expect(createOfficeWorld().rank({ subject: "Fwd: Soil" })).not.toContain("pn@lab.example");
    expect(createOfficeWorld().rank({ subject: "Fwd: Soil", answers })).toContain("pn@lab.example");
  });
});

describe("a usual Bcc recipient of similar messages", () => {
  const INVOICE = { subject: "Invoice", body: "Please find the monthly invoice, payable in thirty days." };
  const BOOKS = "walt@books.example";
  const createInvoiceWorld = () =>
    createOfficeWorld().send({ ...INVOICE, to: w.ODILE, bcc: BOOKS, times: 4, every: 20 });

  test.each([w.ODILE, "new@client.example"])("is offered for Bcc on such a mail to %s", (to) => {
    expect(createInvoiceWorld().advise({ ...INVOICE, addressed: [to] }).chips).toContainEqual(
      expect.objectContaining({ address: BOOKS, field: "bcc", reason: { kind: "usuallyBcc" } }),
    );
  });

  test.each([
    ["on other mail", { ...w.PERMIT, addressed: [w.ODILE] }],
    ["before it has a recipient", INVOICE],
    ["for an address row", { ...INVOICE, addressed: [w.ODILE], typed: "" }],
    ["twice", { ...INVOICE, addressed: [w.ODILE, BOOKS] }],
    ["once dismissed", { ...INVOICE, addressed: [w.ODILE], dismissed: [BOOKS] }],
  ])("is not offered %s", (_, fields) => {
    const { chips, more } = createInvoiceWorld().advise(fields);
    expect(getAddresses([...chips, ...more])).not.toContain(BOOKS);
  });

  test("is suggested only for Bcc, although other messages have them in To", () => {
    const { chips, more } = createInvoiceWorld()
      .send({ to: BOOKS, times: 3 })
      .advise({ ...INVOICE, addressed: [w.ODILE] });
    expect([...chips, ...more].filter(({ address }) => address === BOOKS)).toMatchObject([{ field: "bcc" }]);
  });
});

test("a signature term matches each of 2,100 messages that have it", () => {
  const signed = { body: "Done.\n-- \nMara Quist, Planning" };
  const world = new w.World()
    .send({ ...signed, to: w.TOM, times: 2100, every: 0.01 })
    .send({ to: w.INES, times: 5, every: 3 });
  const { similarity } = world.analyse(signed);
  const countSignedMessages = (person) =>
    world.index
      .getCorrespondent(parseAddress(person))
      .sent.all.filter((message) => similarity.has(message, SharedTerm.signature)).length;
  expect([w.TOM, w.INES].map(countSignedMessages)).toEqual([2100, 0]);
});
