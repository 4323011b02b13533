// Seeded, random sequences of the actions that change a draft.
import fc from "fast-check";
import { MISTAKES } from "../../../src/demo/mistakes.ts";

const row = fc.constantFrom("to", "cc", "bcc", "bcc");
/** Queries that match cards, people without a card, list members, a stranger, someone in the directory, and a hostile name. */
const query = fc.constantFrom("dan", "fel", "gra", "odi", "pri", "quen", "zel", "wan", "noo", "ama");
const index = fc.nat(2);

const step = fc.oneof(
  fc.record({ action: fc.constant("typedChip"), row, query, index, byKeys: fc.boolean() }),
  fc.record({ action: fc.constant("typedChip"), row, query, index, byKeys: fc.boolean() }),
  fc.record({ action: fc.constant("chip"), row: fc.option(row, { nil: undefined, freq: 2 }), index }),
  fc.record({ action: fc.constant("mention"), query: fc.oneof(query, fc.constantFrom("fel", "gra", "wan")) }),
  fc.record({ action: fc.constant("enter"), row, query }),
  fc.record({ action: fc.constant("remedy"), index, undoes: fc.boolean() }),
);

const scenario = fc.record({
  /** One of the demo's mistakes, whose remedy is the first step. */
  mistake: fc.option(fc.constantFrom(...Object.keys(MISTAKES)), { nil: undefined, freq: 3 }),
  undoesFirstRemedy: fc.boolean(),
  plain: fc.boolean(),
  hasListInBcc: fc.boolean(),
  hasDirectory: fc.boolean(),
  /** The draft is saved and opened again before the steps. */
  isReopened: fc.constantFrom(false, false, true),
  steps: fc.array(step, { minLength: 2, maxLength: 4 }),
});

export function generateActionScenarios(count, seed) {
  return fc.sample(fc.noBias(scenario), { numRuns: count, seed }).map((sampled, index) => {
    if (index % 3 < 2) return { ...sampled, isRanked: false };
    // With ranked autocomplete, typed letters give rows and no chips.
    const steps = sampled.steps.map((step) => (step.action === "typedChip" ? { ...step, action: "enter" } : step));
    return { ...sampled, steps, isRanked: true };
  });
}
