import { Advisor } from "../engine/advisor.ts";
import { createEmptyKnowledge } from "../engine/contacts/own-addresses.ts";
import { MailIndex } from "../engine/index/mail-index.ts";
import type { Models } from "../engine/models.ts";
import type { Draft, Field, Knowledge, MailRecord, WarningChoices } from "../engine/types.ts";
import type { Warning } from "../engine/warnings/types.ts";
import type { Contact } from "../mail/types.ts";
import { MAX_RANKING_LENGTH, type Ranker } from "./ranker.ts";

/** Adapts the add-on's index and advisor, without an address book. `models` overrides the shipped weights. */
export class ShippedRanker implements Ranker {
  private readonly index = new MailIndex();
  private readonly models: Models | undefined;
  private knowledge: Knowledge;
  private advisor: Advisor | undefined;
  private pendingRecords: MailRecord[] = [];

  constructor(own: string[], models?: Models, choices?: WarningChoices) {
    this.knowledge = { ...createEmptyKnowledge(own), ...choices };
    this.models = models;
  }

  learn(record: MailRecord): void {
    this.pendingRecords.push(record);
  }

  recordBounce(address: string, date: number): void {
    this.knowledge = { ...this.knowledge, bounces: { ...this.knowledge.bounces, [address]: date } };
    this.advisor = undefined;
  }

  rank(draft: Draft, now: number): string[] {
    return getTopAddresses(this.getAdvisor().rank(draft, now));
  }

  getChips(draft: Draft, now: number): string[] {
    return getTopAddresses(this.getAdvisor().getChips(draft, now));
  }

  check(draft: Draft, now: number): Warning[] {
    return this.getAdvisor().check(draft, now);
  }

  completeMention(draft: Draft, prefix: string, now: number): string[] {
    return getTopAddresses(this.getAdvisor().completeMention(draft, prefix, now));
  }

  getAutocompleteRows(draft: Draft, now: number): string[][] {
    const rows = this.getAdvisor().getAutocompleteRows(draft, now);
    return rows.map((row) => row.map(({ address }) => address));
  }

  predictField(draft: Draft, address: string, now: number): Field {
    return this.getAdvisor().predictField(draft, address, now);
  }

  /** Flushes `pendingRecords` first. Indexing is deferred until a query, because batches index faster. */
  private getAdvisor(): Advisor {
    if (this.pendingRecords.length > 0) this.index.add(this.pendingRecords);
    this.pendingRecords = [];
    this.advisor ??= new Advisor(this.index, this.knowledge, this.models);
    return this.advisor;
  }
}

function getTopAddresses(contacts: Contact[]): string[] {
  return contacts.slice(0, MAX_RANKING_LENGTH).map(({ address }) => address);
}
