// Finds the user's addresses that are not identities: aliases, catch-all addresses and addresses that forward.
import type { Correspondent } from "../index/graph.ts";
import { Relation } from "../index/segment.ts";
import { isIndirectDelivery } from "./kinds.ts";
import type { Organisations } from "./organisations.ts";

const MAX_RECENT_MESSAGES = 12;

export function isAlias(correspondent: Correspondent, organisations: Organisations): boolean {
  const { address, sent, received, copied, deliveries, listPosts } = correspondent;
  // Messages to a team address are delivered to the user too, but unlike an alias it has sent or received messages.
  if (sent.size + received.size + listPosts > 0) return false;
  const isAtOwnDomain = (candidate: string): boolean => organisations.getOrganisation(candidate).kind === "own";
  if (deliveries > 0) {
    // A sender can forge Delivered-To, so a single unknown sender is trusted only for the user's own domain.
    const senders = new Set(
      correspondent
        .getHistory(Relation.deliveredTo)
        .getLatest(MAX_RECENT_MESSAGES)
        .map(({ author }) => author),
    );
    return isAtOwnDomain(address) || senders.size > 1 || [...senders].some((sender) => sender.sent.size > 0);
  }
  // Fallback: many servers omit the alias from the headers, and an IMAP folder listing has no Delivered-To.
  return (
    copied.size > 1 &&
    isAtOwnDomain(address) &&
    copied
      .getLatest(MAX_RECENT_MESSAGES)
      .every((message) => isIndirectDelivery(message) && !isAtOwnDomain(message.author.address))
  );
}
