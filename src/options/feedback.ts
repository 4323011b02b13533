import { t } from "../i18n.ts";
import { getById, setText } from "./dom.ts";

/** An error whose message is localized, and is shown to the user unchanged. */
export class UserFacingError extends Error {}

export function showStatusText(statusElement: HTMLElement, text: string, isError = false): void {
  statusElement.classList.toggle("bad", isError);
  setText(statusElement, text);
}

export function showError(statusElement: HTMLElement, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  showStatusText(statusElement, error instanceof UserFacingError ? cause : t("optionsFailed", cause), true);
}

/** Runs `action`, and shows its result, if that is a string, or its error in `statusElement`. */
export async function runUserAction(statusElement: HTMLElement, action: () => Promise<unknown>): Promise<void> {
  showStatusText(statusElement, "");
  try {
    const result = await action();
    if (typeof result === "string") showStatusText(statusElement, result);
  } catch (error) {
    showError(statusElement, error);
  }
}

/** Shows a modal confirmation for an irreversible action, with the focus on Cancel. Resolves to true if confirmed. */
export function requestConfirmation(question: string, consequence: string, action: string): Promise<boolean> {
  const dialog = getById<HTMLDialogElement>("confirm");
  setText(getById("confirm-title"), question);
  setText(getById("confirm-text"), consequence);
  setText(getById("confirm-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
