import type { Contact } from "../../mail/types.ts";
import type { Network } from "../ranker/network.ts";
import type { Knowledge } from "../types.ts";
import type { NameKey, WarningKind } from "./kinds.ts";
import type { SlipClassifier } from "./model.ts";
import type { DraftView, Recipient } from "./recipients.ts";
import type { Matter } from "./severity/matter.ts";
import type { Stake } from "./severity/stakes.ts";
import type { Warning } from "./types.ts";

export interface CheckContext extends DraftView {
  knowledge: Knowledge;
  matter: Matter;
  getStakes(): Stake[];
  /** The recipients that the identity adds to every message. Rules about the audience ignore them. */
  automaticBcc: Recipient[];
  network: Network;
  slipClassifier: SlipClassifier;
  /** The `about` of each visible warning. A lower threshold applies to these addresses, so that hints do not flicker. */
  warnedAddresses: readonly string[];
}

/**
 * What a finding calls into question. It selects the stakes and the evidence that apply.
 * - `address`: the address is not the one that the user meant for this person.
 * - `ownership`: the address may belong to someone who poses as a contact.
 * - `person`: the recipient is not the person whom the user meant.
 * - `content`: a quote, a file or a remark is not for this recipient.
 * - `sender`: the From address is wrong.
 * - `fact`: a condition that no evidence changes, such as a bounce, a visible address or a rule of the user's.
 */
export type Concern = "address" | "ownership" | "person" | "content" | "sender" | "fact";

/** How probable the mistake is. Without stakes or evidence, these give nothing, a hint and a stop. */
export type Likelihood = "possible" | "likely" | "certain";

/** What a rule reports. The severity model and the policy convert it to a warning. */
export interface Finding extends Pick<Warning, "about" | "message" | "facts" | "remedies"> {
  likelihood: Likelihood;
  /** Default: the concern of the rule. */
  concern?: Concern;
  /** The recipients whose stakes and evidence decide the severity. Default: the one with the address `about`. */
  suspects?: Recipient[];
  /** Whom the user may have meant. Default: the first person whom `remedies` add. */
  alternative?: Contact;
  /** The attachment that the finding is about. */
  fileName?: string | undefined;
  /** The message itself names what is at stake. */
  namesStake?: boolean;
  /** The message may answer a fraud. */
  mayBeFraud?: boolean;
  /** The finding is not a mistake, so it never holds Send. */
  isInformational?: boolean;
  /** One entry for each distinct mistake in this finding, such as each recipient of a file. Default: `[about]`. */
  instances?: string[];
  /** What a waiver ("This is fine") suppresses. Default: `[about]`, on any message. */
  scope?: string[];
}

export interface Rule<Id extends WarningKind> {
  id: Id;
  /** Among findings of equal severity, that of the rule with the higher priority comes first. */
  priority: number;
  concern: Concern;
  /** The locale key of the rule's name. */
  nameKey: NameKey<Id>;
  /** Called only if `context.recipients` is not empty. */
  detect(context: CheckContext): Finding[];
}
