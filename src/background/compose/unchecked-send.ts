// The window closes right after an unchecked send, so the next compose window reports it.
import { createSessionValue } from "../../store/session-value.ts";

const hasUncheckedSend = createSessionValue<true>("unchecked-send");

export function recordUncheckedSend(): void {
  hasUncheckedSend.set(true).catch(console.warn);
}

/** Returns true once after an unchecked send. */
export async function consumeUncheckedSend(): Promise<boolean> {
  if (!(await hasUncheckedSend.get())) return false;
  await hasUncheckedSend.clear();
  return true;
}
