import type { CheckResult, EditorState } from "../../messages/compose.ts";
import { buildCurrentDraft, type Services } from "./current-draft.ts";
import { getAllRecipients } from "./draft.ts";
import type { ComposeWindow, WindowSnapshot } from "./window/compose-window.ts";

/** Returns the draft's warnings of both severities (hint and stop). */
export async function checkDraft(
  window: ComposeWindow,
  { header, summary: { revision } }: Pick<WindowSnapshot, "header" | "summary">,
  editor: EditorState,
  services: Services,
): Promise<CheckResult> {
  if (!(await services.getPreferences()).sendCheck) return { revision, warnings: [], isDegraded: false };
  const isDegraded = !(await services.isIndexAvailable());
  if (getAllRecipients(header).length === 0) return { revision, warnings: [], isDegraded };
  const { draft, advisor } = await buildCurrentDraft(window, header, editor, services);
  return { revision, warnings: advisor.check(draft, Date.now(), editor.doubted), isDegraded };
}
