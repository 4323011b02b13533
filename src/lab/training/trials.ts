// Collects slip classifier features from sent messages, their partial drafts, and drafts with injected slips.
import { Advisor } from "../../engine/advisor.ts";
import type { Models } from "../../engine/models.ts";
import type { Draft } from "../../engine/types.ts";
import { runRules } from "../../engine/warnings/check.ts";
import type { CheckContext, Finding } from "../../engine/warnings/rule.ts";
import { slipRule } from "../../engine/warnings/rules/slip.ts";
import { assessFinding, Severity } from "../../engine/warnings/severity/severity.ts";
import { examineRecipients } from "../../engine/warnings/slip/examination.ts";
import { isThreadStart, type Mailbox } from "../../evaluation/timeline.ts";
import { readContent } from "../../mail/content.ts";
import type { Mail } from "../../mail/types.ts";
import { createSeededRandom } from "../random.ts";
import { MailboxSample } from "./sample.ts";

export interface Trial {
  fresh: boolean;
  /** Whether the rules produce a hint or a stop for the sent message, independent of the classifier's thresholds. */
  hinted: boolean;
  stopped: boolean;
  /** One entry per actual recipient. */
  sent: { features: number[]; mayStop: boolean }[];
  /** Feature rows of the actual recipients in the partial draft, and of the injected recipients. */
  unfinished: number[][];
  wrong: number[][];
}

const RANDOM_SLIP_RATE = 0.4;
const PARTIAL_DRAFT_RATE = 0.3;
const MAX_PARTIAL_DRAFT_WORDS = 12;

/** Returns `draft` with the recipient `intended` replaced by `address`. */
function replaceRecipient(draft: Draft, intended: string, address: string): Draft {
  const addressed = draft.addressed.map((current) => (current === intended ? address : current));
  return { ...draft, addressed, to: addressed.map((current) => ({ address: current, name: "" })), cc: [], bcc: [] };
}

function truncateDraft(draft: Draft, { body, content }: Mail, wordCount: number): Draft {
  const text = body
    .trimStart()
    .split(/(?<=\S)(?=\s)/, wordCount)
    .join("");
  return { ...draft, content: readContent({ subject: content.subject, body: { text } }) };
}

/** Whether a slip hint about `about` would survive the evidence for that recipient. */
function canGetHint(about: string, context: CheckContext): boolean {
  const finding: Finding = { about, likelihood: "likely", message: "", facts: [], remedies: [] };
  return assessFinding(finding, slipRule.concern, context).severity > Severity.none;
}

export function collectTrials(mailbox: Mailbox, models: Models): Trial[] {
  const random = createSeededRandom(1);
  const pickRandom = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const results: Trial[] = [];
  const sample = new MailboxSample(mailbox);
  const advisor = new Advisor(sample.index, { ...sample.knowledge, mutedWarnings: ["slip"] }, models);
  for (const { mail, queries } of sample.generateSampledSteps({ tasks: ["stray", "unchanged"] })) {
    const extractSlipFeatures = (draft: Draft, onlyAddress?: string): number[][] => {
      const context = advisor.createCheckContext(draft, mail.date);
      // Prefilled recipients are not examined.
      const recipients = context.recipients.map((recipient) =>
        onlyAddress && recipient.address !== onlyAddress ? { ...recipient, prefilled: true } : recipient,
      );
      return examineRecipients({ ...context, recipients }).map(({ features }) => [...features]);
    };
    const { draft } = queries.find(({ task }) => task === "unchanged")!;
    const wrong = queries.flatMap((query) =>
      query.task === "stray" ? extractSlipFeatures(query.draft, query.right[0]) : [],
    );
    // The evaluator always replaces the first recipient by the top autocomplete match. Real slips vary, so sample more.
    const intended = pickRandom(draft.addressed.filter((address) => !draft.prefilled?.includes(address)));
    if (intended && random() < RANDOM_SLIP_RATE) {
      const slip = pickRandom(
        sample.index.correspondents.filter(
          ({ address, sent }) =>
            address.startsWith(intended.slice(0, 3)) && sent.size > 0 && !draft.addressed.includes(address),
        ),
      );
      if (slip) wrong.push(...extractSlipFeatures(replaceRecipient(draft, intended, slip.address), slip.address));
    }

    const context = advisor.createCheckContext(draft, mail.date);
    const warnings = runRules(context);
    const examined = examineRecipients(context).filter(({ recipient }) => canGetHint(recipient.address, context));
    const isPlain = examined.some((recipient) => recipient.isCertain);
    const sent = examined.map(({ features, canBeCertain: mayStop }) => ({ features: [...features], mayStop }));
    const includePartialDraft = mail.content.kind === "new" && random() < PARTIAL_DRAFT_RATE;
    const unfinished = includePartialDraft
      ? extractSlipFeatures(truncateDraft(draft, mail, Math.floor(random() * MAX_PARTIAL_DRAFT_WORDS)))
      : [];
    results.push({
      fresh: isThreadStart(mail),
      hinted: isPlain || warnings.length > 0,
      stopped: isPlain || warnings.some(({ stops }) => stops),
      sent,
      unfinished,
      wrong,
    });
  }
  return results;
}
