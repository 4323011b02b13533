import { expect, test } from "vitest";
import { generateSteps } from "../../../src/evaluation/protocol.ts";
import { hideReceivedText } from "../../../src/lab/variants/hide-received-text.ts";
import * as w from "../engine/world.ts";

test("hideReceivedText indexes only the headers of received messages, and only from contacts and colleagues", () => {
  const fieldSets = [{ from: w.ODILE }, { to: w.ODILE }, { from: w.ODILE }, { from: w.TOM }, { from: w.REED }];
  const messages = fieldSets.map((fields, index) => ({
    mail: w.createMail({ key: `m${index}`, to: w.ME, ...w.PERMIT, ...fields, daysAgo: 9 - index }),
    inSent: "to" in fields,
  }));
  const records = [...generateSteps(hideReceivedText({ name: "", own: [w.ME], messages }))].flatMap(
    ({ record }) => record ?? [],
  );
  expect(records.map(({ key, content }) => [key, content.subject, content.own !== ""])).toEqual([
    ["m1", w.PERMIT.subject, true],
    ["m2", "", false],
    ["m3", "", false],
  ]);
});
