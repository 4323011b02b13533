import { expect, test } from "vitest";
import { findUsualGroup, MAX_GROUP_SIZE, MIN_GROUP_MESSAGE_COUNT } from "../../../src/engine/autocomplete/group.ts";
import { buildCandidatePool } from "../../../src/engine/retrieval/candidates.ts";
import { World } from "./world.ts";

const toAddress = (name) => `${name}@work.example`;
const createNames = (count) => Array.from({ length: count }, (_, index) => `member${index}`).join(" ");
const repeatHeader = (header, count) => Array(count).fill(header);

/** `headers` has the recipients of each sent message, latest first. Returns the group of "ann". */
function findGroup(headers, addressed = []) {
  const world = new World();
  for (const [index, header] of headers.entries())
    world.send({ to: header.split(" ").map(toAddress).join(), subject: `Plan ${index}`, daysAgo: index + 1 });
  const pool = buildCandidatePool(world.analyse({}), addressed.map(toAddress));
  const group = findUsualGroup(world.index.getCorrespondent(toAddress("ann")), pool, () => true);
  return group.map(({ address }) => address.split("@")[0]).join(" ");
}

test("a group needs MIN_GROUP_MESSAGE_COUNT messages", () => {
  expect(findGroup(repeatHeader("ann bob cy", MIN_GROUP_MESSAGE_COUNT))).toBe("ann bob cy");
  expect(findGroup(repeatHeader("ann bob cy", MIN_GROUP_MESSAGE_COUNT - 1))).toBe("");
});

test("a group has at most MAX_GROUP_SIZE members", () => {
  const header = `ann ${createNames(MAX_GROUP_SIZE - 1)}`;
  expect(findGroup(repeatHeader(header, 3))).toBe(header);
  expect(findGroup(repeatHeader(`${header} bob`, 3))).toBe("");
});

test("the common recipients of differing messages form a group", () => {
  expect(findGroup(["ann bob cy dee", "ann bob cy eve", "ann bob cy flo"])).toBe("ann bob cy");
});

test.each([
  [30, "ann bob cy"],
  [31, ""],
])("with %i co-recipients on the third message, the group is %j", (count, expectedGroup) => {
  expect(findGroup(["ann bob cy", "ann bob cy", `ann bob cy ${createNames(count - 2)}`])).toBe(expectedGroup);
});

test("a larger group beats its slightly more frequent subset", () => {
  expect(findGroup(["ann bob", ...repeatHeader("ann bob cy dee", 3)])).toBe("ann bob cy dee");
});

test.each([
  [4, "ann bob cy"],
  [5, ""],
])("after %i later messages to the person alone, the group is %j", (count, expectedGroup) => {
  expect(findGroup([...repeatHeader("ann", count), ...repeatHeader("ann bob cy", 3)])).toBe(expectedGroup);
});

test("only messages with all of the draft's recipients count, and those are not repeated", () => {
  const headers = [...repeatHeader("ann bob cy", 3), ...repeatHeader("dee ann eve", 3)];
  expect(findGroup(headers, ["dee"])).toBe("ann eve");
});
