import type { Profile } from "../features/profile.ts";
import type { Correspondent } from "../index/graph.ts";
import { computeSigmoid } from "../math/layers.ts";
import type { Field } from "../types.ts";

/** Weight of the network's prediction, as a pseudo-count of messages. */
const MODEL_PRIOR_WEIGHT = 2;

/** Predicts To or Cc from the candidate's field in past messages with `coRecipient`, using `ccLogit` as the prior. */
export function predictField(
  { correspondent, sent }: Profile,
  ccLogit: number,
  coRecipient: Correspondent | undefined,
): Field {
  let ccScore = MODEL_PRIOR_WEIGHT * (computeSigmoid(ccLogit) - 0.5);
  for (const { recipients, toCount } of sent) {
    if (coRecipient && !recipients.includes(coRecipient)) continue;
    ccScore += recipients.indexOf(correspondent) >= toCount ? 0.5 : -0.5;
  }
  return ccScore > 0 ? "cc" : "to";
}
