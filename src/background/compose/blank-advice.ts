// Keeps the saved advice for a blank draft current. See "Wake-up" in docs/reference/architecture.md.
import { debounce } from "es-toolkit";
import type { Draft } from "../../engine/types.ts";
import { type DraftKey, savedAdvice, savedBlankDraft } from "../../store/saved-advice.ts";
import type { Services } from "./current-draft.ts";
import { getComposeTabIds } from "./window/tab-ids.ts";

/** Changes come in bursts, and each recomputation costs a ranking. */
export const RECOMPUTE_DEBOUNCE_MS = 2000;

/** Whether `draft` has nothing but what its identity puts there: a signature and automatic copies. */
function isBlankDraft({ content, addressed, typed }: Draft): boolean {
  const { kind, subject, own, quoted, attachments } = content;
  return kind === "new" && !typed && addressed.length + attachments.length === 0 && !(subject + own + quoted).trim();
}

export class BlankAdviceWriter {
  /** Incremented by `invalidateAdvice`, so that advice from earlier data is never saved. */
  private dataVersion = 0;
  private mayBeSaved = true;
  private readonly scheduleSave = debounce(() => this.saveAdvice().catch(console.warn), RECOMPUTE_DEBOUNCE_MS);

  constructor(private readonly services: Pick<Services, "advisors" | "getPreferences">) {}

  /** Saves `draft` and its advice, if it is blank. Never rejects. */
  async recordDraft(draft: Draft, key: DraftKey): Promise<void> {
    if (!isBlankDraft(draft)) return;
    await savedBlankDraft
      .set({ ...key, draft })
      .then(() => this.saveAdvice())
      .catch(console.warn);
  }

  /** Clears the advice immediately, and recomputes it after RECOMPUTE_DEBOUNCE_MS without a further call. */
  invalidateAdvice(): void {
    this.dataVersion++;
    if (this.mayBeSaved) savedAdvice.clear().catch(console.warn);
    this.mayBeSaved = false;
    this.scheduleSave();
  }

  private async saveAdvice(): Promise<void> {
    const { dataVersion, services } = this;
    const saved = await savedBlankDraft.get();
    if (!saved || !(await services.getPreferences()).showBar) return;
    const [advisor, earlierTabIds] = await Promise.all([services.advisors.getAdvisor(), getComposeTabIds()]);
    if (dataVersion !== this.dataVersion) return;
    const { draft, ...key } = saved;
    this.mayBeSaved = true;
    await savedAdvice.set({ ...key, advice: advisor.advise(draft, Date.now()), earlierTabIds });
  }
}
