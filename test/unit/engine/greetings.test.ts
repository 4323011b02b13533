import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchGreetedName, NameMatch } from "../../../src/engine/text/greeting.ts";
import { parseName } from "../../../src/engine/text/name-parser.ts";
import { parseOpening } from "../../../src/engine/text/opening.ts";
import { foldText } from "../../../src/engine/text/tokenizer.ts";
import { createDraft, createOfficeWorld, NOW, World } from "./world.ts";

const parseDisplayName = (name: string) => parseName({ name, address: "x@firm.example" });
const getGreetedNames = (text: string) => parseOpening(text).greeted.map(({ written }) => written);

/**
 * Each row has a greeting with $ for the name, then "full name=greeted part" for three people. The last is expected.
 */
const FORMS = [
  ["Dear $,", "Ann Kerr=Ann", "Bob Lind=Bob", "Ravi Shaw=Ravi"],
  ["Dear Mr. $,", "Alan Kerr=Kerr", "Bob Lind=Lind", "Ravi Shaw=Shaw"],
  ["Sehr geehrte Frau Dr. $,", "Roth, Eva=Roth", "Lenz, Ute=Lenz", "Wendt, Ida=Wendt"],
  ["Geachte heer $,", "Jan de Wit=De Wit", "Bas Smit=Smit", "Kees van der Berg=Van der Berg"],
  ["Estimada Sra. $:", "Eva Gil Mora=Gil", "Luz Paz Rey=Paz", "Ana García López=García"],
  ["Bonjour $,", "MARTIN Claire=Claire", "PETIT Luc=Luc", "FOURNIER Thibault=Thibault"],
  ["Kedves $!", "Kiss Anna=Anna", "Varga Bence=Bence", "Farkas Gergely=Gergely"],
  ["Chào anh $,", "Lê Văn Nam=Nam", "Trần Minh Đức=Đức", "Nguyễn Văn Tuấn=Tuấn"],
  ["Merhaba $ Bey,", "Emre Kaya=Emre", "Burak Demir=Burak", "TARIK YILDIZ=Tarık"],
  ["$ Hanım merhaba,", "Ayşe Kaya=Ayşe", "Elif Demir=Elif", "Işıl Şahin=Işıl"],
  ["Szanowny Panie $,", "Adam Bąk=Adamie", "Marek Wrona=Marku", "Paweł Wałęga=Pawle"],
  ["Уважаемый $!", "Орлов Олег Ильич=Олег Ильич", "Котов Лев=Лев Львович", "Иванов Пётр Сергеевич=Петр Сергеевич"],
  ["$, добрый день!", "Олег Орлов=Олег", "Лев Котов=Лев", "Дмитрий Иванов=Дима"],
  ["Здравствуйте, $!", "Oleg Orlov=Олег", "Lev Kotov=Лев", "Sergey Ivanov=Сергей"],
  ["Αγαπητέ $,", "Νίκος Λάμπρου=Νίκο", "Κώστας Ράπτης=Κώστα", "Γιώργος Δήμου=Γιώργο"],
  ["الأستاذ $ المحترم،", "سمير حداد=سمير", "عمر خليل=عمر", "أحمد منصور=احمد"],
  ["السلام عليكم ورحمة الله\nأخي $،", "سمير حداد=سمير", "عمر خليل=عمر", "عبدالله منصور=عبد الله"],
  ["$ שלום,", "דנה לוי=דנה", "יואב כהן=יואב", "נועם ברק=נועם"],
  ["$，你好：", "李秀英=秀英", "张志强=志强", "周建国=建国"],
  ["尊敬的$经理：", "李秀英=李", "张志强=张", "周建国=周"],
  ["$总您好，", "李秀英=李", "张志强=张", "欧阳建国=欧阳"],
  ["小$，", "李秀英=李", "张志强=张", "周建国=周"],
  ["株式会社みどり商事\n営業部 $様", "佐藤 花子=佐藤", "鈴木 一郎=鈴木", "長谷川 真紀=長谷川"],
  ["$さん、お疲れ様です。", "佐藤花子=佐藤", "鈴木一郎=鈴木", "渡部真紀=渡部"],
  ["$-san,", "Hanako Sato=Sato", "Ichiro Suzuki=Suzuki", "Maki Hasegawa=Hasegawa"],
  ["$님, 안녕하세요.", "이지은=지은", "박서준=서준", "김민수=민수"],
  ["안녕하세요, $ 과장님.", "이지은=이", "박서준=박", "김민수=김"],
  ["เรียน คุณ$", "มาลี ใจดี=มาลี", "วิชัย รักไทย=วิชัย", "สมชาย ทองดี=สมชาย"],
  ["Acme Stone Ltd\nDear Ms $,", "Ann Kerr=Kerr", "Bo Lind=Lind", "Una O'Shea=O'Shea"],
  ["Hallo Herr $,", "Eva Roth=Roth", "Ute Lenz=Lenz", "Jens Mueller=Müller"],
  ["Dobrý den, pane $,", "Jan Novák=Nováku", "Petr Král=Králi", "Ivo Svoboda=Svobodo"],
  ["みどり商事 $様", "佐藤 花子=佐藤", "鈴木 一郎=鈴木", "林 真紀=林"],
  ["Acme Ltd\n12 High Street\nLeeds\n4 May 2026\n\nDear Mr $,", "Al Kerr=Kerr", "Bo Lind=Lind", "Ravi Shaw=Shaw"],
  ["Kumusta po, $!", "Ann Kerr=Ann", "Bo Lind=Bo", "Hemi Shaw=Hemi"],
  ["გამარჯობა $,", "ნინო ბერიძე=ნინო", "ანა ლომიძე=ანა", "გიორგი კაპანაძე=გიორგი"],
  ["Acme Stone Ltd\nAttn: Mr $", "Al Kerr=Kerr", "Bo Lind=Lind", "Ravi Shaw=Shaw"],
  ["Stein AG\nz. Hd. Herrn $", "Udo Roth=Roth", "Kai Lenz=Lenz", "Jens Wendt=Wendt"],
  ["Gent.mo Dott. $,", "Ugo Neri=Neri", "Leo Bassi=Bassi", "Aldo Ferri=Ferri"],
  ["Prezada Dra. $,", "Eva Paz=Paz", "Ana Reis=Reis", "Rita Nunes=Nunes"],
  ["株式会社みどり 総務課長 $ 様", "佐藤 花子=佐藤", "鈴木 一郎=鈴木", "長谷川 真紀=長谷川"],
  ["Habari $,", "Juma Ali=Juma", "Neema Said=Neema", "Baraka Omari=Baraka"],
  ["Mpendwa Bwana $,", "Juma Hamisi=Hamisi", "Neema Said=Said", "Baraka Omari=Omari"],
];

test.each(FORMS)("a greeted sender without sent messages ranks first after %j", (form, ...people) => {
  const [a, b, expected] = people.map((person) => person.split("=")) as [string[], string[], string[]];
  const world = createOfficeWorld()
    .send({
      to: `"${a[0]}" <u0@firm.example>`,
      body: `${form.replace("$", a[1]!)}\nPaid.`,
      times: 6,
      every: 5,
      daysAgo: 1.5,
    })
    .send({
      to: `"${b[0]}" <u1@firm.example>`,
      body: `${form.replace("$", b[1]!)}\nSent.`,
      times: 6,
      every: 5,
      daysAgo: 2.5,
    })
    .receive({
      from: `"${expected[0]}" <u2@firm.example>`,
      subject: "2026",
      body: "Notes.",
      times: 2,
      daysAgo: 8,
    });
  expect(world.rank({ body: `${form.replace("$", expected[1]!)}\nshall we meet on Monday?` })[0]).toBe(
    "u2@firm.example",
  );
});

describe("greeting parsing", () => {
  test.each([
    ["Ravi, could you look?", ["Ravi"]],
    ["Don,\nplease look.", ["Don"]],
    ["Hi Ravi and Ann,", ["Ravi", "Ann"]],
    ["Hi Ravi, Ann & Bo,\nlook", ["Ravi", "Ann", "Bo"]],
    ["Ravi/Ann -", ["Ravi", "Ann"]],
    ["Sehr geehrte Frau Wendt,\nsehr geehrter Herr von Roth,\nanbei", ["Wendt", "von Roth"]],
    ["佐藤様、鈴木様\n\nお世話になっております。", ["佐藤", "鈴木"]],
    ["مرحبا طارق وسمير،", ["طارق", "وسمير"]],
    ["Hi Ravi, Monday is fine.", ["Ravi"]],
    ["Hi all,\nRavi is away.", []],
    ["Sehr geehrte Damen und Herren,", []],
    ["Hi,\nRavi is away.", []],
    ["Ravi called today.", []],
    ["Mr Shaw called today.", []],
    ["Don't go.", []],
    ["Thanks for the map, Ravi was glad.", []],
    ["仕様書を送ります。", []],
    ["", []],
  ])("%j greets %j", (text, names) => expect(getGreetedNames(text)).toEqual(names));

  test.each([
    ["Dear Mr Martin,", "Jo Martin", "Martin Shaw"],
    ["Dear Martin,", "Martin Shaw", "Jo Martin"],
    ["Hi Jane,", "Jane Roe", "Jan Roe"],
    ["Hi Bob,", "Shaw, Robert", "Shaw, Ravi"],
    ["建国，你好", "周建国", "周建华"],
  ])("%j matches %s and not %s", (text, expected, other) => {
    const [name] = parseOpening(text).greeted;
    expect(
      [expected, other].map(
        (displayName) => matchGreetedName(name!, parseDisplayName(displayName)) >= NameMatch.nickname,
      ),
    ).toEqual([true, false]);
  });

  test("every parsed name has at least one word, for arbitrary text", () => {
    const piece = fc.constantFrom(
      ..."a B , . - & \n 様 님 李 و M de".split(" "),
      " ",
      " ",
      "Hi",
      "Mr",
      "and",
      "all",
      "Don",
      "你好",
      "ـ",
    );
    const property = fc.property(fc.string({ unit: piece, maxLength: 14, size: "max" }), (text) => {
      const { greeted, words } = parseOpening(text);
      for (const name of greeted) expect(name.words[0]).toBeTruthy();
      if (greeted[0]) expect(words[0]).toBe(greeted[0].words[0]);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

test.each([
  ["Łucja Wałęga", "Lucja Walega"],
  ["IŞIL YILDIZ", "Işıl Yıldız"],
  ["Søren Weiß", "SOREN WEISS"],
  ["أَحْمَد", "احمد"],
  ["ΓΙΩΡΓΟΣ", "Γιώργος"],
])("%s folds like %s", (a, b) => expect(foldText(a)).toBe(foldText(b)));

test.each([
  ["Jo Doe", "Doe, Jo"],
  ["Jo Doe", "DOE Jo"],
  ["Jo Doe", "Dr. Jo Doe | Acme Sales"],
  ["Jan de Wit", "DE WIT Jan"],
  ["Иван Орлов", "Орлов Иван"],
  ["佐藤 花子", "佐藤花子"],
])("%s and %s parse to the same name", (a, b) => {
  const { first, last, identity } = parseDisplayName(a);
  expect(parseDisplayName(b)).toMatchObject({ first, last, identity });
});

test.each([
  ["Herndon, Rogers", "See this.", "Rogers"],
  ["Ana Ruiz (Sales)", "Hola Ana,", "Ana"],
  ["JEAN-LUC PETIT", "See this.", "Jean-Luc"],
  ["Robert Shaw", "Hi Bob,", "Bob"],
  ["Shaw, Kimberly", "Kim,", "Kim"],
  ["Theresa Shaw", "The plan is late.", "Theresa"],
  ["Wendt, Ida", "Sehr geehrte Frau Wendt,", "Frau Wendt"],
  ["Kees van der Berg", "Dear Dr. van der Berg,", "Dr. van der Berg"],
  ["佐藤 花子", "佐藤様", "佐藤様"],
  ["周建国", "See this.", "周建国"],
  ["", "See this.", ""],
])("a mention of %j, greeted with %j, writes %j", (name, greeting, expected) => {
  const world = new World().send({
    to: `"${name}" <u0@firm.example>`,
    body: `${greeting}\nThe map came.`,
    times: 3,
  });
  expect(world.advisor.completeMention(createDraft(), "u", NOW)[0]!.callName).toBe(expected);
});
