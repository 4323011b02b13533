import { describe, expect, test } from "vitest";
import * as w from "./world.ts";

const { parseAddress, createOfficeWorld, World } = w;
const getAddresses = (people) => people.map(({ address }) => address);

describe("chips", () => {
  test.each([
    [w.PERMIT, w.ODILE],
    [w.LEASE, w.REYES],
    [w.CHOIR, w.REED],
    [{ subject: "Budget forecast" }, w.TOM],
  ])("the topic and the greeting determine the first chip: %j", (fields, person) => {
    expect(createOfficeWorld().advise(fields).chips[0]).toMatchObject({ address: parseAddress(person), field: "to" });
  });

  test.each([
    ["Sehr geehrter Herr Müller,", "Jörg Müller"],
    ["Bonjour Hélène,", "Helene Roux"],
    ["Estimada María:", "María Soto"],
    ["田中さん、お疲れ様です。", "田中 花子"],
    ["Hey Bob!", "Robert Oke"],
  ])("%s greets %s", (body, name) => {
    const world = createOfficeWorld().send({ to: `${name} <a1@abroad.example>`, times: 2, daysAgo: 30 });
    expect(world.advise({ body }).chips[0]).toMatchObject({ name, reason: { kind: "greeted" } });
  });

  test("Japanese text without a name ranks its usual recipient first", () => {
    const world = createOfficeWorld().send({
      to: "a1@abroad.example",
      body: "来週の会議の資料と見積書を送ります。",
      times: 4,
      daysAgo: 9,
    });
    expect(world.rank({ body: "見積書と会議の資料です" })[0]).toBe("a1@abroad.example");
  });

  test("an empty draft has three chips, and an empty index yields none", () => {
    expect(createOfficeWorld().advise().chips).toHaveLength(3);
    expect(new World().advise(w.PERMIT)).toEqual({ chips: [], more: [], group: [] });
  });

  test("a newly indexed message invalidates the cached ranking", () => {
    const world = createOfficeWorld();
    const { advisor } = world;
    const draft = w.createDraft({ subject: "Kiln delivery", body: "Hi Yusuf," });
    advisor.rank(draft, w.NOW);
    world.send({ to: "Yusuf Demir <y@kiln.example>", subject: "Kiln delivery", daysAgo: 0.001 });
    expect(advisor.rank(draft, w.NOW)[0].address).toBe("y@kiln.example");
  });

  test("a frequent co-recipient is suggested for their usual field", () => {
    const { chips } = createOfficeWorld().advise({ ...w.BUDGET, addressed: [w.TOM] });
    expect(chips[0]).toMatchObject({ address: parseAddress(w.INES), field: "cc" });
  });

  test("on a reply, an announced recipient is the only chip", () => {
    const fields = { subject: "Re: Sundries", body: "Adding Ines.", addressed: [w.ODILE] };
    expect(getAddresses(createOfficeWorld().advise(fields).chips)).toEqual([parseAddress(w.INES)]);
  });

  test("a complete draft has no chips, and keeps suggestions in `more`", () => {
    const { chips, more } = createOfficeWorld().advise({ ...w.BUDGET, addressed: [w.TOM, w.INES] });
    expect(chips).toEqual([]);
    expect(getAddresses(more).sort()).toEqual([w.REED, w.REYES, w.ODILE].map(parseAddress));
  });

  test("frequent co-recipients form a group, each in their usual field", () => {
    expect(createOfficeWorld().advise(w.BUDGET).group).toMatchObject([
      { address: parseAddress(w.TOM), field: "to" },
      { address: parseAddress(w.INES), field: "cc" },
    ]);
    expect(createOfficeWorld().advise(w.PERMIT).group).toEqual([]);
  });
});

describe("reasons", () => {
  const getFirstReason = (fields) => createOfficeWorld().advise(fields).chips[0].reason;

  test("`greeted` has the name in its original spelling", () => {
    expect(getFirstReason({ body: "Hi Odile," })).toEqual({ kind: "greeted", word: "Odile" });
  });

  test("`similar` has the date of the matching message", () => {
    const reason = getFirstReason({ body: "Is the blasting survey for the quarry done?" });
    expect(reason).toMatchObject({ kind: "similar", date: w.NOW - 2.1 * w.DAY });
  });

  const getReasonKind = (world, address, fields) => {
    const { chips, more } = world.advise(fields);
    return [...chips, ...more].find((suggestion) => suggestion.address === address).reason.kind;
  };

  test("a name that starts a sentence is `named`, not `greeted`", () => {
    expect(getFirstReason({ body: "Odile called about something else today." })).toEqual({ kind: "named" });
  });

  test.each(["No time off to report.", "The Monday build needs a new kernel."])(
    "%j yields neither `named` nor `greeted`",
    (body) => {
      const world = createOfficeWorld().send({
        to: "no.desk@work.example, kernel-team@work.example",
        body: "Rota",
        daysAgo: 20,
      });
      for (const address of ["no.desk@work.example", "kernel-team@work.example"])
        expect(["named", "greeted"]).not.toContain(getReasonKind(world, address, { body }));
    },
  );

  test("a recipient's name does not yield `named` for a namesake", () => {
    const fields = { subject: "Keys", body: "On Monday I left them with Dana at the Town Hall." };
    expect(getReasonKind(createOfficeWorld(), parseAddress(w.REED), fields)).toBe("named");
    expect(getReasonKind(createOfficeWorld(), parseAddress(w.REED), { ...fields, addressed: [w.REYES] })).not.toBe(
      "named",
    );
  });

  test("two shared messages among many do not yield `together`", () => {
    const world = createOfficeWorld().send({ to: `${w.ODILE}, ${w.REED}`, times: 2 });
    expect(getReasonKind(world, parseAddress(w.REED), { addressed: [w.ODILE] })).not.toBe("together");
  });

  test("a co-recipient of a received message is `copied`", () => {
    const world = createOfficeWorld().receive({ from: w.TOM, cc: "Priya Nair <pn@lab.example>" });
    expect(world.advise({ typed: "pri" }).chips[0].reason).toMatchObject({
      kind: "copied",
      by: { name: "Tom Achebe" },
    });
  });

  test("`together` has the co-recipient", () => {
    expect(getFirstReason({ addressed: [w.TOM] })).toMatchObject({ kind: "together", with: { name: "Tom Achebe" } });
  });
});

describe("mentions", () => {
  const getMentions = (fields, letters) =>
    getAddresses(createOfficeWorld().advisor.completeMention(w.createDraft(fields), letters, w.NOW));

  test("are ranked for the draft", () => {
    expect(getMentions(w.LEASE, "da")).toEqual([w.REYES, w.REED].map(parseAddress));
    expect(getMentions(w.CHOIR, "DA")).toEqual([w.REED, w.REYES].map(parseAddress));
  });

  test("match surnames, several words and nothing else", () => {
    expect(getMentions({}, "march")).toEqual([parseAddress(w.ODILE)]);
    expect(getMentions({}, "dana rey")).toEqual([parseAddress(w.REYES)]);
    expect(getMentions({}, "zz")).toEqual([]);
  });
});
