// Reports two parties that the user keeps apart: both on the draft, or one on it with mail of the other.
import { getAddresses } from "../../../mail/address.ts";
import type { Message } from "../../index/graph.ts";
import { findMessagesWithFile } from "../attachment-history.ts";
import { matchesEntry } from "../party-entries.ts";
import { getParticipants } from "../recipients.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MAX_CHECKED_FILES = 20;
const MIN_SIMILAR_MESSAGE_COUNT = 2;

/** Returns how the draft carries content of `other` that `entry` has not had, or undefined if it does not. */
function findForeignContent(
  entry: string,
  other: string,
  context: CheckContext,
): Pick<Finding, "likelihood" | "message"> | undefined {
  const { analysis, draft, matter } = context;
  const { directory, cues } = analysis;
  const hasEntry = (addresses: string[], party: string): boolean =>
    addresses.some((address) => matchesEntry(address, party, directory));
  const countMessages = (messages: Message[], party: string): number =>
    messages.filter((message) => hasEntry(getAddresses(getParticipants(message)), party)).length;
  const isExclusiveTo = (messages: Message[], minCount: number): boolean =>
    countMessages(messages, other) >= minCount && countMessages(messages, entry) === 0;
  const original = matter.getOriginalAddresses();
  const quoted = [...original, ...getAddresses([...cues.quotedFrom, ...cues.quotedTo])];
  const hasForeignFile = draft.content.attachments
    .slice(0, MAX_CHECKED_FILES)
    .some((name) => isExclusiveTo(findMessagesWithFile(name, analysis), 1));
  if ((hasEntry(quoted, other) && !hasEntry(original, entry)) || hasForeignFile)
    return { likelihood: "certain", message: "warningKeepApartMail" };
  return isExclusiveTo(matter.getSimilarMessages(), MIN_SIMILAR_MESSAGE_COUNT)
    ? { likelihood: "likely", message: "warningKeepApartMatter" }
    : undefined;
}

function checkPair(pair: readonly string[], context: CheckContext): Finding[] {
  const { directory } = context.analysis;
  const sides = pair.map((entry) =>
    [...context.recipients, ...context.automaticBcc].filter(({ address }) => matchesEntry(address, entry, directory)),
  );
  const presentSides = sides.filter(({ length }) => length > 0);
  // The side that the user has added to a reply is the likelier mistake.
  const side = presentSides.findLast((members) => !members.some(({ prefilled }) => prefilled)) ?? presentSides[0];
  if (!side) return [];
  const [entry, other] = side === sides[0] ? pair : pair.toReversed();
  const conflict: ReturnType<typeof findForeignContent> =
    presentSides.length === 2
      ? { likelihood: "certain", message: "warningKeepApart" }
      : findForeignContent(entry!, other!, context);
  if (!conflict) return [];
  return [
    {
      ...conflict,
      about: side[0]!.address,
      instances: getAddresses(presentSides.flat()).map((address) => `${address} ${conflict.message}`),
      facts: [{ address: entry! }, { address: other! }],
      remedies: [side, ...presentSides.filter((members) => members !== side)].map((members) =>
        createRemoval(...getAddresses(members)),
      ),
      scope: [side[0]!.address, getMessageScope(context)],
    },
  ];
}

function detectMixedParties(context: CheckContext): Finding[] {
  return (context.knowledge.keepApart ?? []).flatMap((pair) => checkPair(pair, context));
}

export const keepApartRule: Rule<"keepApart"> = {
  id: "keepApart",
  priority: 147,
  concern: "fact",
  nameKey: "warningKindKeepApart",
  detect: detectMixedParties,
};
