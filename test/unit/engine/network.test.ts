import fc from "fast-check";
import { expect, test } from "vitest";
import { extractFeatures, FEATURE_NAMES } from "../../../src/engine/features/extract.ts";
import { applyLinearLayer, createMatrix } from "../../../src/engine/math/layers.ts";
import { Network } from "../../../src/engine/ranker/network.ts";
import { buildCandidatePool } from "../../../src/engine/retrieval/candidates.ts";
import { SLIP_FEATURE_NAMES } from "../../../src/engine/warnings/model.ts";
import { examineRecipients } from "../../../src/engine/warnings/slip/examination.ts";
import { createSampleFeatures, createSampleWeights } from "./network-sample.ts";
import * as w from "./world.ts";

test("scores of a fixed sample match the Python network's", () => {
  const widths = { draft: 4, messages: 5, candidates: 7 };
  const { logits, ccLogits } = new Network(createSampleWeights(2, widths)).score(createSampleFeatures(2, widths, 6, 4));
  expect([...logits, ...ccLogits]).toEqual(
    [0.3591, 0, 0.03378, 0.14355, 1.79348, 0.5932, 0.94504, 1.03949].map((score) => expect.closeTo(score, 4)),
  );
});

test("a linear layer includes negative inputs", () => {
  expect([...applyLinearLayer([1], Float64Array.of(-2, 0, 3), createMatrix([10, 100, 1], 1))]).toEqual([-16]);
});

const contactArbitrary = fc.constantFrom(
  w.ODILE,
  w.TOM,
  w.INES,
  w.REYES,
  w.REED,
  "7@x.example",
  "田中 <t@abroad.example>",
);
const recipientsArbitrary = fc.uniqueArray(contactArbitrary, { maxLength: 4 });
const textArbitrary = fc.oneof(
  fc.constantFrom(
    "",
    w.PERMIT.body,
    w.LEASE.body,
    `On Monday, ${w.TOM} wrote:\n> the ledger`,
    "Re: permit ".repeat(90),
  ),
  fc.string({ unit: "grapheme" }),
);
const mailFieldsArbitrary = fc.record({
  from: fc.oneof(fc.constantFrom(w.ME, w.HOME), contactArbitrary),
  to: recipientsArbitrary.map(String),
  cc: recipientsArbitrary.map(String),
  subject: textArbitrary,
  body: textArbitrary,
  daysAgo: fc.constantFrom(-4000, -0.5, 0, 1, 30, 20_000),
  times: fc.constantFrom(1, 2, 25),
});

/** Returns the name and value of each feature that is NaN or outside [0, `maxValue`]. */
function findOutOfRangeFeatures(names, values, maxValue = 1.25) {
  return [...values].flatMap((value, index) =>
    value >= 0 && value <= maxValue ? [] : `${names[index % names.length]}: ${value}`,
  );
}

test("every feature is finite and in range for arbitrary messages and drafts", () => {
  const draftFieldsArbitrary = fc.record({
    subject: textArbitrary,
    body: textArbitrary,
    addressed: recipientsArbitrary,
    typed: fc.constantFrom(undefined, "", "d"),
  });
  const property = fc.property(
    fc.array(mailFieldsArbitrary, { maxLength: 8 }),
    draftFieldsArbitrary,
    (messages, fields) => {
      const world = new w.World();
      for (const message of messages) world.send({ ...message, inSent: [w.ME, w.HOME].includes(message.from) });
      const draft = w.createDraft(fields);
      const features = extractFeatures(
        buildCandidatePool(world.analyse(fields), draft.addressed, { typed: fields.typed }),
      );
      for (const [part, names] of Object.entries(FEATURE_NAMES))
        expect(findOutOfRangeFeatures(names, features[part])).toEqual([]);
      for (const examined of examineRecipients(world.advisor.createCheckContext(draft, w.NOW))) {
        expect(findOutOfRangeFeatures(SLIP_FEATURE_NAMES, examined.features, 2)).toEqual([]);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});
