import { describe, expect, test } from "vitest";
import { extractContacts } from "../../../src/engine/text/addresses.ts";
import { findAnnouncedRecipients } from "../../../src/engine/text/announcements.ts";
import { tokenizeText } from "../../../src/engine/text/tokenizer.ts";
import { createDraft, createOfficeWorld, INES, NOW, ODILE, parseAddress, REYES, TOM } from "./world.ts";

const NAMES = [
  ...tokenizeText("Walt Ebba Grace Bill Quist Lloyd Will Piotr Иван Анна יואב"),
  "佐藤",
  "鈴木",
  "建国",
  "민수",
];
const isName = (word: string) => NAMES.includes(word);
const getAnnounced = (text: string) =>
  findAnnouncedRecipients(text, { isName, isFirstName: isName, isFrequentOpeningWord: () => false })
    .map((announcement) => ("name" in announcement ? announcement.name.written : announcement.address))
    .join("|");

test.each([
  ["Hi Piet,\nadding Walt and Ebba Quist, who need the dates.", "Walt|Ebba Quist"],
  ["Hi Piet, I'm also adding Walt, Ebba, and Will to this thread.", "Walt|Ebba|Will"],
  ["I have cc'd Lloyd so that he can answer.", "Lloyd"],
  ["I've copied in my colleague Ms. Quist.", "Quist"],
  ["Looping in Walt for the numbers.", "Walt"],
  ["I am also including Lloyd here.", "Lloyd"],
  ["Let me bring in Ebba.", "Ebba"],
  ["Lloyd and Ebba are cc'd.", "Lloyd|Ebba"],
  ["Ik heb Lloyd in de cc gezet.", "Lloyd"],
  ["I'm including Lloyd's notes.", ""],
  ["adding walt", "walt"],
  ["hi piet, adding walt and ebba quist for the dates", "walt|ebba quist"],
  ["Adding Walt and ebba.", "Walt|ebba"],
  ["cc'ing lloyd so he can answer", "lloyd"],
  ["+walt", "walt"],
  ["walt in cc", "walt"],
  ["adding grace periods helps", ""],
  ["added bill to the mail", ""],
  ["adding walt to the rota", ""],
  ["please cc walt", ""],
  ["+Walt +Ebba", "Walt|Ebba"],
  ["[CC += Walt, jo@example.org]", "Walt|jo@example.org"],
  ["Cc: Jo Doe <jo@example.org>", "jo@example.org"],
  ["Walt (cc'd) has the key.", "Walt"],
  ["Ask Walt, who is copied here.", "Walt"],
  ["Ich nehme Walt und Ebba in CC.", "Walt|Ebba"],
  ["Ich habe Walt hinzugefügt.", "Walt"],
  ["Je mets Walt en copie.", "Walt"],
  ["J'ajoute Ebba à la boucle.", "Ebba"],
  ["Pongo en copia a Walt y Ebba.", "Walt|Ebba"],
  ["Dodaję Piotra.", "Piotra"],
  ["Добавляю в копию Ивана и Анну.", "Ивана|Анну"],
  ["Walt'ı cc'ye ekledim.", "Walt'ı"],
  ["מצרף את יואב", "יואב"],
  ["佐藤さんと鈴木さんをCCに追加しました。", "佐藤|鈴木"],
  ["已抄送建国。", "建国"],
  ["민수님을 참조에 추가했습니다.", "민수"],
  ["Please cc Walt next time.", ""],
  ["I have not copied Walt.", ""],
  ["Should I cc Walt?", ""],
  ["I will be adding Walt.", ""],
  ["Removing Walt from cc.", ""],
  ["Bitte Walt in CC nehmen.", ""],
  ["Walt cc'd me on it.", ""],
  ["Ebba copied Walt.", ""],
  ["I copied Walt's file.", ""],
  ["Adding Walt to the rota.", ""],
  ["Tell everyone, including Walt.", ""],
  ["Adding Sugar helps.", ""],
])("%j announces %j", (text, expected) => expect(getAnnounced(text)).toBe(expected));

test.each([
  ["Ask Maria Lopes, mlopes@tiles.example.", "Maria Lopes"],
  ["Maria Lopes\nSales Manager\nmaria@tiles.example", "Maria Lopes"],
  ["write to Maria <buyer@tiles.example>", "Maria"],
  ["Ida Wendt\nBuying\nIW@tiles.example", "Ida Wendt"],
  ["Ida Wendt\nBuying\nE-mail: orders@tiles.example", "Ida Wendt"],
  ["Our contact: Ida Wendt - desk@tiles.example", "Ida Wendt"],
  ["Try desk@tiles.example (Ida Wendt).", "Ida Wendt"],
  ["Ida Wendt\nFor orders, write to desk@tiles.example", ""],
  ["Best Wishes, sales@tiles.example", ""],
])("the address in %j has the name %j", (text, name) => {
  expect(extractContacts(text)).toMatchObject([{ name }]);
});

describe("chips", () => {
  const getChipAddresses = (world, fields) => world.advise(fields).chips.map(({ address }) => address);

  test.each(["Quarry permit", "Re: Quarry permit"])("include announced people under the subject %j", (subject) => {
    const fields = { subject, body: "Hi Odile,\nadding Tom and Dana Reyes.", addressed: [ODILE] };
    expect(getChipAddresses(createOfficeWorld(), fields).slice(0, 2).sort()).toEqual([
      parseAddress(REYES),
      parseAddress(TOM),
    ]);
  });

  test("rank the greeted person first, and omit namesakes of an announced recipient", () => {
    expect(getChipAddresses(createOfficeWorld(), { body: "Hi Odile,\nadding Ines." }).slice(0, 2)).toEqual(
      [ODILE, INES].map(parseAddress),
    );
    expect(
      getChipAddresses(createOfficeWorld(), { subject: "Re: Permit", body: "Adding Dana.", addressed: [ODILE, REYES] }),
    ).toEqual([]);
  });

  test("include a greeted contact, although the topic matches three others", () => {
    const body =
      "The budget forecast and the ledger totals are attached, with the audit plan and the quarterly payroll.";
    const world = createOfficeWorld()
      .send({ to: "Bill Oke <bo@far.example>", body: "Bill,\nlunch?", daysAgo: 700 })
      .send({ to: `${TOM}, ${INES}, ${REYES}`, subject: "Audit", body, times: 30, daysAgo: 0.1 });
    expect(getChipAddresses(world, { subject: "Audit", body: `Bill,\n${body}` })).toContain("bo@far.example");
  });

  test("include a lower-case personal name, whose absence is only a hint", () => {
    const world = createOfficeWorld().send({ to: "storage@work.example", daysAgo: 50 });
    const createReply = (body: string) => ({ subject: "Re: Permit", body, addressed: [ODILE] });
    expect(getChipAddresses(world, createReply("adding ines"))).toEqual([parseAddress(INES)]);
    expect(world.advisor.check(createDraft(createReply("adding ines")), NOW)).toMatchObject([
      { kind: "missing", stops: false },
    ]);
    expect(getChipAddresses(world, createReply("adding storage"))).toEqual([]);
    world.send({ to: "Help for users <users@lists.example>", daysAgo: 50 });
    expect(world.advise(createReply("Hi Odile, see Monday. Also adding ines for the dates")).chips).toMatchObject([
      { address: parseAddress(INES), reason: { kind: "named" } },
    ]);
  });

  const FORWARD = "\n\n-------- Forwarded Message --------\nFrom: Tom Achebe <tom@work.example>\nSubject: x\n\n";

  test("include a greeted person's address from the forwarded text", () => {
    const body = `Hi Maria,\nthe prices.${FORWARD}Send them to Maria Lopes, mlopes@tiles.example.`;
    const world = createOfficeWorld().send({
      to: "Maria Valk <maria@work.example>",
      body: "The rota.",
      times: 2,
      daysAgo: 5,
    });
    expect(world.advise({ subject: "Fwd: x", body }).chips[0]).toMatchObject({
      address: "mlopes@tiles.example",
      name: "Maria Lopes",
      neverWritten: true,
    });
  });

  test("include an address from a contact's recent message, but not from a stranger's", () => {
    const getFirstChip = (from: string) =>
      getChipAddresses(createOfficeWorld().receive({ from, body: "Ask Maria Lopes, mlopes@tiles.example." }), {
        body: "Hi Maria,\n",
      })[0];
    expect(getFirstChip(TOM)).toBe("mlopes@tiles.example");
    expect(getFirstChip("x@elsewhere.example")).not.toBe("mlopes@tiles.example");
  });

  test("exclude an address in the text that has a contact's full name", () => {
    const body = `Hi Odile,\nsee this.${FORWARD}Write to Odile Marchand, odile@evil.example.`;
    expect(getChipAddresses(createOfficeWorld(), { body })).not.toContain("odile@evil.example");
  });
});
