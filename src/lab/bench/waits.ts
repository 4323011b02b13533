// `npm run bench:waits`: times each engine call that a user waits for, on a generated mailbox.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { deserialize, serialize } from "node:v8";
import { chunk } from "es-toolkit";
import { median, quantile } from "simple-statistics";
import { admitMail } from "../../engine/admit.ts";
import { Advisor } from "../../engine/advisor.ts";
import { createEmptyKnowledge } from "../../engine/contacts/own-addresses.ts";
import { MailIndex } from "../../engine/index/mail-index.ts";
import type { Draft } from "../../engine/types.ts";
import { buildRawMessage } from "../../harness/mbox.ts";
import { ME } from "../../harness/profile.ts";
import { readMail } from "../../mail/read.ts";
import type { Mail } from "../../mail/types.ts";
import { formatTable } from "../table.ts";
import { parsePositiveInteger, runCommand, UsageError } from "../usage.ts";
import { BATCH_SIZE, measureDurationMs } from "./contenders.ts";
import { ensureCacheEntry, hashStoreSources } from "./thunderbird/cache.ts";
import { generateMail, isUsableAsDraft } from "./thunderbird/generate.ts";
import { NAME_SCRIPTS, type NameScript } from "./thunderbird/random-data.ts";

interface Fixture {
  segments: MailIndex["segments"];
  drafts: Mail[];
}

const NOW = Date.UTC(2025, 0, 1);
const OWN_ADDRESSES = [ME.address];
const DRAFT_COUNT = 20;

async function buildFixture(messageCount: number, nameScript: NameScript): Promise<Fixture> {
  const index = new MailIndex();
  const drafts: Mail[] = [];
  for (const batch of chunk([...generateMail({ messages: messageCount, now: NOW, nameScript })], BATCH_SIZE)) {
    const records = [];
    for (const message of batch) {
      const mail = await readMail(Buffer.from(buildRawMessage({ ...message, attachment: undefined })));
      if (isUsableAsDraft(message)) drafts.push(mail);
      records.push(admitMail(mail, { inSent: message.sent, own: OWN_ADDRESSES, now: NOW }) ?? []);
    }
    index.add(records.flat());
  }
  if (drafts.length === 0) throw new UsageError(`A message count of ${messageCount} gives no draft.`);
  return { segments: index.segments, drafts: drafts.slice(-DRAFT_COUNT) };
}

/** Returns the durations in ms by call, in call order. */
function measureCalls({ segments, drafts }: Fixture): Map<string, number[]> {
  const durations = new Map<string, number[]>();
  const timeCall = (label: string, call: () => unknown): void => {
    durations.set(label, [...(durations.get(label) ?? []), measureDurationMs(call)]);
  };
  let advisor!: Advisor;
  timeCall("Load", () => {
    advisor = new Advisor(new MailIndex(segments), createEmptyKnowledge(OWN_ADDRESSES));
  });
  const blankContent = { ...drafts[0]!.content, subject: "", own: "", signature: "" };
  timeCall("Blank draft", () => advisor.advise({ from: ME.address, content: blankContent, addressed: [] }, NOW));
  for (const { content, to, cc } of drafts) {
    const draft: Draft = { from: ME.address, content, addressed: [] };
    const { name } = to[0]!;
    // Each call gets other letters, since the advisor caches rankings.
    timeCall("Ranking a text", () => advisor.advise(draft, NOW));
    timeCall("Letters to chips", () => advisor.advise({ ...draft, typed: name.slice(0, 2) }, NOW));
    timeCall("Rows for one letter", () => advisor.getAutocompleteRows({ ...draft, typed: name.slice(0, 1) }, NOW));
    const topic = content.subject.split(" ").at(-1);
    timeCall("Rows for a topic", () => advisor.getAutocompleteRows({ ...draft, typed: topic }, NOW));
    const addressed = [...to, ...cc].map(({ address }) => address);
    const addressedDraft = { ...draft, to, cc, addressed };
    timeCall("Check of new recipients", () => advisor.check(addressedDraft, NOW));
    const editedDraft = { ...addressedDraft, content: { ...content, own: `${content.own} ${topic}` } };
    timeCall("Check after an edit", () => advisor.check(editedDraft, NOW));
  }
  timeCall("List of people", () => advisor.searchPeople("", 50));
  return durations;
}

await runCommand(async () => {
  const options = {
    names: { type: "string", default: "latin" },
    cache: { type: "string", default: ".cache/bench" },
  } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const messageCount = parsePositiveInteger("The message count", positionals[0] ?? "10000");
  const nameScript = NAME_SCRIPTS.find((script) => script === values.names);
  if (!nameScript) throw new UsageError(`--names takes one of ${NAME_SCRIPTS.join(", ")}, not "${values.names}".`);
  const directory = path.join(values.cache, `index-${messageCount}-${nameScript}-${hashStoreSources()}`);
  await ensureCacheEntry(directory, async (tempDirectory) => {
    console.error("Building the index warms the code. Run again for cold first calls.");
    fs.writeFileSync(path.join(tempDirectory, "fixture"), serialize(await buildFixture(messageCount, nameScript)));
  });
  const durations = measureCalls(deserialize(fs.readFileSync(path.join(directory, "fixture"))));
  const rows = [...durations].map(([label, times]) => [
    label,
    ...[times[0]!, median(times), quantile(times, 0.95)].map((time) => time.toFixed(1)),
  ]);
  console.log(formatTable([["Call", "First (ms)", "Median (ms)", "p95 (ms)"], ...rows]));
});
