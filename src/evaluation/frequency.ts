import type { Draft, Field, MailRecord } from "../engine/types.ts";
import { Autocomplete } from "./autocomplete.ts";
import { MAX_RANKING_LENGTH, type Ranker, selectTopAddresses } from "./ranker.ts";
import { getVisibleRecipients } from "./timeline.ts";

/** Baseline that models Thunderbird's order: ranks by sent count and ignores the draft's text. */
export class FrequencyRanker implements Ranker {
  private readonly autocomplete = new Autocomplete();

  constructor(private readonly own: string[]) {}

  learn(record: MailRecord): void {
    if (record.sent) this.autocomplete.add(getVisibleRecipients(record, this.own), [...record.to, ...record.cc]);
  }

  rank(draft: Draft): string[] {
    return selectTopAddresses(this.autocomplete.sentCounts, draft);
  }

  completeMention(_draft: Draft, prefix: string): string[] {
    return this.autocomplete.getCompletions(prefix).slice(0, MAX_RANKING_LENGTH);
  }

  getAutocompleteRows({ typed = "" }: Draft): string[][] {
    return this.autocomplete.getCompletions(typed).map((address) => [address]);
  }

  predictField(): Field {
    return "to";
  }
}
