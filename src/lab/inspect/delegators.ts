import { isDelegator } from "../../engine/contacts/delegation.ts";
import { type ParsedName, parseName } from "../../engine/text/name-parser.ts";
import type { FiledMail } from "../../evaluation/timeline.ts";

/** Removes from the inferred `identities` those on whose behalf one of `draftSenders` has sent. */
export function excludeDelegators(identities: string[], messages: FiledMail[], draftSenders: string[]): string[] {
  const getNaming = (address: string): ParsedName =>
    parseName(messages.findLast(({ mail }) => mail.from.address === address)?.mail.from ?? { address, name: "" });
  const countMessages = (senders: string[], recipients: string[]): number =>
    messages.filter(
      ({ mail: { from, to, cc } }) =>
        senders.includes(from.address) && [...to, ...cc].some(({ address }) => recipients.includes(address)),
    ).length;
  const ownAddresses = identities.filter((address) => draftSenders.includes(address));
  const identityNames = ownAddresses.map(getNaming);
  return identities.filter((address) => {
    const messageCount = countMessages([address], ownAddresses) + countMessages(ownAddresses, [address]);
    return !isDelegator(getNaming(address), messageCount, identityNames);
  });
}
