import providers from "email-providers/all.json" with { type: "json" };
import { parse } from "tldts";
import { getDomain } from "../../mail/email-address.ts";

export interface Organisation {
  /** The registered domain: "example.co.uk" for "jo@sales.example.co.uk". */
  domain: string;
  /** That domain without its public suffix: "example". */
  label: string;
  /** Anyone can register at a webmail domain, so its addresses do not form an organisation. */
  kind: "own" | "other" | "webmail";
}

/** Labels of providers that the email-providers package lacks. They match under any public suffix. */
const EXTRA_PROVIDERS = new Set(["fastmail", "posteo", "tuta"]);
/** Domains, including universities, that email-providers lists although each is one organisation. */
const EXCLUDED_PROVIDERS = /^(?:example|facebook)\.|\.(?:edu|ac|gov)(?:\.[a-z]{2})?$/;
/** Microsoft 365 gives each customer a subdomain of this one, which the public suffix list does not say. */
const TENANT = /[^.]+\.onmicrosoft\.com$/;

let providerSet: Set<string> | undefined;

/** Returns undefined if `host` is a public suffix, an IP address or a single label. */
export function getRegisteredDomain(host: string): string | undefined {
  return (
    TENANT.exec(host)?.[0] ?? parse(host, { allowPrivateDomains: true, extractHostname: false }).domain ?? undefined
  );
}

function parseRegisteredDomain(host: string): Pick<Organisation, "domain" | "label"> {
  const domain = getRegisteredDomain(host);
  return domain ? { domain, label: domain.slice(0, domain.indexOf(".")) } : { domain: host, label: host };
}

export function isWebmailDomain(host: string): boolean {
  const { domain, label } = parseRegisteredDomain(host);
  providerSet ??= new Set(providers);
  return (providerSet.has(domain) || EXTRA_PROVIDERS.has(label)) && !EXCLUDED_PROVIDERS.test(domain);
}

export function isSameOrganisation(a: Organisation, b: Organisation): boolean {
  return a.domain === b.domain && a.kind !== "webmail";
}

/** Resolves and caches the organisation of an address. The identities' domains and `ownDomains` have the kind "own". */
export class Organisations {
  private readonly ownDomains: Set<string>;
  private readonly byHost = new Map<string, Organisation>();

  constructor(own: readonly string[], ownDomains: readonly string[] = []) {
    this.ownDomains = new Set(
      [...own, ...ownDomains].map((address) => parseRegisteredDomain(getDomain(address)).domain),
    );
  }

  getOrganisation(address: string): Organisation {
    const host = getDomain(address);
    let organisation = this.byHost.get(host);
    if (!organisation) {
      const { domain, label } = parseRegisteredDomain(host);
      const kind = isWebmailDomain(host) ? "webmail" : this.ownDomains.has(domain) ? "own" : "other";
      organisation = { domain, label, kind };
      this.byHost.set(host, organisation);
    }
    return organisation;
  }
}
