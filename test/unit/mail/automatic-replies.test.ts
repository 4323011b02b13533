import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSample } from "./samples.ts";

/** Friday, 6 March 2026, at noon in the local time zone. */
const REPLY_DATE = new Date(2026, 2, 6, 12);
const toDay = (month, day, year = 2026) => new Date(year, month - 1, day).getTime();
const readReply = (body, headers = { "Auto-Submitted": "auto-replied" }) =>
  readSample({ Date: REPLY_DATE.toUTCString(), "Content-Type": "text/plain; charset=utf-8", ...headers }, body);
const readAbsence = async (body, headers) => (await readReply(body, headers)).absence;

describe("detection", () => {
  const body = "I am on leave until 19 March.";

  test.each([
    { "Auto-Submitted": "auto-replied (vacation)" },
    { "X-Autoreply": "yes" },
    { "X-Autorespond": "Quarry permit" },
    { Precedence: "auto_reply" },
    { "Auto-Submitted": "auto-generated", Subject: "AUTO: Sam Lee is out of the office" },
    { Subject: "Automatische Antwort: Quarry permit" },
    { Subject: "[EXTERNAL] Réponse automatique : Quarry permit" },
    { Subject: "[Auto-Reply] Quarry permit" },
    { Subject: "自動応答: Quarry permit" },
  ])("%o marks an automatic reply, which is bulk mail", async (headers) => {
    expect(await readReply(body, headers)).toMatchObject({ bulk: true, absence: { until: toDay(3, 20) } });
  });

  test.each([
    {},
    { "Auto-Submitted": "no" },
    { "Auto-Submitted": "auto-generated", Subject: "New comment on your page" },
    { Subject: "Out of office next week" },
    { Subject: "Auto: Inspektion" },
    { Subject: "Re: Automatic reply: Quarry permit" },
    { Subject: "Out of office: March", Cc: "tom@example.org" },
    { "Auto-Submitted": "auto-replied", From: "no-reply@example.org" },
  ])("%o gives no absence", async (headers) => expect(await readAbsence(body, headers)).toBeUndefined());
});

describe("the period", () => {
  test.each([
    "I'm away until Thursday 19 March.",
    "I am out of the office and back on 20 March.",
    "I am out of the office from 2 March and will not return until 20 March.",
    "I am on annual leave 2-19 March.",
    "I'll be out 3/2 through 3/19.",
    "I am on holiday until 19/03/2026.",
    "I am travelling until the 19th.",
    "I am on vacation. I will be back on Friday, March 20th.",
    "I am out of the office March 18 & 19th.",
    "I am away and will get back to you after 19 March.",
    "I am on leave until 19 March. Entries are accepted until 30 April.",
    "This mailbox is no longer read, as I am on sabbatical until 19 March.",
    "Ich bin vom 02.03. bis einschließlich 19.03. nicht im Büro.",
    "Ich bin im Urlaub (2.3. - 19.3.26).",
    "Ich bin zurzeit abwesend. Ab Freitag, den 20.03.2026 bin ich wieder erreichbar.",
    "Ich bin im Urlaub und am 20. März zurück.",
    "Je suis absente du 2 au 19 mars inclus.",
    "Je suis en congé, de retour le 20 mars.",
    "Estaré fuera de la oficina hasta el 19 de marzo.",
    "Estoy de vacaciones. Regreso el 20 de marzo.",
    "Sono fuori ufficio fino al 19 marzo.",
    "Ik ben afwezig t/m 19 maart.",
    "Ik ben met vakantie. Vanaf 20 maart ben ik weer aanwezig.",
    "Estou de férias até 19 de março.",
    "Jag är på semester och är tillbaka den 20 mars.",
    "Jeg holder ferie til og med 19. marts.",
    "Jeg har ferie og er tilbake 20. mars.",
    "Olen lomalla 19.3. asti.",
    "Jestem na urlopie do 19 marca.",
    "Jsem mimo kancelář do 19. března.",
    "19 Mart tarihine kadar ofis dışında olacağım.",
    "Я в отпуске с 2 по 19 марта.",
    "Я у відпустці до 19 березня.",
    "3月19日まで不在にしております。",
    "休暇をいただいております。3月20日より出社いたします。",
    "我正在休假，3月20日返回。",
    "3월 19일까지 휴가입니다.",
  ])("%s ends as 20 March starts", async (body) => expect(await readAbsence(body)).toEqual({ until: toDay(3, 20) }));

  test.each([
    ["I am out of the office today.", { until: toDay(3, 7) }],
    ["I will be back on Wednesday.", { until: toDay(3, 11) }],
    ["I will be back March 9 from 8:30am to 5:00pm.", { until: toDay(3, 9) }],
    ["I am away until 04/03.", { until: toDay(3, 5) }],
    ["I am away until 03/10.", { until: toDay(3, 11) }],
    ["I am away until 10/03.", { until: toDay(3, 11) }],
    ["Ich bin bis 03.10. in Elternzeit.", { until: toDay(10, 4) }],
    ["I am on parental leave until 11 January.", { until: toDay(1, 12, 2027) }],
    ["I am away until 1 September 2027.", { until: toDay(9, 2, 2027) }],
    ["I am away until 1 October 2027.", {}],
    ["I will be away from 1 April to 8 April.", { from: toDay(4, 1), until: toDay(4, 9) }],
    ["I am on leave from 2 March.", {}],
    ["I am out of the office. Our fair opens its doors on 3 April.", {}],
    ["I have left for a conference and am out of town.", {}],
  ])("%s", async (body, expected) => expect(await readAbsence(body)).toEqual(expected));

  test("is read from the responder's own subject, but not from the answered one", async () => {
    const readSubject = (Subject) => readAbsence("Thank you.", { "Auto-Submitted": "auto-replied", Subject });
    expect(await readSubject("On leave until 19 March Re: Permit")).toEqual({ until: toDay(3, 20) });
    expect(await readSubject("Automatic reply: On leave until 19 March")).toBeUndefined();
    expect(await readSubject("Re: On leave until 19 March")).toBeUndefined();
  });

  test("a last day and the following day of return give the same end", async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 300 }), async (offset) => {
        const formatDay = (day) =>
          new Date(toDay(3, day)).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
        const expected = { until: toDay(3, 7 + offset) };
        expect(await readAbsence(`I am away until ${formatDay(6 + offset)}.`)).toEqual(expected);
        expect(await readAbsence(`I am away, back on ${formatDay(7 + offset)}.`)).toEqual(expected);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

test.each([
  "I no longer work at the quarry.",
  "Sam Lee has left the company. Mail is forwarded until 30 April.",
  "My last day at Granite Ltd was 27 February.",
  "Ich bin seit dem 01.03.2026 nicht mehr für die Granit GmbH tätig.",
  "Je ne fais plus partie de la société.",
  "Ya no trabajo en esta empresa.",
  "Ik ben niet meer werkzaam bij Graniet.",
  "2月末をもちまして退職いたしました。",
])("%s is a departure", async (body) => expect(await readAbsence(body)).toEqual({ hasLeft: true }));

test.each([
  "Thank you for your message. We will reply by 10 March.",
  "We answer mail that arrives out of office hours on the next day.",
  "I have left the office for the day.",
  "I no longer work on Fridays.",
  "Your ticket is open. You wrote: I am on holiday until 19 March.",
  "Vielen Dank, Ihre Nachricht ist eingegangen. In der Urlaubszeit antworten wir später.",
  "Received, thank you.\n\n> I am on holiday until 19 March.",
])("%s is no absence", async (body) => expect(await readAbsence(body)).toBeUndefined());
