// Groups domains into parties. Anyone can register an organisation's label under another public suffix, so two such
// domains are one party only on evidence that the user has produced.

import { getDomain } from "../../mail/email-address.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import { findOrganisationIdentity } from "./own-organisation.ts";
import type { AddressRegistry } from "./registry.ts";
import { hasLongTermHistory, isChosenByUser, isChosenRecipient } from "./verification.ts";

/** Minimum count of messages that the user addressed to both domains. A single one may be a mistake. */
const MIN_SHARED_MESSAGE_COUNT = 2;
const MAX_RECENT_MESSAGES = 40;

/** Valid for one version of the index. */
export class Parties {
  /** By label and then by registered domain, the hosts that occur in messages, cards and identities. */
  private readonly hostsByLabel = new Map<string, Map<string, string[]>>();
  private readonly partyByDomain = new Map<string, string>();
  /** Maps the party of each of `Knowledge.ownDomains` to the party of the user's organisation. */
  private readonly mergedParties = new Map<string, string>();

  constructor(private readonly registry: AddressRegistry) {
    const { own, ownDomains = [] } = registry.knowledge;
    for (const host of new Set([...registry.getAddressesByHost().keys(), ...own.map(getDomain), ...ownDomains])) {
      const { label, domain, kind } = registry.getOrganisation(host);
      if (kind === "webmail") continue;
      const hostsByDomain = this.hostsByLabel.get(label) ?? new Map<string, string[]>();
      this.hostsByLabel.set(label, hostsByDomain.set(domain, [...(hostsByDomain.get(domain) ?? []), host]));
    }
    const organisations = ownDomains.map((host) => registry.getOrganisation(host));
    const domains = organisations.filter(({ kind }) => kind === "own").map(({ domain }) => domain);
    if (domains.length === 0) return;
    const ownParty = this.getLinkedParty(findOrganisationIdentity(registry, domains) ?? domains[0]!);
    for (const domain of domains) this.mergedParties.set(this.getLinkedParty(domain), ownParty);
  }

  getParty(address: string): string {
    const party = this.getLinkedParty(address);
    return this.mergedParties.get(party) ?? party;
  }

  /** Returns the alphabetically first domain of the address's organisation, or at a webmail domain the address. */
  private getLinkedParty(address: string): string {
    const { label, domain, kind } = this.registry.getOrganisation(address);
    if (kind === "webmail") return address;
    if (!this.partyByDomain.has(domain)) {
      const siblings = [...(this.hostsByLabel.get(label)?.keys() ?? [])];
      const linked = new Set([domain]);
      for (const member of linked) {
        for (const sibling of siblings)
          if (!linked.has(sibling) && this.areLinked(member, sibling)) linked.add(sibling);
      }
      const party = [...linked].sort()[0]!;
      for (const member of linked) this.partyByDomain.set(member, party);
    }
    return this.partyByDomain.get(domain)!;
  }

  private getAddresses(domain: string): string[] {
    const hosts = this.hostsByLabel.get(this.registry.getOrganisation(domain).label)?.get(domain) ?? [];
    return hosts.flatMap((host) => [...(this.registry.getAddressesByHost().get(host) ?? [])]);
  }

  private getCorrespondents(domain: string): Correspondent[] {
    return this.getAddresses(domain).flatMap((address) => this.registry.find(address) ?? []);
  }

  /** Returns true for the domain of an identity, and for one with a long-term contact whom the user chose. */
  private isEstablished(domain: string): boolean {
    return (
      this.registry.getOrganisation(domain).kind === "own" ||
      this.getCorrespondents(domain).some((member) => hasLongTermHistory(member) && isChosenByUser(member))
    );
  }

  private areLinked(domainA: string, domainB: string): boolean {
    const { registry } = this;
    // Every test is symmetric, so the domain with fewer addresses is the one that is scanned.
    const isASmaller = this.getAddresses(domainA).length <= this.getAddresses(domainB).length;
    const [smaller, larger] = isASmaller ? [domainA, domainB] : [domainB, domainA];
    if (this.isEstablished(smaller) && this.isEstablished(larger)) return true;
    const isAtLarger = (address: string): boolean => registry.getOrganisation(address).domain === larger;
    const members = this.getCorrespondents(smaller);
    if (members.some((member) => registry.getUserCard(member)?.addresses.some(isAtLarger))) return true;
    const isShared = (member: Correspondent, message: Message): boolean =>
      isChosenRecipient(member, message) &&
      message.recipients.some((other) => isAtLarger(other.address) && isChosenRecipient(other, message));
    const shared = members.flatMap((member) =>
      member.sent.getLatest(MAX_RECENT_MESSAGES).filter((message) => isShared(member, message)),
    );
    return new Set(shared).size >= MIN_SHARED_MESSAGE_COUNT;
  }
}
