// Reports an attachment whose file name is associated with a party other than the recipient's.
import { uniq } from "es-toolkit";
import type { Correspondent, Message } from "../../index/graph.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { findMessagesWithFile, getDistinctiveWords, getFileWords } from "../attachment-history.ts";
import { getKnownDomains } from "../known-domains.ts";
import {
  getParticipants,
  getParty,
  isInternal,
  isStranger,
  isWebmail,
  type Recipient,
  toPeopleFact,
} from "../recipients.ts";
import { createFileRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import type { Fact } from "../types.ts";
import { hashText } from "../waiver-scope.ts";

const MAX_CHECKED_FILES = 20;
const MIN_MESSAGE_COUNT = 2;
const MIN_CERTAIN_SENT_COUNT = 3;
const MIN_LABEL_LENGTH = 3;

/** The party that a file name is associated with, and the evidence. */
type Owner = Pick<Finding, "message"> & { isCertain: boolean; party: string; facts: Fact[] };

function toOwnerFact(owner: Correspondent, analysis: DraftAnalysis): Fact {
  const { kind, domain } = analysis.directory.getOrganisation(owner);
  return kind === "webmail" ? { person: analysis.directory.getContact(owner) } : { address: domain };
}

/** Returns the only external party on `messages`, or the internal party if there is no external one. */
function findOwnerByHistory(messages: Message[], analysis: DraftAnalysis): Owner | undefined {
  if (messages.length < MIN_MESSAGE_COUNT) return undefined;
  const outsiders = messages.flatMap(getParticipants).filter(({ address }) => !isInternal(address, analysis));
  const owner = outsiders[0] ?? getParticipants(messages[0]!)[0]!;
  const party = getParty(owner.address, analysis);
  if (outsiders.some(({ address }) => getParty(address, analysis) !== party)) return undefined;
  const isCertain = messages.filter(({ sent }) => sent).length >= MIN_CERTAIN_SENT_COUNT;
  return {
    party,
    isCertain,
    message: "warningAttachmentHistory",
    facts: [toOwnerFact(owner, analysis), { count: messages.length }],
  };
}

/** Returns an external organisation or person whose name is in `words` and whom the user has written to. */
function findOwnerByName(words: string[], analysis: DraftAnalysis): Owner | undefined {
  const { directory } = analysis;
  const labels = words.flatMap((word, index) => [
    word,
    ...["", "-"].map((separator) => word + separator + (words[index + 1] ?? "")),
  ]);
  const organisations = uniq(labels)
    .filter(({ length }) => length >= MIN_LABEL_LENGTH)
    .flatMap((label) => getKnownDomains(analysis).findByLabel(label));
  const people = words
    .flatMap((word) => directory.findBySurname(word))
    .filter((candidate) => words.includes(directory.getParsedName(candidate).first));
  const owner = [...people, ...organisations].find(
    (candidate) =>
      candidate.sent.size > 0 && !isInternal(candidate.address, analysis) && !directory.isOwn(candidate.address),
  );
  if (!owner) return undefined;
  const fact = people.includes(owner) ? { person: directory.getContact(owner) } : toOwnerFact(owner, analysis);
  return {
    party: getParty(owner.address, analysis),
    isCertain: false,
    message: "warningAttachmentName",
    facts: [fact],
  };
}

/** Whether `words` has the recipient's domain label. If `owner` has that label too, the address must be verified. */
function isNamedInFile(
  { address, correspondent }: Recipient,
  words: string[],
  owner: Owner | undefined,
  { directory }: DraftAnalysis,
): boolean {
  const { label, kind } = directory.getOrganisation(address);
  if (kind === "webmail" || !words.includes(label)) return false;
  const hasOwnerLabel = owner !== undefined && directory.getOrganisation(owner.party).label === label;
  return !hasOwnerLabel || (correspondent !== undefined && directory.isVerified(correspondent));
}

function detectMisdirectedAttachments(context: CheckContext): Finding[] {
  const { analysis, recipients, draft } = context;
  const outsiders = recipients.filter(({ address }) => !isInternal(address, analysis));
  if (outsiders.length === 0) return [];
  return draft.content.attachments.slice(0, MAX_CHECKED_FILES).flatMap((name) => {
    const [words, distinctiveWords] = [getFileWords(name), getDistinctiveWords(name)];
    if (distinctiveWords.length === 0) return [];
    const messages = findMessagesWithFile(name, analysis);
    const [ownerByHistory, ownerByName] = [findOwnerByHistory(messages, analysis), findOwnerByName(words, analysis)];
    const owner = ownerByHistory ?? ownerByName;
    const previousParties = new Set(
      messages.flatMap(getParticipants).map(({ address }) => getParty(address, analysis)),
    );
    const unexpected = outsiders.filter(
      (outsider) =>
        outsider.party !== owner?.party &&
        !previousParties.has(outsider.party) &&
        !isNamedInFile(outsider, words, owner, analysis),
    );
    // If the only evidence is the name and its owner is a recipient too, the file is shared intentionally.
    const isShared = !ownerByHistory && outsiders.some(({ party }) => party === owner?.party);
    if (!owner || unexpected.length === 0 || isShared) return [];
    const isConfirmedByName = previousParties.size === 1 && ownerByName && previousParties.has(ownerByName.party);
    const isInternalFile = owner.party === getParty(analysis.from, analysis);
    const isPrivateOrUnknown = (outsider: Recipient): boolean =>
      isWebmail(outsider.address, analysis) || isStranger(outsider, analysis);
    const isCertain = owner.isCertain || isConfirmedByName || (isInternalFile && unexpected.some(isPrivateOrUnknown));
    return {
      about: unexpected[0]!.address,
      likelihood: isCertain ? "certain" : "likely",
      suspects: unexpected,
      fileName: name,
      instances: unexpected.map(({ address }) => `${address} ${name}`),
      message: owner.message,
      facts: [{ text: name }, toPeopleFact(unexpected), ...owner.facts],
      remedies: createFileRemedies(name, unexpected, context),
      scope: [unexpected[0]!.address, hashText(distinctiveWords.join(" "))],
    };
  });
}

export const attachmentRule: Rule<"attachment"> = {
  id: "attachment",
  priority: 60,
  concern: "content",
  nameKey: "warningKindAttachment",
  detect: detectMisdirectedAttachments,
};
