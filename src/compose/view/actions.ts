import type { Remedy, Warning } from "../../engine/warnings/types.ts";
import type { Contact } from "../../mail/types.ts";
import type { RecipientRequest } from "../../messages/compose.ts";

/** Callbacks for the controls of chips and their cards. `key` is a Message-ID. */
export interface ChipActions {
  add(people: RecipientRequest[]): void;
  dismissPerson(person: Contact): void;
  blockPerson(person: Contact): void;
  openMessage(key: string): void;
  getSubject(key: string): Promise<string | undefined>;
  unlearnMessage(key: string): void;
}

/** Callbacks for the controls of warnings. */
export interface WarningActions {
  applyRemedy(warning: Warning, remedy: Remedy): void;
  suppressWarning(warning: Warning): void;
  disableWarningKind(warning: Warning): void;
  sendAnyway(): void;
}
