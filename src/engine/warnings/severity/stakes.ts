// What a draft would disclose to a wrong recipient.
import type { Content } from "../../../mail/types.ts";
import type { DraftView } from "../recipients.ts";
import { type Aside, findAside } from "./asides.ts";
import { findMarks, type Mark } from "./marks.ts";
import { findSecretKind, type SecretKind } from "./secrets.ts";

export type SecretStake = { kind: SecretKind; source: "text" | "quote" };
export type MarkStake = { kind: "mark" } & Mark;
export type AsideStake = { kind: "aside"; source: "text" } & Aside;
/** Confidential content. An attachment without a mark is a lower stake, and is not listed. */
export type Stake = SecretStake | MarkStake | AsideStake;

const contentCache = new WeakMap<Content, Stake[]>();

function findContentStakes(content: Content): Stake[] {
  const texts = { text: `${content.subject}\n${content.own}`, quote: content.quoted };
  const secrets = (["text", "quote"] as const).flatMap((source): Stake[] => {
    const kind = findSecretKind(texts[source]);
    return kind ? [{ kind, source }] : [];
  });
  return [...secrets, ...findMarks(content).map((mark): Stake => ({ kind: "mark", ...mark }))];
}

/** Returns the stakes by descending gravity. The scan is memoized per content, so a change of recipients is cheap. */
export function findStakes(view: DraftView): Stake[] {
  const { content } = view.analysis;
  if (!contentCache.has(content)) contentCache.set(content, findContentStakes(content));
  const aside = findAside(view);
  return [...contentCache.get(content)!, ...(aside ? [{ kind: "aside", source: "text", ...aside } as const] : [])];
}

/** Returns the locale key of the sentence that names `stake`. It never repeats a secret. */
export function getStakeMessage({ kind, source }: Stake): string {
  if (kind === "mark") return source === "file" ? "warningStakeMarkedFile" : "warningStakeMark";
  return { password: "warningStakePassword", cardNumber: "warningStakeCardNumber", aside: "warningStakeAside" }[kind];
}
