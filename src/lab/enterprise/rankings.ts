import type { Models } from "../../engine/models.ts";
import { generateSteps } from "../../evaluation/protocol.ts";
import { selectTopAddresses } from "../../evaluation/ranker.ts";
import { ShippedRanker } from "../../evaluation/shipped.ts";
import { getVisibleRecipients, type Mailbox } from "../../evaluation/timeline.ts";
import type { Mail } from "../../mail/types.ts";
import { GrausModel, VARIANTS } from "../baselines/graus.ts";
import type { EvaluationPoint } from "./points.ts";
import { extractOwnerMailbox } from "./pool.ts";

/** An evaluation point with each ranker's top ten. */
export interface RankedPoint extends EvaluationPoint {
  rankings: Record<string, string[]>;
}

/** Replays `mails` through one Graus model and ranks each of `points` with each of `variants`. */
export function rankWithGrausModel(
  mails: Mail[],
  points: EvaluationPoint[],
  variants: string[],
  onProgress: (fraction: number) => void,
): RankedPoint[] {
  const model = new GrausModel();
  const ranked: RankedPoint[] = [];
  for (const mail of mails) {
    const sender = mail.from.address;
    const point = points[ranked.length];
    if (point?.mail === mail) {
      const rankWithVariant = (name: string) =>
        selectTopAddresses(model.computeScores(sender, mail.content, VARIANTS[name]!), {
          addressed: point.mailbox.own,
        });
      ranked.push({ ...point, rankings: Object.fromEntries(variants.map((name) => [name, rankWithVariant(name)])) });
      onProgress(ranked.length / points.length);
    }
    model.add(sender, getVisibleRecipients(mail, [sender]), mail.content);
  }
  return ranked;
}

/** Adds the shipped ranker's rankings to the points of `mailbox`. The ranker learns only that owner's messages. */
export function rankWithShippedModel(
  mailbox: Mailbox,
  mails: Mail[],
  points: RankedPoint[],
  models: Models | undefined,
): void {
  const pointsByMail = new Map(points.filter((point) => point.mailbox === mailbox).map((point) => [point.mail, point]));
  const ranker = new ShippedRanker(mailbox.own, models);
  for (const { mail, record } of generateSteps(extractOwnerMailbox(mailbox, mails), { tasks: [] })) {
    const point = pointsByMail.get(mail);
    const draft = { from: mail.from.address, content: mail.content, addressed: [] };
    if (point) point.rankings.default = ranker.rank(draft, mail.date);
    if (record) ranker.learn(record);
    for (const address of mail.bounced) ranker.recordBounce(address, mail.date);
  }
}
