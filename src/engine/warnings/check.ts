import { applyPolicy } from "./policy.ts";
import type { CheckContext } from "./rule.ts";
import * as registry from "./rules/index.ts";
import { assessFinding, Severity } from "./severity/severity.ts";
import type { Warning } from "./types.ts";

const RULES = Object.values(registry).sort((a, b) => b.priority - a.priority);

/** Runs the enabled rules. Returns the stops and then the hints, each by descending rule priority. */
export function runRules(context: CheckContext): Warning[] {
  const { recipients, knowledge } = context;
  if (recipients.length === 0) return [];
  const reports = RULES.filter(({ id }) => !knowledge.mutedWarnings?.includes(id)).flatMap((rule) =>
    rule.detect(context).flatMap((finding) => {
      const { severity, stakeMessage } = assessFinding(finding, finding.concern ?? rule.concern, context);
      return severity > Severity.none
        ? { ...finding, kind: rule.id, stops: severity === Severity.stop, stakeMessage }
        : [];
    }),
  );
  return applyPolicy(reports, context);
}
