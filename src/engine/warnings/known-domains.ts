// An index of the domains in the user's mail.
import { getDomain } from "../../mail/email-address.ts";
import type { Directory } from "../contacts/directory.ts";
import { getFirstSentDate } from "../contacts/verification.ts";
import type { Correspondent } from "../index/graph.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { createIndexCache } from "../retrieval/index-cache.ts";
import {
  classifyDomainSimilarity,
  type DomainSimilarity,
  type DomainSpelling,
  parseDomainSpelling,
} from "../text/string-similarity.ts";

/** Typos of these are detected even if the user has never written to them. */
const LARGE_PROVIDERS = ["gmail.com", "hotmail.com", "outlook.com", "yahoo.com", "icloud.com"];
/** The initial use count of `LARGE_PROVIDERS` and of the domains of the user's identities. */
const ASSUMED_USE_COUNT = 10;
/** A card that the user has created counts as this many sent messages. */
const CARD_USE_COUNT = 2;
const MAX_USE_COUNT = 100;

export interface SimilarDomain {
  host: string;
  likeness: DomainSimilarity;
  useCount: number;
}

export class KnownDomains {
  private readonly addressesByHost: ReadonlyMap<string, ReadonlySet<string>>;
  private readonly assumedHosts: Set<string>;
  private readonly similarByHost = new Map<string, SimilarDomain[]>();
  private spellings: DomainSpelling[] | undefined;

  constructor(private readonly directory: Directory) {
    const { own, ownDomains = [] } = directory.knowledge;
    this.assumedHosts = new Set([...LARGE_PROVIDERS, ...own.map(getDomain), ...ownDomains]);
    this.addressesByHost = directory.getAddressesByHost();
  }

  /** Whether `host` is a large provider or one of the user's own domains. */
  isAssumed(host: string): boolean {
    return this.assumedHosts.has(host);
  }

  getAddresses(host: string): Iterable<string> {
    return this.addressesByHost.get(host) ?? [];
  }

  getCorrespondents(host: string): Correspondent[] {
    return [...this.getAddresses(host)].flatMap((address) => this.directory.find(address) ?? []);
  }

  /** Returns the correspondents at all non-webmail domains whose organisation label is `label`. */
  findByLabel(label: string): Correspondent[] {
    const hasLabel = (host: string): boolean => {
      const organisation = this.directory.getOrganisation(host);
      return organisation.label === label && organisation.kind !== "webmail";
    };
    const hosts = [...this.addressesByHost.keys()].filter((host) => host.includes(label) && hasLabel(host));
    return hosts.flatMap((host) => this.getCorrespondents(host));
  }

  /** Counts the user's messages to those addresses at `host` that pass `isCounted`. Counting stops at `limit`. */
  private countUses(host: string, isCounted: (correspondent: Correspondent) => boolean, limit = MAX_USE_COUNT): number {
    let useCount = this.assumedHosts.has(host) ? ASSUMED_USE_COUNT : 0;
    for (const address of this.getAddresses(host)) {
      if (useCount >= limit) break;
      const correspondent = this.directory.find(address);
      const count = correspondent
        ? correspondent.sent.size +
          correspondent.blindCopied.size +
          (this.directory.getUserCard(correspondent) ? CARD_USE_COUNT : 0)
        : 0;
      if (count > 0 && isCounted(correspondent!)) useCount += count;
    }
    return useCount;
  }

  /** Counts the user's messages to verified addresses at `host`, up to `limit`. */
  countVerifiedUses(host: string, limit?: number): number {
    return this.countUses(host, (correspondent) => this.directory.isVerified(correspondent), limit);
  }

  /** Counts the uses of `host`. Replies to an unverified address count only if they began before any use of `rival`. */
  countUsesAgainst(host: string, rival: string): number {
    const rivalDate = this.assumedHosts.has(rival)
      ? -Infinity
      : this.getCorrespondents(rival).reduce((date, member) => Math.min(date, this.getFirstUseDate(member)), Infinity);
    return this.countUses(host, (member) => this.directory.isVerified(member) || getFirstSentDate(member) < rivalDate);
  }

  private getFirstUseDate(correspondent: Correspondent): number {
    return this.directory.getUserCard(correspondent) ? -Infinity : getFirstSentDate(correspondent);
  }

  /** Returns the domains in use that are confusable with `host`, by descending use count. */
  findSimilar(host: string): SimilarDomain[] {
    if (!this.similarByHost.has(host)) {
      this.spellings ??= [...new Set([...this.assumedHosts, ...this.addressesByHost.keys()])].map(parseDomainSpelling);
      const typed = parseDomainSpelling(host);
      const matches: SimilarDomain[] = [];
      for (const spelling of this.spellings) {
        const likeness = classifyDomainSimilarity(typed, spelling);
        if (likeness)
          matches.push({ host: spelling.host, likeness, useCount: this.countUsesAgainst(spelling.host, host) });
      }
      this.similarByHost.set(
        host,
        matches
          .filter(({ useCount }) => useCount > 0)
          .sort((a, b) => b.useCount - a.useCount || a.host.localeCompare(b.host)),
      );
    }
    return this.similarByHost.get(host)!;
  }
}

const getCachedDomains = createIndexCache<KnownDomains>(1);

/** Builds the domain index on first use, and caches it until `index.version` changes. */
export function getKnownDomains(analysis: DraftAnalysis): KnownDomains {
  return getCachedDomains(analysis, "", () => new KnownDomains(analysis.directory));
}
