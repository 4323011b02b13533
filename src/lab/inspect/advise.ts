// `npm run advise`: prints the chips, warnings and autocomplete rows that the add-on would show for each draft.
import { parseArgs } from "node:util";
import type { Suggestion } from "../../engine/types.ts";
import type { Warning } from "../../engine/warnings/types.ts";
import { getAddresses } from "../../mail/address.ts";
import { runCommand, UsageError } from "../usage.ts";
import { buildDraft, parseAddresses } from "./build-draft.ts";
import { type DraftLine, readDrafts } from "./drafts.ts";
import { MailboxProfile } from "./profile.ts";

function toChipOutput({ address, name, field }: Suggestion): object {
  return { address, name, field };
}

function toWarningOutput({ kind, about, instead, stops }: Warning): object {
  return { kind, about, instead, stops };
}

function evaluateDraft(line: DraftLine, profile: MailboxProfile): object {
  const advisor = profile.createAdvisorAt(line.date);
  const draft = buildDraft(line, profile);
  const { chips, more } = advisor.advise(draft, line.date);
  const warnings = advisor.check(draft, line.date).map(toWarningOutput);
  const rows = line.typed?.trim() ? advisor.getAutocompleteRows(draft, line.date).map(getAddresses) : undefined;
  return { id: line.id, chips: chips.map(toChipOutput), more: more.map(toChipOutput), warnings, rows };
}

await runCommand(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (positionals.length !== 2) throw new UsageError("Usage: npm run -s advise -- <mailbox> <drafts.jsonl>");
  const lines = await readDrafts(positionals[1]!);
  const profile = await MailboxProfile.open(positionals[0]!, parseAddresses(lines.map(({ from }) => from)));
  // Drafts are evaluated in date order, and printed in input order.
  const answers = new Map(
    lines.toSorted((a, b) => a.date - b.date).map((line) => [line, evaluateDraft(line, profile)]),
  );
  for (const line of lines) console.log(JSON.stringify(answers.get(line)));
});
