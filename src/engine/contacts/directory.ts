import { isAtDomain } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import type { Correspondent } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import type { Absence, Knowledge } from "../types.ts";
import { isSuperseded } from "./absence-status.ts";
import { findCorrection } from "./corrections.ts";
import { CorrespondentMap } from "./correspondent-map.ts";
import { getPairedAddresses } from "./joining/choices.ts";
import { groupLinkedAddresses, type Person } from "./joining/person.ts";
import { Parties } from "./parties.ts";
import { AddressRegistry } from "./registry.ts";

/** How many of a sender's latest messages must have the same Reply-To. */
const REPLY_TO_MESSAGE_COUNT = 3;

/** Lazily computed values for an address, valid for one index version. */
interface AddressStatus {
  person?: Person;
  current?: Correspondent;
  offerable?: boolean;
  /** Null if there is none. */
  correction?: Correspondent | null;
}

/** The model of addresses, people and organisations. It decides who may be suggested, and under which address. */
export class Directory extends AddressRegistry {
  private readonly blocked: Set<string>;
  private statuses = new CorrespondentMap<AddressStatus>();
  private parties: Parties | undefined;

  constructor(index: MailIndex, knowledge: Knowledge) {
    super(index, knowledge);
    this.blocked = new Set(knowledge.blocked);
  }

  override refresh(): boolean {
    const hasChanged = super.refresh();
    if (hasChanged) {
      this.statuses = new CorrespondentMap();
      this.parties = undefined;
    }
    return hasChanged;
  }

  /** Returns the same object for all addresses of one person, until the index changes. */
  getPerson(correspondent: Correspondent): Person {
    const status = this.getStatus(correspondent);
    if (!status.person) {
      for (const person of groupLinkedAddresses(this, correspondent)) {
        for (const member of person.addresses) this.getStatus(member).person ??= person;
      }
    }
    return status.person!;
  }

  /** An address without a name gets that of the person's other addresses. */
  override getContact(correspondent: Correspondent): Contact {
    const contact = super.getContact(correspondent);
    if (contact.name) return contact;
    const names = this.getPerson(correspondent).addresses.map((member) => this.getParsedName(member).name);
    return { ...contact, name: names.find(Boolean) ?? "" };
  }

  /** Accepts addresses that are not in the index. */
  isSamePerson(a: string, b: string): boolean {
    const [correspondentA, correspondentB] = [this.find(a), this.find(b)];
    return (
      a === b ||
      (correspondentA !== undefined &&
        correspondentB !== undefined &&
        this.getPerson(correspondentA) === this.getPerson(correspondentB))
    );
  }

  /** Returns every address that reaches the owner of `address`, including those that were only ever in Bcc. */
  getAliases(address: string): string[] {
    const correspondent = this.find(address);
    const members = correspondent
      ? [...this.getPerson(correspondent).addresses, this.getCurrentAddress(correspondent)]
      : [];
    const aliases = [address, ...members.map((member) => member.address)].flatMap((alias) => [
      alias,
      ...this.getUnknownSpellings(alias),
      ...getPairedAddresses(alias, this.knowledge.joins ?? []),
    ]);
    return [...new Set(aliases)];
  }

  /** Returns an id for who can read mail to `address`: its organisation, or at a webmail domain that one mailbox. */
  getParty(address: string): string {
    this.parties ??= new Parties(this);
    return this.parties.getParty(address);
  }

  /** Returns the address to use instead of `correspondent`: itself, or a newer address of the same person. */
  getCurrentAddress(correspondent: Correspondent): Correspondent {
    const status = this.getStatus(correspondent);
    status.current ??= this.resolveCurrentAddress(correspondent);
    return status.current;
  }

  isOfferable(correspondent: Correspondent): boolean {
    const status = this.getStatus(correspondent);
    status.offerable ??=
      this.isUsable(correspondent) &&
      !this.isOnlyInBcc(correspondent.address) &&
      !this.isDismissed(this.getPerson(correspondent)) &&
      !this.isImpostor(correspondent);
    return status.offerable;
  }

  /** Returns the similar address to which the user sent the last message to this one again, unless that bounced. */
  getCorrection(correspondent: Correspondent): Correspondent | undefined {
    const status = this.getStatus(correspondent);
    if (status.correction === undefined) {
      const correction = findCorrection(this.index, correspondent);
      status.correction = correction && this.getBounceDate(correction.address) === undefined ? correction : null;
    }
    return status.correction ?? undefined;
  }

  isCorrected(correspondent: Correspondent): boolean {
    return this.getCorrection(correspondent) !== undefined;
  }

  /** Returns what the latest automatic reply from `address` said, unless its sender has written since. */
  getAbsence(address: string): Absence | undefined {
    const absence = this.knowledge.absences?.[address];
    return absence && !isSuperseded(address, absence, this.index) ? absence : undefined;
  }

  hasLeft(address: string): boolean {
    return this.getAbsence(address)?.hasLeft === true;
  }

  /** Returns true if the address is dead, corrected, blocked, given up or an impostor's. */
  isRejected(correspondent: Correspondent): boolean {
    const { address } = correspondent;
    const person = this.getPerson(correspondent);
    return (
      this.getBounceDate(address) !== undefined ||
      this.hasLeft(address) ||
      this.isCorrected(correspondent) ||
      this.isBlocked(address) ||
      this.isDismissed(person) ||
      person.former.includes(correspondent) ||
      this.isImpostor(correspondent)
    );
  }

  /** A ticket address may be suggested only if it occurs in the draft's own text. */
  isOfferableWhenWritten(correspondent: Correspondent): boolean {
    return (
      this.getKind(correspondent) === "ticket" &&
      this.isAllowed(correspondent) &&
      !this.isOnlyInBcc(correspondent.address)
    );
  }

  isOfferableForBcc(correspondent: Correspondent): boolean {
    return this.isUsable(correspondent) && !this.isDismissed(this.getPerson(correspondent));
  }

  /** Returns true if one of the person's addresses is blocked. A blocked address in `former` does not count. */
  isDismissed({ addresses, former }: Person): boolean {
    return addresses.some((member) => this.blocked.has(member.address) && !former.includes(member));
  }

  private getStatus(correspondent: Correspondent): AddressStatus {
    return this.statuses.get(correspondent) ?? this.statuses.set(correspondent, {});
  }

  private isUsable(correspondent: Correspondent): boolean {
    const kind = this.getKind(correspondent);
    return (kind === "person" || kind === "list") && this.isAllowed(correspondent);
  }

  private isBlocked(address: string): boolean {
    return this.blocked.has(address) || this.knowledge.blockedDomains.some((domain) => isAtDomain(address, domain));
  }

  private isAllowed(correspondent: Correspondent): boolean {
    const { address } = correspondent;
    return (
      !this.isBlocked(address) &&
      !this.isOwn(address) &&
      this.getBounceDate(address) === undefined &&
      !this.hasLeft(address) &&
      !this.isCorrected(correspondent)
    );
  }

  private resolveCurrentAddress(correspondent: Correspondent): Correspondent {
    const { addresses, former } = this.getPerson(correspondent);
    if (addresses.length === 1) return this.findReplyToTarget(correspondent) ?? correspondent;
    const usable = addresses.filter((member) => this.isUsable(member) && !this.isOnlyInBcc(member.address));
    const inUse = usable.filter((member) => !former.includes(member));
    const latest = inUse[0] ?? usable[0] ?? correspondent;
    if (!inUse.includes(correspondent) || correspondent.sent.size === 0) return latest;
    // If both addresses are active, the ranker chooses. `latest` replaces the other immediately only if a card or a
    // join links them, and their periods of use do not overlap.
    const isDeclared =
      this.getUserCard(correspondent) !== undefined ||
      getPairedAddresses(correspondent.address, this.knowledge.joins ?? []).length > 0;
    return isDeclared && latest.sent.first!.date > correspondent.sent.last!.date ? latest : correspondent;
  }

  /** Returns the Reply-To of an unknown sender. A contact's Reply-To is ignored, since anyone can forge their From. */
  private findReplyToTarget(sender: Correspondent): Correspondent | undefined {
    const target = this.isContact(sender) ? undefined : sender.received.last?.replyTo;
    if (!target || this.getKind(target) !== "person") return undefined;
    const isConsistent = sender.received.getLatest(REPLY_TO_MESSAGE_COUNT).every(({ replyTo }) => replyTo === target);
    return isConsistent && this.isOfferable(sender) ? (this.find(target.address) ?? target) : undefined;
  }
}
