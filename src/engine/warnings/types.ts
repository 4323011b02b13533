// The representation of a warning for the user interface, which has no rule-specific code.
import type { Contact } from "../../mail/types.ts";
import type { Field } from "../types.ts";
import type { WarningKind } from "./kinds.ts";

export interface ShownContact extends Contact {
  /** Another known address has the same name. */
  hasNamesake?: boolean;
}

/** A placeholder value. `address` may be a domain; its characters that differ from `unlike` are highlighted. */
export type Fact =
  | { person: ShownContact }
  | { people: ShownContact[] }
  | { address: string; unlike?: string }
  | { date: number }
  | { count: number }
  | { text: string };

/** A change to the draft that fixes the mistake. */
export type Remedy =
  | { kind: "replace"; address: string; with: ShownContact }
  | { kind: "add"; person: ShownContact; field: Field }
  | { kind: "remove"; addresses: string[] }
  | { kind: "switchIdentity"; from: string }
  /** This person becomes the only recipient in To, Cc and Newsgroups. They may not be on the draft yet. */
  | { kind: "senderOnly"; person: ShownContact }
  | { kind: "removeAttachment"; name: string }
  | { kind: "moveToBcc"; addresses: string[] };

export interface Warning {
  kind: WarningKind;
  /** The address that is wrong or missing. It is the From address when that is wrong. */
  about: string;
  /** The address that was probably intended. */
  instead?: string;
  /** The severity: true for a stop, which holds Send once, and false for a hint. */
  stops: boolean;
  /** The managed policy locks `kind`, so the warning cannot be waived, muted or hidden. */
  isLocked?: boolean;
  /** `about` is a doubtful recipient, as opposed to an absent or missing person or the From address. */
  isAboutRecipient: boolean;
  /** Identifies each distinct mistake in this warning. The send gate records which keys the user has seen. */
  keys: string[];
  /** The locale key of the message. */
  message: string;
  /** The values of the placeholders `$1`, `$2` and so on in `message`. */
  facts: Fact[];
  /** The locale key of a second sentence, which names what is at stake. */
  stakeMessage?: string;
  /** False if the warning must not offer to disable its kind. */
  canDisable: boolean;
  /** In order of preference. May be empty. */
  remedies: Remedy[];
  /** The suppression that "This is fine" stores: `kind` and the scope of the finding, separated by spaces. */
  waiver: string;
}
