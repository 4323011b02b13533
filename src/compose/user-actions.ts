import pLimit from "p-limit";
import { FIELDS } from "../engine/types.ts";
import { WARNING_KINDS } from "../engine/warnings/kinds.ts";
import type { Remedy, Warning } from "../engine/warnings/types.ts";
import { t } from "../i18n.ts";
import { getAddresses } from "../mail/address.ts";
import type { Contact } from "../mail/types.ts";
import {
  backgroundChannel,
  type ChoiceList,
  type DraftChange,
  type RecipientRequest,
  type SendMode,
} from "../messages/compose.ts";
import { formatNameAndAddress, formatNameList, getFieldLabel } from "../ui/wording.ts";
import type { ChipActions, WarningActions } from "./view/actions.ts";
import type { Bar } from "./view/bar.ts";
import { describeChange } from "./view/change-text.ts";
import type { WarningState } from "./warning-state.ts";

export interface DraftSession {
  getBar(): Bar;
  warnings: WarningState;
  /** Runs `edit`, then reads the header. */
  editHeader<T>(edit: (isCaretInEditor: boolean) => Promise<T>): Promise<T>;
  /** Renders the current state, and requests new advice and warnings. */
  refresh(): void;
}

function getRemovedAddresses(remedy: Remedy): string[] {
  if (remedy.kind === "replace") return [remedy.address];
  return remedy.kind === "remove" ? remedy.addresses : [];
}

/** Runs the actions of the bar's controls in a serial queue. A send waits for the queue. */
export class UserActions implements ChipActions, WarningActions {
  readonly queue = pLimit(1);
  /** The addresses that the user has dismissed for this draft. */
  readonly dismissed = new Set<string>();
  /** The mode of the send that was held. */
  sendMode: SendMode = "default";

  constructor(private readonly session: DraftSession) {}

  private get bar(): Bar {
    return this.session.getBar();
  }

  add(people: RecipientRequest[]): void {
    this.bar.chips.markUsed(getAddresses(people), "added");
    this.enqueueAction(async () => {
      const { change, needsField } = await this.session.editHeader((isCaretInEditor) =>
        backgroundChannel.call("addPeople", people, isCaretInEditor),
      );
      const sentences = describeChange(change);
      if (needsField) this.askForField(people, sentences);
      else if (people.length > 1 || sentences.length > 1)
        this.bar.showNotice(sentences.join(" "), () => this.undoChange(change));
      else this.bar.announceText(sentences.join(" "));
    });
  }

  dismissPerson(person: Contact): void {
    this.setDismissed(person, true);
    this.bar.showNotice(t("barDismissed", formatNameAndAddress(person)), () => this.setDismissed(person, false));
  }

  blockPerson(person: Contact): void {
    this.setDismissed(person, true);
    const onUndone = () => this.setDismissed(person, false);
    this.saveChoice("blocked", person.address, t("barBlocked", formatNameAndAddress(person)), onUndone);
  }

  openMessage(key: string): void {
    this.enqueueAction(async () => {
      if (!(await backgroundChannel.call("openMessage", key))) this.bar.showNotice(t("barMessageGone"));
    });
  }

  getSubject(key: string): Promise<string | undefined> {
    return backgroundChannel.call("getSubject", key);
  }

  unlearnMessage(key: string): void {
    this.bar.chips.card.close();
    this.enqueueAction(async () => {
      await backgroundChannel.call("setUnlearned", key, true);
      this.bar.showNotice(t("barUnlearned"), () =>
        this.enqueueAction(() => backgroundChannel.call("setUnlearned", key, false)),
      );
    });
  }

  applyRemedy(warning: Warning, remedy: Remedy): void {
    const { isStopped } = this.session.warnings;
    const removed = getRemovedAddresses(remedy);
    for (const address of removed) this.dismissed.add(address);
    this.enqueueAction(async () => {
      const change = await this.session.editHeader((isCaretInEditor) =>
        backgroundChannel.call("applyRemedy", remedy, isCaretInEditor),
      );
      this.resolveWarnings(({ waiver }) => waiver === warning.waiver);
      const onUndo = () => {
        for (const address of removed) this.dismissed.delete(address);
        this.undoChange(change);
      };
      const sentences = describeChange(change);
      if (sentences.length === 0) this.bar.showNotice(prependSendState(t("barUnchanged"), isStopped));
      else this.bar.showNotice(prependSendState(sentences.join(" "), isStopped), onUndo);
    });
  }

  suppressWarning({ waiver }: Warning): void {
    this.saveChoice("waivers", waiver, prependSendState(t("barWaived"), this.session.warnings.isStopped));
    this.resolveWarnings((warning) => warning.waiver === waiver);
  }

  disableWarningKind({ kind }: Warning): void {
    const text = t("barSwitchedOff", t(WARNING_KINDS[kind]));
    this.saveChoice("mutedWarnings", kind, prependSendState(text, this.session.warnings.isStopped));
    this.resolveWarnings((warning) => warning.kind === kind);
  }

  sendAnyway(): void {
    // A second click must not send twice.
    if (!this.session.warnings.isStopped) return;
    this.session.warnings.recordSendAnyway(performance.now());
    this.enqueueAction(() => backgroundChannel.call("sendMessage", this.sendMode));
  }

  private askForField(people: Contact[], sentences: string[]): void {
    this.bar.chips.clearUsed();
    const choices = FIELDS.map((field) => ({
      label: getFieldLabel(field),
      run: () => this.add(people.map((person) => ({ ...person, field }))),
    }));
    const names = people.length > 1 ? formatNameList(people) : formatNameAndAddress(people[0]!);
    this.bar.showPrompt([...sentences, t("barAskField", names)].join(" "), choices);
  }

  private undoChange(change: DraftChange): void {
    this.enqueueAction(async () => {
      await this.session.editHeader((isCaretInEditor) => backgroundChannel.call("undoChange", change, isCaretInEditor));
      this.session.refresh();
      this.bar.announceText(t("barUndone"));
    });
  }

  private resolveWarnings(isResolved: (warning: Warning) => boolean): void {
    this.session.warnings.resolve(isResolved);
    this.enqueueAction(async () => this.session.refresh());
  }

  private saveChoice(list: ChoiceList, entry: string, notice: string, onUndone?: () => void): void {
    this.enqueueAction(async () => {
      await backgroundChannel.call("setListEntry", list, entry, true);
      this.bar.showNotice(notice, () => {
        this.enqueueAction(() => backgroundChannel.call("setListEntry", list, entry, false));
        onUndone?.();
      });
    });
  }

  private setDismissed({ address }: Contact, isDismissed: boolean): void {
    if (isDismissed) {
      this.dismissed.add(address);
      this.bar.chips.markUsed([address], "dismissed");
    } else {
      this.dismissed.delete(address);
      this.bar.chips.clearUsed();
    }
    this.session.refresh();
  }

  private enqueueAction(action: () => Promise<void>): void {
    this.queue(action).catch((error) => {
      console.warn(error);
      this.bar.chips.clearUsed();
      this.bar.showNotice(t("barFailed", error instanceof Error ? error.message : String(error)));
    });
  }
}

/** Prefixes `text` with the "not sent" message if `isStopped`, so the user does not assume delivery. */
function prependSendState(text: string, isStopped: boolean): string {
  return isStopped ? `${t("barNotSent")} ${text}` : text;
}
