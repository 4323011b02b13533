import { describe, expect, test } from "vitest";
import { getBaseSubject } from "../../../src/mail/subject.ts";
import { readPlainText } from "./samples.ts";

const JO = { name: "Jo Doe", address: "jo@example.org" };
const AL = { name: "Al Roe", address: "al@example.org" };
const EXPECTED_PARTS = { own: "See below.", quoted: "The permit came." };
const buildBody = (intro: string, quoteMarker = "") =>
  `${EXPECTED_PARTS.own}\n\n${intro}\n\n${quoteMarker}${EXPECTED_PARTS.quoted}`;

describe.each(["> ", ""])("an attribution before the quote marker %j", (quoteMarker) => {
  test.each([
    "Vào Th 3, 3 thg 3, 2026 vào lúc 10:15 Jo Doe <jo@example.org> đã viết:",
    "Vào Th 3, 3 thg 3, 2026 vào lúc 10:15 Jo Doe <jo@example.org> đã\nviết:",
    "Στις Τρί 3 Μαρ 2026 στις 10:15 π.μ., ο/η Jo Doe <\njo@example.org> έγραψε:",
    "في الثلاثاء، 3 مارس 2026 في 10:15 ص، كتب Jo Doe <jo@example.org>:",
    "\u202bבתאריך יום ג׳, 3 במרץ 2026 ב-10:15 מאת \u202aJo Doe\u202c\u200f <\u202ajo@example.org\u202c\u200f>:\u202c",
    "2026년 3월 3일 (화) 오전 10:15, Jo Doe <jo@example.org>님이 작성:",
    "Jo Doe <jo@example.org> 于2026年3月3日周二 10:15写道：",
    "Pada Sel, 3 Mar 2026 pukul 10.15 Jo Doe <jo@example.org> menulis:",
    "เมื่อ อ. 3 มี.ค. 2569 เวลา 10:15 Jo Doe <jo@example.org> เขียนว่า:",
    "Jumanne, 3 Mac 2026 saa 10:15 Jo Doe <jo@example.org> aliandika:",
    "Ar Maw, 3 Mawrth 2026 am 10:15 ysgrifennodd yr awdur, 2026 Jo Doe\n<jo@example.org> fel hyn:",
    "৩ মার্চ, ২০২৬ ১০:১৫ Jo Doe <jo@example.org> লিখেছেন:",
  ])("parses %j", (line) => {
    expect(readPlainText(buildBody(line, quoteMarker))).toMatchObject({ ...EXPECTED_PARTS, quotedFrom: [JO] });
  });
});

test("parses an attribution with a line break inside the date", () => {
  const line = "Jo Doe <jo@example.org> ezt írta (időpont: 2026. márc. 3.,\nK, 10:15):";
  expect(readPlainText(buildBody(line, "> "))).toMatchObject({ ...EXPECTED_PARTS, quotedFrom: [JO] });
});

test.each(["Quoting Jo Doe <jo@example.org>:", "* Jo Doe <jo@example.org> [2026-03-03 10:15]:"])(
  "parses %j",
  (line) => {
    expect(readPlainText(buildBody(line, "> "))).toMatchObject({ ...EXPECTED_PARTS, quotedFrom: [JO] });
  },
);

describe("quoted headers", () => {
  const buildHeaderBlock = (labels: string, from = "Jo Doe <jo@example.org>", to = "Al Roe <al@example.org>") =>
    labels
      .split("|")
      .map((label, index) => `${label}: ${[from, "3/3/2026 10:15", to, "Permit"][index]}`)
      .join("\n");

  test.each([
    buildHeaderBlock("من|تاريخ الإرسال|إلى|الموضوع"),
    buildHeaderBlock("מאת|נשלח|אל|נושא"),
    buildHeaderBlock("Kutoka|Imetumwa|Kwa|Mada"),
    buildHeaderBlock("From|Imetumwa|Kwa|Mada"),
    `________________\n${buildHeaderBlock("გამომგზავნი|გაგზავნილია|მიმღები|თემა")}`,
    "---- 回复的原邮件 ----\n| 发件人 | Jo Doe<jo@example.org> |\n| 日期 | 2026年03月03日 |\n| 收件人 | Al Roe<al@example.org> |\n| 主题 | x |",
    "发件人：Jo Doe <jo@example.org>\n发送时间：2026年3月3日\n收件人：Al Roe <al@example.org>\n主　题：x",
  ])("parses %j", (headers) => {
    expect(readPlainText(buildBody(headers), "Re: Permit")).toMatchObject({
      ...EXPECTED_PARTS,
      quotedFrom: [JO],
      quotedTo: [AL],
    });
  });

  test("parses a block with unknown labels and no addresses", () => {
    const content = readPlainText(
      buildBody(buildHeaderBlock("Kutoka|Imetumwa|Kwa|Mada", "Jo Doe", "Al Roe")),
      "Re: Permit",
    );
    expect(content).toMatchObject({
      ...EXPECTED_PARTS,
      quotedFrom: [{ name: "Jo Doe" }],
      quotedTo: [{ name: "Al Roe" }],
    });
  });

  test.each(["Visit", "Re: Visit"])("does not classify meeting notes with the subject %j as a quote", (subject) => {
    const note = "Contact: Jo Doe <jo@example.org>\nWhen: 3/3/2026 10:15\nWhere: the quarry\nBring: boots\nSee you";
    expect(readPlainText(`Details:\n\n${note}`, subject).quoted).toBe("");
  });
});

test.each([
  ["ΠΡΘ: Permit", "forward"],
  ["ΑΠ: Permit", "reply"],
  ["إعادة توجيه: Permit", "forward"],
  ["Trả lời: Permit", "reply"],
  ["[EXTERNAL] RE: [EXT] Permit", "reply"],
  ["[Extern] Permit", "new"],
])("the subject %j is of kind %s", (subject, kind) => {
  expect([readPlainText("", subject).kind, getBaseSubject(subject)]).toEqual([kind, "Permit"]);
});

const TEXT = "Hi Odile,\nthe permit came.";

test.each([
  "CAUTION: This email originated from outside of the company. Do not click links.\n\n",
  "[EXTERNAL]\n",
  "This Message Is From an Untrusted Sender\nYou have not written to them before.\n\n",
  "U ontvangt niet vaak e-mail van jo@example.org. Meer informatie\n\n",
  "EXTERNAL EMAIL - be careful with attachments.\n",
  "This message comes from an external sender. Think before you open links or attachments.\n________________\n\n",
  "ACHTUNG: Diese E-Mail stammt von einem externen Absender.\nÖffnen Sie keine Anhänge.\n\n",
  "Attention : ce message provient de l'extérieur. Ne cliquez pas sur les liens.\n\n",
  "【注意】このメールは社外から送信されました。リンクに注意してください。\n\n",
  "Vous ne recevez pas souvent de courriers de jo@example.org. Pourquoi <https://aka.ms/LearnAboutSenderIdentification>\n\n[EXT]\n",
  "TAHADHARI: Barua pepe hii imetoka nje ya shirika. Usibofye viungo usivyovitambua kamwe.\n\n",
  "ZjQcmQRYFpfptBannerStart\nBe careful\n\nReport\nZjQcmQRYFpfptBannerEnd\n\n",
])("removes the banner %j from own text and quoted text", (banner) => {
  expect(readPlainText(banner + TEXT).own).toBe(TEXT);
  expect(readPlainText(`Yes\n\n-----Original Message-----\nFrom: Jo\nSubject: x\n\n${banner}${TEXT}`).quoted).toBe(
    TEXT,
  );
});

test.each([
  "Kind regards,\nSam Lee\nAcme Ltd\nIf this message reached you in error, please tell us and delete it. It is confidential and only for the addressee.",
  "Kind regards,\nSam Lee\n\nThis message is private and meant only for the person named above. Please tell us if that is not you.",
  "Diese E-Mail ist vertraulich. Wenn Sie sie irrtümlich erhalten haben, löschen Sie sie bitte.",
  "Cordialement,\nSam\n\n**********\nCe message est confidentiel. Si vous l'avez reçu par erreur, merci de le détruire.\n**********",
  "Wako,\nSam Lee\nAcme Ltd\n\nUjumbe huu ni wa siri na umekusudiwa mpokeaji pekee. Ukiupokea kimakosa, tafadhali uufute.",
  "Saygılarımla,\nSam Lee\nAcme A.Ş.",
  "Lugupidamisega\nSam Lee\nAcme OÜ\n+372 5555 0100",
  "DISCLAIMER: What you read here is privileged, and solely for the person to whom we sent it.",
  "本邮件含有保密信息，未经许可不得转发给任何其他单位或者个人。如您错收本邮件，请马上删除。",
  "Cofion cynnes,\nSam",
  "مع خالص التحية،\nسمير حداد",
  "김민수 드림\n한빛상사 영업팀\n전화 02-0000-0000",
  "━━━━━━━━━━\nみどり商事\n佐藤 花子\n━━━━━━━━━━",
  "よろしくお願いいたします。\n\n＝＝＝＝＝＝＝＝＝＝\n株式会社みどり商事 営業部\n佐藤 花子\nTEL: 03-0000-0000\n＝＝＝＝＝＝＝＝＝＝",
  "iPhone'umdan gönderildi",
])("detects the signature %j", (signature) => {
  expect(readPlainText(`${TEXT}\n\n${signature}`)).toMatchObject({
    own: TEXT,
    signature: signature.replaceAll("\n\n", "\n"),
  });
});

test("excludes a footer from own text if it also occurs in the quoted text", () => {
  const footer = "Acme has quarried granite in the valley for a hundred years. Visit our new yard this spring.";
  expect(readPlainText(`${TEXT}\n\nThanks,\nSam\n\n${footer}\n\nJo wrote:\n>> ${footer}`).own).toBe(TEXT);
});

test.each([
  "The external auditors came today. They want the sender of each invoice.\n\nPlease find out.",
  "URGENT: the outside wall has a crack.\n\nPlease come.",
  "Hi Odile,\n\nthis is confidential, so please delete it when you have read it through.",
  "Hi Odile,\n\nThanks,\nSam\n\nP.S. The permit is confidential, and it came by mistake. Please delete the copy.",
  "Please call the surveyor:\n\nJo Doe\nAcme Stone\n+44 20 0000 0000",
])("detects no banner, legal notice or contact block in %j", (text) => {
  expect(readPlainText(text).own).toBe(text.replaceAll("\n\n", "\n"));
});
