// Matches typed text against names, and against domains if few names match.

import { getDomain } from "../../../mail/email-address.ts";
import type { Correspondent } from "../../index/graph.ts";
import type { AddressRegistry } from "../registry.ts";
import { type CorrespondentPredicate, type SelectionOptions, selectBestAccepted } from "./select-best.ts";
import {
  createDomainTest,
  createNameTest,
  getRequiredPrefix,
  type NameTest,
  shouldSearchDomains,
} from "./typed-matching.ts";

function createGivenNameTest(registry: AddressRegistry, test: NameTest): CorrespondentPredicate {
  return (candidate) =>
    registry
      .getUnfilteredNames(candidate)
      .some((naming) => test(candidate.address, naming, registry.getCardNicknames(candidate)));
}

function findAtTypedDomain(registry: AddressRegistry, typed: string): Correspondent[] {
  const { fitsHost, fitsName } = createDomainTest(typed);
  if (fitsName) {
    const atDomain = registry
      .findPrefixCandidates(getRequiredPrefix(typed))
      .filter(({ address }) => fitsHost(getDomain(address)));
    return atDomain.filter(createGivenNameTest(registry, fitsName));
  }
  const addresses = [...registry.getAddressesByHost()].flatMap(([host, hostAddresses]) =>
    fitsHost(host) ? [...hostAddresses] : [],
  );
  return addresses.flatMap((address) => registry.find(address) ?? []);
}

/** A fast prefilter with no false negatives, and the slower exact test. */
export interface NameSearch {
  candidates: Correspondent[];
  fits: CorrespondentPredicate;
}

/** Searches by name. A list also matches the names of its posters. */
export function createNameSearch(registry: AddressRegistry, typed: string): NameSearch {
  return {
    candidates: registry.findPrefixCandidates(getRequiredPrefix(typed)),
    fits: createGivenNameTest(registry, createNameTest(typed)),
  };
}

/** Unlike `createNameSearch`, it matches a list by its own name only, and nobody by another contact's name. */
function createMatchTest(registry: AddressRegistry, typed: string): CorrespondentPredicate {
  const [matchesName, { fitsHost, fitsName }] = [createNameTest(typed), createDomainTest(typed)];
  return (candidate) =>
    registry.getNames(candidate).some((naming) => {
      const person = [candidate.address, naming, registry.getCardNicknames(candidate)] as const;
      return matchesName(...person) || (fitsHost(getDomain(candidate.address)) && (!fitsName || fitsName(...person)));
    });
}

/**
 * Returns the best matches of `typed`. One letter matches a tenth of all addresses, so names are parsed in score order.
 */
export function findBestMatches(registry: AddressRegistry, typed: string, options: SelectionOptions): Correspondent[] {
  const { candidates, fits } = createNameSearch(registry, typed);
  const isMatch = createMatchTest(registry, typed);
  const isAccepted: CorrespondentPredicate = (candidate) => isMatch(candidate) && options.accepts(candidate);
  const byName = selectBestAccepted(candidates, {
    ...options,
    accepts: (candidate) => fits(candidate) && isAccepted(candidate),
  });
  if (!shouldSearchDomains(typed, byName.length)) return byName;
  const nameMatches = candidates.filter(fits);
  if (!shouldSearchDomains(typed, nameMatches.length)) return byName;
  return selectBestAccepted(new Set([...nameMatches, ...findAtTypedDomain(registry, typed)]), {
    ...options,
    accepts: isAccepted,
  });
}
