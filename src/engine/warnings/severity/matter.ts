// Who has seen the matter of a draft: the parties on its thread and on messages like it, whatever their domain.

import { maxBy, once, uniq } from "es-toolkit";
import { getAddresses } from "../../../mail/address.ts";
import { getAttachmentWordTerm } from "../../index/attachments.ts";
import type { Message } from "../../index/graph.ts";
import { containsTerm, lookUpTerm } from "../../index/query.ts";
import { SharedTerm, View } from "../../retrieval/words/similarity.ts";
import { isQuotedPerson } from "../../text/cues.ts";
import { hashWord } from "../../text/terms.ts";
import { tokenizeText } from "../../text/tokenizer.ts";
import { findMessagesWithFile, getFileWords } from "../attachment-history.ts";
import type { DraftView } from "../recipients.ts";
import {
  getNamings,
  getParticipants,
  getParty,
  getRecentMessages,
  isInternal,
  isMailingList,
  isVisible,
  type Recipient,
} from "../recipients.ts";
import type { MarkStake, Stake } from "./stakes.ts";

/** Minimum cosine similarity between the draft and a message on the same matter, by whether the subject is equal. */
const MIN_SIMILARITY = 0.4;
const MIN_SIMILARITY_WITH_SUBJECT = 0.1;
const MAX_RECENT_MESSAGES = 40;

export class Matter {
  constructor(private readonly view: DraftView) {}

  /** Returns the indexed messages whose text is like the draft's. */
  readonly getSimilarMessages = once((): Message[] => {
    const { matches, similarity } = this.view.analysis;
    const getMinSimilarity = (message: Message): number =>
      similarity.has(message, SharedTerm.thread) ? MIN_SIMILARITY_WITH_SUBJECT : MIN_SIMILARITY;
    return uniq(matches.messages.flat()).filter(
      (message) => similarity.getCosine(message, View.whole) >= getMinSimilarity(message),
    );
  });

  /** Returns the addresses on the answered or quoted message, the author's first. Empty if the author is unknown. */
  readonly getOriginalAddresses = once((): string[] => {
    const { answers } = this.view.draft;
    const { cues, matches, sender, from, content } = this.view.analysis;
    if (answers) return getAddresses([answers.from, ...answers.to, ...answers.cc]);
    const [quoted] = cues.quotedFrom;
    // The attribution line of a reply does not list the original's recipients.
    if (!quoted || (content.kind === "reply" && cues.quotedTo.length === 0)) return [];
    const author = isQuotedPerson(quoted, from, sender) ? from : quoted.address || matches.quotedSenders[0]?.address;
    return author
      ? [author, ...[...cues.quotedFrom.slice(1), ...cues.quotedTo].flatMap(({ address }) => address || [])]
      : [];
  });

  /** Returns the visible external mailing lists. They must be verified, since a sender can put any address in Cc. */
  readonly getPublicLists = once((): Recipient[] => {
    const { recipients, analysis } = this.view;
    return recipients
      .filter(isVisible)
      .filter(
        ({ address, correspondent }) =>
          isMailingList(address, analysis) &&
          !isInternal(address, analysis) &&
          correspondent !== undefined &&
          analysis.directory.isVerified(correspondent),
      );
  });

  /** Whether `party` is on any of `messages`. */
  isOnAny(party: string, messages: Message[]): boolean {
    return messages.flatMap(getParticipants).some(({ address }) => getParty(address, this.view.analysis) === party);
  }

  /** Whether the recipient's party was on the answered or quoted message. */
  isOnOriginal(recipient: Recipient): boolean {
    const { analysis, draft } = this.view;
    const { quotedFrom, quotedTo } = analysis.cues;
    // Without the original's header, the quoted one may have only names.
    const quotedPeople = draft.answers ? [] : [...quotedFrom.slice(0, 1), ...quotedTo];
    return (
      recipient.prefilled ||
      this.getOriginalAddresses().some((address) => getParty(address, analysis) === recipient.party) ||
      getNamings(recipient, analysis).some((naming) =>
        quotedPeople.some((person) => isQuotedPerson(person, recipient.address, naming)),
      )
    );
  }

  /** Whether the recipient's party has had `stake`, or content like it. The user's own party always has. */
  hasSeen(recipient: Recipient, stake: Stake): boolean {
    const { analysis } = this.view;
    const { address, party } = recipient;
    if (isInternal(address, analysis)) return true;
    if (stake.kind === "aside") return !stake.addressee || getParty(stake.addressee.address, analysis) === party;
    if (stake.kind === "mark" && stake.fileName) return this.hasSeenFile(recipient, stake.fileName, stake);
    if (this.isOnOriginal(recipient)) return true;
    if (stake.source === "text") return this.isOnAny(party, this.getSimilarMessages());
    // Opposing parties write about the same matter, so only marked messages with the original's parties count.
    const marked = stake.kind === "mark" ? this.getMarkedMessages(recipient, stake) : [];
    return this.getOriginalAddresses().some(
      (original) => !analysis.directory.isOwn(original) && this.isOnAny(getParty(original, analysis), marked),
    );
  }

  private hasSeenFile(recipient: Recipient, fileName: string, mark: MarkStake): boolean {
    const { analysis } = this.view;
    if (this.isOnAny(recipient.party, findMessagesWithFile(fileName, analysis))) return true;
    const words = getFileWords(fileName);
    const { label, kind } = analysis.directory.getOrganisation(recipient.address);
    const isOwner =
      (kind !== "webmail" && words.includes(label)) ||
      getNamings(recipient, analysis).some(({ last }) => words.includes(last));
    return isOwner || (!mark.isInternal && this.getMarkedMessages(recipient, mark).length > 0);
  }

  /** Returns the recipient's recent messages that have the longest word of the mark, in the text or a file name. */
  private getMarkedMessages(recipient: Recipient, { phrase }: MarkStake): Message[] {
    const word = maxBy(tokenizeText(phrase), ({ length }) => length) ?? phrase;
    const terms = [hashWord(word), getAttachmentWordTerm(word)].map((term) =>
      lookUpTerm(this.view.analysis.index, term),
    );
    return getRecentMessages(recipient, MAX_RECENT_MESSAGES).filter((message) =>
      terms.some((term) => containsTerm(term, message)),
    );
  }
}
