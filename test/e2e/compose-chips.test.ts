import { Key } from "selenium-webdriver";
import { describe, expect, test } from "vitest";
import { admitMail } from "../../src/engine/admit.ts";
import { ShippedRanker } from "../../src/evaluation/shipped.ts";
import { FIND_BAR, getShortcutKeys } from "../../src/harness/bar.ts";
import { buildRawMessage } from "../../src/harness/mbox.ts";
import { ME } from "../../src/harness/profile.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { readMail } from "../../src/mail/read.ts";
import {
  BRIDGE,
  CREW,
  getFocusedControl,
  INVOICE,
  JO,
  KAYAK,
  MESSAGES,
  ODILE,
  POLL_OPTIONS,
  PRIYA,
  QUARRY,
  REED,
  REYES,
  ROSTER,
  TELESCOPE,
  TOM,
  useThunderbird,
} from "./support/compose-fixture.ts";

const fixture = useThunderbird();
const { write, writeAbout } = fixture;
const pollFields = (window) => expect.poll(() => window.getFields(), POLL_OPTIONS);
const pollChipAddresses = (bar, selector) => expect.poll(() => bar.getAddresses(selector), POLL_OPTIONS);
const parseTestMessage = (message) => readMail(Buffer.from(buildRawMessage(message)));

test.each(["HTML", "plain text"])("ranks a draft in %s as the evaluator does", async (mode) => {
  const own = [ME.address];
  const ranker = new ShippedRanker(own);
  for (const message of [...MESSAGES.sent, ...MESSAGES.received].sort((a, b) => a.date - b.date)) {
    ranker.learn(
      admitMail(await parseTestMessage(message), { inSent: message.from === ME.address, own, now: Date.now() }),
    );
  }
  const text = { subject: "Survey and invoice", body: "Hi Dana,\nthe blasting survey invoice, and one kayak" };
  const draft = {
    from: ME.address,
    content: (await parseTestMessage({ from: ME.address, ...text })).content,
    addressed: [],
  };
  const { bar } = await write(text, { plain: mode !== "HTML" });
  await bar.click(".more");
  await bar.leave();

  await expect.poll(async () => (await bar.getAddresses(".person")).length, POLL_OPTIONS).toBeGreaterThan(5);
  const findMisrankedAddresses = async () => {
    const ranked = ranker.rank(draft, Date.now());
    return (await bar.getAddresses(".person")).filter((address, index) => address !== ranked[index]);
  };
  await expect.poll(findMisrankedAddresses, POLL_OPTIONS).toEqual([]);
});

describe("chips", () => {
  test.each(["HTML", "plain text"])(
    "a shortcut adds the person and keeps caret, focus and undo in %s",
    async (mode) => {
      const { window, bar } = await writeAbout(QUARRY, { plain: mode !== "HTML" });
      expect((await bar.getChips())[0]).toEqual({
        name: ODILE.name,
        address: ODILE.address,
        field: "To",
        neverWritten: false,
      });
      await window.type(Key.LEFT.repeat(6));
      await bar.accept(ODILE.address);
      await window.type("new ");
      expect(await window.getFields()).toMatchObject({
        to: [ODILE.pill],
        body: QUARRY.body.replace("survey", "new survey"),
      });
      await window.runCommand("cmd_undo");
      await pollFields(window).toMatchObject({ to: [ODILE.pill], body: QUARRY.body });
    },
  );

  test("update with subject and recipients, predict the field, and disappear when no recipient is missing", async () => {
    const { window, bar } = await write();
    await window.focus("subject");
    await window.type(KAYAK.subject, " paddles");
    await bar.waitForFirst(JO.address);
    expect(await getFocusedControl(window)).toBe("msgSubject");

    await window.press(Key.CONTROL, "a");
    await window.type(QUARRY.subject, Key.TAB, QUARRY.body);
    expect((await window.getFields()).body).toBe(QUARRY.body);
    await window.focus("to");
    await window.type(ODILE.address, Key.RETURN);
    await pollChipAddresses(bar).not.toContain(ODILE.address);
    expect(await bar.waitForChip(TOM.address)).toMatchObject({ field: "Cc" });
    await bar.accept(TOM.address);
    await window.focus("body");
    await pollChipAddresses(bar).toEqual([]);
    expect((await window.getFields()).cc).toEqual([TOM.pill]);
  });

  test("a shortcut from Subject leaves the focus there", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await window.focus("subject");
    await bar.accept(JO.address);
    expect(await getFocusedControl(window)).toBe("msgSubject");
  });

  test("an empty To row keeps the focus, and an address typed there is kept", async () => {
    const { window, bar } = await writeAbout(QUARRY);
    await window.focus("to");
    await bar.accept(ODILE.address);
    expect(await getFocusedControl(window)).toBe("toAddrInput");

    const second = await writeAbout(KAYAK);
    await second.window.focus("to");
    await second.window.type("unfinished@typed.example");
    await second.bar.accept(JO.address);
    await pollFields(second.window).toMatchObject({ to: ["unfinished@typed.example", JO.pill] });
  });

  test("other pills and a mailing list are kept, and the list's members are not offered", async () => {
    await fixture.tb.addon.runInBackground(async (address) => {
      const { contacts, mailingLists } = messenger.addressBooks;
      const book = await messenger.addressBooks.create({ name: "Lists" });
      const list = await mailingLists.create(book, { name: "Site team", description: "at the quarry" });
      await mailingLists.addMember(
        list,
        await contacts.create(book, `BEGIN:VCARD\nVERSION:4.0\nEMAIL:${address}\nEND:VCARD`),
      );
    }, TOM.address);
    const { window, bar } = await write({ subject: QUARRY.subject, body: QUARRY.body });
    await bar.waitForChip(TOM.address);
    await window.write({ to: ["Site team <at the quarry>", '"Müller, Zoë" <zoe@example.net>'] });
    const before = (await window.getFields()).to;
    await pollChipAddresses(bar).not.toContain(TOM.address);
    await window.type(" @odi");
    await bar.click("[role=option]", ODILE.address);
    await expect.poll(async () => (await window.getFields()).to.slice(0, 2), POLL_OPTIONS).toEqual(before);
    await expect.poll(async () => JSON.stringify(await window.getFields()), POLL_OPTIONS).toContain(ODILE.pill);
  });

  test("are frozen on hover, and a click adds the displayed contact", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await bar.hover(".add", JO.address);
    const displayedChips = await bar.getChips();
    await window.press(Key.CONTROL, "a");
    await window.type(`${QUARRY.body} @odi`);
    // The mention list shows that the background has processed the new text.
    await bar.waitForText("[role=option]");
    await window.type(Key.ESCAPE);
    expect(await bar.getChips()).toEqual(displayedChips);
    await fixture.tb.driver.actions().press().release().perform();
    await pollFields(window).toMatchObject({ to: [JO.pill] });
    await bar.leave();
    await pollChipAddresses(bar, ".person").not.toContain(JO.address);
  });

  test("are frozen while Ctrl and Shift are down, and the shortcut adds the displayed contact", async () => {
    const { window, bar } = await write({ subject: KAYAK.body });
    await bar.waitForFirst(JO.address);
    const createActions = () => fixture.tb.driver.actions();
    await createActions().keyDown(Key.CONTROL).keyDown(Key.SHIFT).perform();
    await window.run(`document.getElementById("msgSubject").value = args[0]`, QUARRY.body);
    // Delay for the subject change to be detected. A delay that is too short weakens the test, but cannot fail it.
    await createActions().pause(2000).sendKeys(Key.F1).keyUp(Key.SHIFT).keyUp(Key.CONTROL).perform();
    await pollFields(window).toMatchObject({ to: [JO.pill] });
  });

  test("work by keyboard, with roles and labels, and restore the caret", async () => {
    const { window, bar } = await writeAbout(QUARRY);
    await window.press(...getShortcutKeys("bar"));
    await expect.poll(() => getFocusedControl(window), POLL_OPTIONS).toBe("add");
    const ariaValues = await window.run(`${FIND_BAR} const chip = root.activeElement;
      return [chip.closest("[role=toolbar]").ariaLabel, chip.ariaLabel, chip.ariaKeyShortcuts,
        root.getElementById(chip.getAttribute("aria-describedby")).textContent]`);
    expect(ariaValues).toEqual([
      "Suggested recipients",
      `Add ${ODILE.name} (${ODILE.address}) to To`,
      "Control+Shift+F1",
      expect.stringMatching(/^(You|Like|Named) /),
    ]);
    await window.type(Key.DOWN, Key.END);
    while (!(await bar.getTexts(".card :focus"))[0].startsWith("Add")) await window.type(Key.LEFT);
    expect(await bar.getTexts(".card :focus")).toEqual(["Add to “Cc”"]);
    await window.type(Key.RETURN, "!");
    await pollFields(window).toMatchObject({ to: [], cc: [ODILE.pill], body: `${QUARRY.body}!` });
  });

  test("are positioned below the address rows, and neither overlap nor shift the body", async () => {
    const { window, bar } = await write({ to: [JO.header] });
    const getCaretTop = () =>
      window.run(`${FIND_BAR} return editor.getBoundingClientRect().y +
        editor.contentDocument.getSelection().getRangeAt(0).getBoundingClientRect().top`);
    await window.type("x");
    await bar.waitForBox(".suggestions.quiet");
    const top = await getCaretTop();
    await window.focus("to");
    const { y, height } = await bar.waitForBox(".suggestions:not(.quiet)");
    const row = await window.run(`return document.getElementById("addressRowTo").getBoundingClientRect().bottom`);
    expect([await getCaretTop(), y + height <= top, y + height - row < 150]).toEqual([top, true, true]);

    await window.focus("body");
    await window.type("\n.".repeat(25), Key.UP.repeat(22));
    await expect.poll(getCaretTop, POLL_OPTIONS).toBeGreaterThanOrEqual(y + height - 1);
  });

  test("the toolbar button toggles the bar", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    const toggleBar = () => window.run(`document.querySelector("[id$=composeAction-toolbarbutton]").click()`);
    await toggleBar();
    await expect.poll(() => bar.getTexts(".bar > *"), POLL_OPTIONS).toEqual([]);
    await toggleBar();
    await bar.waitForFirst(JO.address);
  });
});

describe("trust", () => {
  test("a reason shows on hover, and a click opens the similar message", async () => {
    const { bar } = await writeAbout(TELESCOPE);
    await bar.hover(".add", TELESCOPE.to[0].address);
    await expect.poll(() => bar.waitForText(".reason"), POLL_OPTIONS).toMatch(/^Like “Telescope mirror”, \w+ \d+/);
    await bar.click(".reason");
    const title = `return Services.wm.getMostRecentWindow("mail:messageWindow")?.document.title ?? ""`;
    await expect.poll(() => fixture.tb.run(title), POLL_OPTIONS).toContain(TELESCOPE.subject);
  });

  test("a mail that was a mistake is unlearned from its chip, until that is undone", async () => {
    const [{ address }] = TELESCOPE.to;
    const { bar } = await writeAbout(TELESCOPE);
    await bar.hover(".add", address);
    await bar.click(".card button", "mistake");
    await bar.leave();
    await pollChipAddresses(bar, ".person").not.toContain(address);
    await bar.click(".notice button", "Undo");
    await bar.leave();
    await bar.waitForFirst(address);
  });

  test("someone never written to is marked", async () => {
    const { bar } = await write({ subject: BRIDGE.subject, body: BRIDGE.body });
    expect(await bar.waitForChip(PRIYA.address)).toMatchObject({ neverWritten: true });
  });

  test("one chip adds a group, each to their usual field, and that can be undone", async () => {
    const { window, bar } = await write({ subject: ROSTER.subject, body: ROSTER.body });
    await bar.click(".group .add", "Add all 4");
    await pollFields(window).toMatchObject({ cc: [CREW[3].pill] });
    expect((await window.getFields()).to.sort()).toEqual(ROSTER.to.map(({ pill }) => pill));
    await bar.click(".notice button", "Undo");
    await pollFields(window).toMatchObject({ to: [], cc: [] });
  });

  test("Not now applies to the current draft only", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await bar.click(".best .dismiss");
    await bar.leave();
    await window.type(" kayak");
    await pollChipAddresses(bar, ".person").not.toContain(JO.address);
    await writeAbout(KAYAK);
  });

  test("Never suggest persists across drafts, until it is undone", async () => {
    const getBlockedAddresses = () =>
      fixture.tb.addon.runInBackground(async () => (await messenger.storage.local.get()).blocked);
    const { bar } = await writeAbout(INVOICE);
    const blockAddress = async () => {
      await bar.hover(".add", REYES.address);
      await bar.click(".card button", "Never suggest");
      await expect.poll(getBlockedAddresses, POLL_OPTIONS).toEqual([REYES.address]);
    };
    await blockAddress();
    await bar.click(".notice button", "Undo");
    await expect.poll(getBlockedAddresses, POLL_OPTIONS).toEqual([]);
    await bar.waitForFirst(REYES.address);

    await blockAddress();
    const next = await write({ subject: INVOICE.subject, body: INVOICE.body });
    await next.window.type(" @dana");
    await pollChipAddresses(next.bar, "[role=option]").toEqual([REED.address]);
    expect(await next.bar.getAddresses()).not.toContain(REYES.address);
    await fixture.setPreferences({ blocked: [] });
    await next.bar.waitForChip(REYES.address);
  });
});

describe("mentions", () => {
  const options = "[role=option]";

  test.each(["HTML", "plain text"])("choosing one writes the name and adds the person in %s", async (mode) => {
    const { window, bar } = await write({ subject: INVOICE.subject }, { plain: mode !== "HTML" });
    await window.type("The invoice totals, @da");
    await pollChipAddresses(bar, options).toEqual([REYES.address, REED.address]);
    await window.type(Key.DOWN, Key.DOWN, Key.RETURN, " and @rey");
    await pollChipAddresses(bar, options).toEqual([REYES.address]);
    await window.type(Key.TAB, ".");
    await expect.poll(async () => JSON.stringify(await window.getFields()), POLL_OPTIONS).toContain(REYES.pill);
    expect(await window.getFields()).toMatchObject({
      body: expect.stringMatching(/^The invoice totals, Dana( Reed)? and Dana\.$/),
    });
    expect((await window.getFields()).to[0]).toBe(REED.pill);
  });

  test("an address and a handle are typed without inserting a mention", async () => {
    const { window, bar } = await writeAbout(KAYAK, { plain: true });
    await window.type(" me@odile", Key.TAB, "@odile");
    await waitUntil(async () => (await bar.getAddresses(options)).length > 0, "the list");
    await window.type(Key.RETURN, "end");
    expect(await bar.getAddresses(options)).toEqual([]);
    expect(await window.getFields()).toMatchObject({ to: [], cc: [], body: `${KAYAK.body} me@odile\t@odile\nend` });
  });
});
