import { expect, test } from "vitest";
import { Database } from "../../../src/store/database.ts";
import { DATABASE_NAME } from "../../../src/store/format.ts";
import { preloadSnapshot, takePreloadedSnapshot } from "../../../src/store/preload.ts";
import { createSentMessages } from "../../support/mailboxes.ts";
import { FakeThunderbird, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

async function startAndPreload() {
  const thunderbird = await startAndWaitUntilIdle({ Sent: createSentMessages(3) });
  await thunderbird.withDatabase(async () => preloadSnapshot(DATABASE_NAME));
  return thunderbird;
}

test("the first load takes the preloaded snapshot, and a second one reads an equal one", async () => {
  const thunderbird = await startAndPreload();
  const loadSnapshot = () => thunderbird.withDatabase(() => new Database(DATABASE_NAME).load());
  const first = await loadSnapshot();
  expect(first.segments).toHaveLength(1);
  expect(takePreloadedSnapshot(DATABASE_NAME)).toBeUndefined();
  expect(await loadSnapshot()).toEqual(first);
});

test("a destroyed database does not return from the preloaded snapshot", async () => {
  const thunderbird = await startAndPreload();
  const database = new Database(DATABASE_NAME);
  await thunderbird.withDatabase(() => database.destroy());
  expect(await thunderbird.withDatabase(() => database.load())).toBeUndefined();
});

test("a failed preload gives undefined", async () => {
  await new FakeThunderbird({}).withDatabase(async () => {
    (
      await new Promise((resolve) => indexedDB.open("later", 99).addEventListener("success", resolve))
    ).target.result.close();
    preloadSnapshot("later");
  });
  expect(await takePreloadedSnapshot("later")).toBeUndefined();
});
