import type { Advisor } from "../../engine/advisor.ts";
import type { Draft } from "../../engine/types.ts";
import type { EditorState } from "../../messages/compose.ts";
import type { Preferences } from "../../store/preferences.ts";
import type { Advisors } from "../advisors.ts";
import { type DraftHeader, toDraft } from "./draft.ts";
import type { ComposeWindow } from "./window/compose-window.ts";
import { isAddress } from "./window/typed-text.ts";

export interface Services {
  advisors: Pick<Advisors, "current" | "knowledge">;
  preferences(): Promise<Preferences>;
  /** False while the stored index cannot be loaded, so that the check has no mail to compare with. */
  isIndexAvailable(): Promise<boolean>;
}

/** Joins a window's header and editor into a draft, and gives the advisor to ask about it. */
export async function currentDraft(
  window: ComposeWindow,
  header: DraftHeader,
  { body, dismissed, isAddressing }: EditorState,
  { advisors }: Services,
): Promise<{ draft: Draft; advisor: Advisor }> {
  const [advisor, { own }] = await Promise.all([advisors.current(), advisors.knowledge()]);
  const { initial = [], typed } = await window.memory.get();
  // A complete address is about to become a pill, so the chips look beyond it.
  const letters = typed && !typed.isProbablyConsumed && !isAddress(typed.text) ? typed.text.trim() : "";
  return {
    draft: toDraft(header, { body, dismissed, initial, own, typed: isAddressing ? letters : undefined }),
    advisor,
  };
}
