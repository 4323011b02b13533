// `npm run bench:autocomplete`: times the first letter to the full list in two Thunderbirds, in turns. One has no add-on,
// and the other has ranked autocomplete.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Key } from "selenium-webdriver";
import { median, quantile } from "simple-statistics";
import { collectRecipients, writeCollectedAddresses } from "../../../harness/collected-addresses.ts";
import type { ComposeWindow } from "../../../harness/compose-window.ts";
import { launchThunderbird, type Thunderbird } from "../../../harness/launch.ts";
import type { TestMessage } from "../../../harness/mbox.ts";
import { OptionsPage } from "../../../harness/options-page.ts";
import { ME } from "../../../harness/profile.ts";
import { waitUntil } from "../../../harness/wait-until.ts";
import { formatTable } from "../../table.ts";
import { parsePositiveInteger, runCommand } from "../../usage.ts";
import { generateMail } from "./generate.ts";
import { type Mailbox, writeMailbox } from "./mailbox.ts";

const CARD_COUNT = 10_000;
const LETTERS = "abdeghiklmnoprstvz";
const INDEXING_TIMEOUT_MS = 1_800_000;

/** Resolves `window.listTime` with the time from the start of the next search to the task after its end. */
const START_PROBE = `
  const input = document.activeElement;
  const { onSearchBegin, onSearchComplete } = Object.getPrototypeOf(input);
  window.listTime = new window.Promise((resolve) => {
    let startTime;
    input.onSearchBegin = () => {
      startTime ??= window.performance.now();
      onSearchBegin.call(input);
    };
    input.onSearchComplete = () => {
      onSearchComplete.call(input);
      window.setTimeout(() => resolve(window.performance.now() - startTime));
    };
  });`;

/** Returns one message to each of `CARD_COUNT` people: everyone in the mailbox, and variants of them if there are fewer. */
function createCardMessages(messageCount: number): TestMessage[] {
  const contacts = collectRecipients([...generateMail({ messages: messageCount, now: Date.now() })]);
  return Array.from({ length: CARD_COUNT }, (_, index) => {
    const { name, address } = contacts[index % contacts.length]!;
    const variant = index < contacts.length ? address : address.replace("@", `.${index}@`);
    return { from: ME.address, to: `"${name}" <${variant}>` };
  });
}

async function launchWithCards(
  folders: Mailbox["folders"],
  cards: TestMessage[],
  isRanked: boolean,
  jit: boolean,
): Promise<Thunderbird> {
  const prefs = {
    "javascript.options.baselinejit": jit,
    "privacy.reduceTimerPrecision": false,
    "mail.enable_autocomplete": !isRanked,
  };
  const thunderbird = await launchThunderbird({ install: false, folders: { Archives: "", ...folders }, prefs });
  await thunderbird.stop();
  await writeCollectedAddresses(thunderbird.profile, cards);
  await thunderbird.start();
  return thunderbird;
}

async function installRanked(thunderbird: Thunderbird): Promise<void> {
  await thunderbird.addon.install();
  await thunderbird.addon.runInBackground(() => messenger.storage.local.set({ rankedAutocomplete: true }));
  const page = await OptionsPage.open(thunderbird);
  const isIndexed = async (): Promise<boolean> => {
    const { sent, progress } = await page.getStatus();
    return sent > 0 && !progress;
  };
  await waitUntil(isIndexed, "indexing to end", INDEXING_TIMEOUT_MS, 1000);
}

async function timeLetter(window: ComposeWindow, letter: string): Promise<number> {
  await window.focus("to");
  await window.run(START_PROBE);
  await window.type(letter);
  const elapsedMs = await window.run<number, []>("return window.listTime");
  await window.press(Key.CONTROL, "a");
  await window.type(Key.DELETE);
  return elapsedMs;
}

function formatReport(builtIn: number[], ranked: number[]): string {
  const toRow = (label: string, times: number[]): string[] => [
    label,
    ...[times[0]!, median(times), quantile(times, 0.9)].map((time) => time.toFixed(0)),
  ];
  const table = [
    ["List", "First search (ms)", "Median (ms)", "p90 (ms)"],
    toRow("Thunderbird", builtIn),
    toRow("Ranked", ranked),
  ];
  return `${formatTable(table)}\n\nRatio of the medians: ${(median(builtIn) / median(ranked)).toFixed(1)}`;
}

await runCommand(async () => {
  const options = { jit: { type: "boolean", default: false } } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const messageCount = parsePositiveInteger("The message count", positionals[0] ?? "10000");
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-bench-"));
  const instances: Thunderbird[] = [];
  try {
    const { folders } = writeMailbox(messageCount, directory);
    const cards = createCardMessages(messageCount);
    instances.push(await launchWithCards({}, cards, false, values.jit));
    instances.push(await launchWithCards(folders, cards, true, values.jit));
    await installRanked(instances[1]!);
    const windows = await Promise.all(instances.map((thunderbird) => thunderbird.compose()));
    const times: [number[], number[]] = [[], []];
    for (const letter of LETTERS) {
      for (const [index, window] of windows.entries()) times[index]!.push(await timeLetter(window, letter));
    }
    console.log(formatReport(...times));
  } finally {
    await Promise.all(instances.map((thunderbird) => thunderbird.quit()));
    fs.rmSync(directory, { recursive: true });
  }
});
