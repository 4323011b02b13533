// A mailbox in which each topic has its own people and its own words, so that the ranking does not depend on the weights.
import { afterAll, afterEach, beforeAll } from "vitest";
import { Bar, FIND_BAR } from "../../../src/harness/bar.ts";
import { launchThunderbird } from "../../../src/harness/launch.ts";
import { buildMbox, getTimeDaysAgo } from "../../../src/harness/mbox.ts";
import { OptionsPage } from "../../../src/harness/options-page.ts";
import { ME } from "../../../src/harness/profile.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";

const createPerson = (name, address) => ({
  name,
  address,
  pill: `${name} <${address}>`,
  header: `"${name}" <${address}>`,
});

export const ODILE = createPerson("Odile Marchand", "odile@quarry.example");
export const TOM = createPerson("Tom Okafor", "tom@stoneworks.example");
export const REYES = createPerson("Dana Reyes", "dana.reyes@ledger.example");
export const REED = createPerson("Dana Reed", "dana.reed@choir.example");
export const JO = createPerson("Doe, Jo", "jo@river.example");
export const PRIYA = createPerson("Priya Raman", "priya@county.example");
export const CREW = ["Ana Lind", "Bruno Costa", "Chen Wei", "Ines Duarte"].map((name) =>
  createPerson(name, `${name.split(" ")[0].toLowerCase()}@crew.example`),
);
export const MALLORY = createPerson("<b>Mallory</b>\u202e\r\nBcc: spy@evil.example, x", "mallory@lantern.example");

const createTopic = (to, cc, subject, body) => ({ to, cc, subject, body });

export const QUARRY = createTopic(
  [ODILE],
  [TOM],
  "Quarry permit",
  "Hi Odile, the quarry permit needs a blasting survey",
);
export const INVOICE = createTopic(
  [REYES],
  [],
  "Invoice totals",
  "Hi Dana, the invoice totals and ledger balance differ",
);
export const CHOIR = createTopic([REED], [], "Choir rehearsal", "Choir rehearsal moves: sopranos bring cantata scores");
export const KAYAK = createTopic([JO], [], "Kayak trip", "Hi Jo, kayak paddles wait by that river slipway");
export const ROSTER = createTopic(
  CREW.slice(0, 3),
  CREW.slice(3),
  "Crew roster",
  "Crew, weekend roster shifts changed",
);
export const LANTERN = createTopic([MALLORY], [], "<i>Lantern</i> \u202efestival", "Lantern festival candles arrived");
export const BRIDGE = createTopic([PRIYA], [], "Bridge inspection", "Hi Priya, about your bridge inspection report");

const ROUND_COUNT = 14;

const sent = Array.from({ length: ROUND_COUNT }, (_, round) =>
  [QUARRY, INVOICE, CHOIR, KAYAK, ROSTER, LANTERN].map(({ to, cc, subject, body }, index) => ({
    from: ME.address,
    to: to.map((recipient) => (recipient === MALLORY ? recipient.pill.replace("\r\n", " ") : recipient.header)),
    cc: cc.map(({ header }) => header),
    ...(to[0] === MALLORY && {
      headers: { To: `=?UTF-8?B?${Buffer.from(MALLORY.name).toString("base64")}?= <${MALLORY.address}>` },
    }),
    subject,
    body,
    date: getTimeDaysAgo(1 + 4 * round + index / 2),
  })),
).flat();

/** A single old mail, so that only text similarity can rank this contact first. */
export const TELESCOPE = createTopic(
  [createPerson("Hugo Falk", "hugo@observatory.example")],
  [],
  "Telescope mirror",
  "Polishing telescope mirrors takes cerium oxide",
);
sent.push({ ...TELESCOPE, from: ME.address, to: TELESCOPE.to[0].header, date: getTimeDaysAgo(30.2) });

const received = [1, 3, 5].map((days) => ({
  from: PRIYA.header,
  to: ME.address,
  subject: BRIDGE.subject,
  body: "Hi Robin, my bridge inspection report is ready.\n\nPriya",
  date: getTimeDaysAgo(days),
}));

export const MESSAGES = { sent, received };

export async function closeComposeWindows(tb) {
  await waitUntil(async () => {
    await tb.run(
      `for (const openWindow of Services.wm.getEnumerator(null)) if (openWindow !== window) openWindow.close();`,
    );
    return (await tb.driver.getAllWindowHandles()).length === 1;
  }, "the windows to close");
}

/** One Thunderbird for a test file, with the mailbox indexed. Windows that a test leaves open are closed after it. */
export function useThunderbird(options = {}) {
  const fixture = {
    /** Opens a compose window filled with `text`. Returns it with its bar. */
    async write(text = {}, composeOptions = {}) {
      const window = await fixture.tb.compose(composeOptions);
      await window.write(text);
      return { window, bar: new Bar(window) };
    },
    /** Opens a draft on a topic, and waits until the topic's first recipient is the first chip. */
    async writeAbout({ to, subject, body }, composeOptions) {
      const draft = await fixture.write({ subject, body }, composeOptions);
      await draft.bar.waitForFirst(to[0].address);
      return draft;
    },
    setPreferences: (values) => fixture.tb.addon.runInBackground((items) => messenger.storage.local.set(items), values),
  };
  beforeAll(async () => {
    const folders = { Sent: buildMbox(sent), Inbox: buildMbox(received), Templates: "" };
    fixture.tb = await launchThunderbird({ folders, ...options });
    const page = await OptionsPage.open(fixture.tb);
    await page.waitForIndexing({ sent: sent.length });
    await waitUntil(
      async () => (await page.getStatus()).received >= received.length,
      "the received mail to be indexed",
    );
  });
  afterEach(async () => {
    await closeComposeWindows(fixture.tb);
    await fixture.setPreferences({
      showBar: true,
      sendCheck: true,
      blocked: [],
      bounces: {},
      waivers: [],
      mutedWarnings: [],
    });
  });
  afterAll(() => fixture.tb?.quit());
  return fixture;
}

/** Options for `expect.poll`, whose default timeout is too short under CPU load. */
export const POLL_OPTIONS = { timeout: 30_000 };

/** The id of the focused field of the window, or the class of the focused control of the bar. */
export const getFocusedControl = (window) =>
  window.run(`${FIND_BAR} return root?.activeElement?.className ?? document.activeElement.id`);

/** Calls the compose API on the only compose window, as another add-on would. */
export const setDetails = (tb, details) =>
  tb.addon.runInBackground(async (values) => {
    const [tab] = await messenger.tabs.query({ type: "messageCompose" });
    await messenger.compose.setComposeDetails(tab.id, values);
  }, details);
