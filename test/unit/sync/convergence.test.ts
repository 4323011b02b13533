import fc from "fast-check";
import { expect, test } from "vitest";
import { createReceivedMessage, createSentMessages } from "../../support/mailboxes.ts";
import { FakeThunderbird, getFolderId, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

test("any sequence of changes, kills and re-indexes converges to the index of a single run", async () => {
  const names = ["Sent", "Archives", "Projects"];
  const sentMessages = createSentMessages(8);
  const inbox = [0, 1, 2, 3].map((i) => createReceivedMessage(`in${i}`, `from${i}@x.example`));
  const [name, number] = [fc.constantFrom(...names), fc.nat(7)];
  const withMessageIndex = (thunderbird, from, index, callback) => {
    const { length } = thunderbird.folders.get(from);
    if (length > 0) callback(index % length);
  };
  const change = fc.oneof(
    fc.tuple(name, number, fc.boolean()).map(
      ([to, index, isNew]) =>
        (instance) =>
          instance.add(to, sentMessages[index], { isNew }),
    ),
    fc.tuple(number, fc.boolean()).map(
      ([index, isNew]) =>
        (instance) =>
          instance.add("Inbox", inbox[index % 4], { isNew }),
    ),
    fc.tuple(fc.constantFrom(...names, "Inbox"), number).map(
      ([from, index]) =>
        (instance) =>
          withMessageIndex(instance, from, index, (messageIndex) => instance.delete(from, messageIndex)),
    ),
    fc.tuple(name, number, name).map(
      ([from, index, to]) =>
        (instance) =>
          withMessageIndex(instance, from, index, (messageIndex) => instance.move(from, messageIndex, to)),
    ),
  );
  const disruption = fc.oneof(
    fc.boolean().map((learnFromReceived) => (instance) => instance.setPreferences({ learnFromReceived })),
    fc
      .subarray(names)
      .map((disabledNames) => (instance) => instance.setPreferences({ unusedFolders: disabledNames.map(getFolderId) })),
    fc.constant((instance) => void instance.service.reindex()),
  );
  // Changes that leave a folder's count unchanged are detected only by events, so a round with a kill has one step.
  const round = fc.oneof(
    fc.record({ steps: fc.array(fc.oneof(change, disruption), { maxLength: 6 }), pause: fc.nat(25) }),
    fc.record({ steps: fc.tuple(fc.oneof(change, disruption)), calls: fc.nat(40) }),
  );

  await fc.assert(
    fc.asyncProperty(fc.array(round, { maxLength: 5 }), async (rounds) => {
      const thunderbird = await startAndWaitUntilIdle({
        Inbox: inbox.slice(0, 2),
        Sent: sentMessages.slice(0, 4),
        Archives: [],
        Projects: [],
      });
      for (const { steps, pause: pauseTicks = 0, calls = Infinity } of rounds) {
        thunderbird.run.callsLeft = calls;
        for (const step of steps) {
          step(thunderbird);
          for (let ticks = 0; ticks < pauseTicks; ticks++) await new Promise(setImmediate);
        }
        await thunderbird.waitUntilIdle();
        if (calls < Infinity) await thunderbird.start().waitUntilIdle();
      }
      const folders = [...thunderbird.folders].map(([name, messages]) => [
        name,
        messages.map(({ fixture }) => fixture),
      ]);
      const reference = new FakeThunderbird(Object.fromEntries(folders));
      const { learnFromReceived, unusedFolders } = thunderbird.local;
      reference.setPreferences({ learnFromReceived, unusedFolders });
      const expected = await reference.start().getIndexContents();
      expect(await thunderbird.getIndexContents()).toEqual(expected);
      expect(await thunderbird.start().getIndexContents()).toEqual(expected);
    }),
    { seed: 2014, numRuns: 50 },
  );
});
