import { once } from "es-toolkit";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import type { Draft } from "../types.ts";
import { separateAutomaticBcc } from "./automatic-bcc.ts";
import type { CheckContext } from "./rule.ts";
import { Matter } from "./severity/matter.ts";
import { findStakes } from "./severity/stakes.ts";

/** Returns the input of the rules. The stakes and the matter are computed on first use, once for all rules. */
export function buildCheckContext(
  draft: Draft,
  analysis: DraftAnalysis,
  settings: Pick<CheckContext, "knowledge" | "network" | "slipClassifier" | "warnedAddresses">,
): CheckContext {
  const view = { ...separateAutomaticBcc(draft, analysis), analysis };
  return { ...view, ...settings, matter: new Matter(view), getStakes: once(() => findStakes(view)) };
}
