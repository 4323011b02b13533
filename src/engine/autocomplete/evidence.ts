// What the index contributes to the autocomplete list.
import { partition } from "es-toolkit";
import { parseDisplayName } from "../../mail/address.ts";
import type { Contact } from "../../mail/types.ts";
import type { Directory } from "../contacts/directory.ts";
import { Correspondent } from "../index/graph.ts";
import { Relation } from "../index/segment.ts";
import type { Ranked, Ranking } from "../ranker/ranking.ts";
import { createUsualBccTest } from "../ranker/usual-bcc.ts";
import { getAddressedContact } from "../retrieval/co-owners.ts";
import { createRecipientLookup } from "../retrieval/draft-fields.ts";
import { tokenizeText } from "../text/tokenizer.ts";
import type { AddressCard, Draft, Knowledge } from "../types.ts";
import { findUsualGroup } from "./group.ts";
import type { RowEvidence, RowSafety } from "./rows.ts";

function isStranger(correspondent: Correspondent, directory: Directory): boolean {
  return (
    correspondent.countMessages(Relation.sent) === 0 &&
    !directory.hasCard(correspondent) &&
    directory.getOrganisation(correspondent).kind !== "own"
  );
}

/** `isDisclosure` tells the addresses that must not be added unseen to a confidential draft. */
export function collectRowEvidence(
  draft: Draft,
  { ranked, pool }: Ranking,
  isDisclosure: (address: string) => boolean,
): RowEvidence {
  const { analysis } = pool;
  const { directory, index } = analysis;
  const findRecipient = createRecipientLookup(draft, directory);
  const toContact = ({ correspondent }: Ranked): Contact => getAddressedContact(analysis, correspondent, pool.typed);
  const [looseMatches, nameMatches] = partition(ranked, ({ looseMatch }) => looseMatch !== undefined);
  // One word that matches a topic may be the name of an unknown person, who is only mentioned in that message.
  const isUncertain = ({ looseMatch }: Ranked): boolean =>
    looseMatch?.message !== undefined && tokenizeText(draft.typed ?? "").length === 1;
  const uncertainMatches = new Set(looseMatches.filter(isUncertain).map(({ correspondent }) => correspondent));

  function getSafety(address: string): RowSafety {
    const correspondent = directory.find(address);
    // The engine lacks a card that the user has forgotten or erased, but Thunderbird's own list would have it.
    if (!correspondent) return directory.isRejected(new Correspondent(address, -1)) ? "unsafe" : "safe";
    if (directory.isRejected(correspondent)) return "unsafe";
    if (isStranger(correspondent, directory)) return "stranger";
    if (uncertainMatches.has(correspondent)) return "uncertain";
    return findRecipient(address)?.address === address ? "addressed" : "safe";
  }

  function getCardRowName(address: string, card: AddressCard): string {
    const correspondent = directory.find(address);
    const isReplaced = correspondent && (card.collected || directory.getCorrectedName(correspondent));
    return isReplaced ? directory.getParsedName(correspondent).name : card.name;
  }

  function findGroup(address: string): Contact[] {
    const first = directory.find(address);
    if (!first) return [];
    const isUsuallyBcc = createUsualBccTest(analysis, [...draft.addressed, address]);
    const isEligible = (member: Correspondent): boolean =>
      directory.isOfferable(member) &&
      !findRecipient(member.address) &&
      !draft.dismissed?.includes(member.address) &&
      !isUsuallyBcc(member.address) &&
      !isDisclosure(member.address);
    return findUsualGroup(first, pool, isEligible).map((member) => directory.getContact(member));
  }

  return {
    nameMatches: nameMatches.map(toContact),
    looseMatches: looseMatches.map(toContact),
    getSafety,
    getCardRowName,
    getSentCount: (address) => index.getCorrespondent(address)?.countMessages(Relation.sent) ?? 0,
    findGroup,
  };
}

/**
 * The evidence while the index is not loaded. `isUnsafe` tells the addresses that the preferences alone rule out, and
 * `names` is as in `Knowledge`.
 */
export function createCardOnlyEvidence(
  isUnsafe: (address: string) => boolean,
  names: Knowledge["names"] = {},
): RowEvidence {
  return {
    nameMatches: [],
    looseMatches: [],
    getSafety: (address) => (isUnsafe(address) ? "unsafe" : "safe"),
    getCardRowName: (address, { name }) => parseDisplayName(names[address] ?? "", address) || name,
    getSentCount: () => 0,
    findGroup: () => [],
  };
}
