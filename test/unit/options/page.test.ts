// @vitest-environment happy-dom
import fc from "fast-check";
import { expect, test } from "vitest";
import { createListRenderer } from "../../../src/options/dom.ts";
import { formatDuration } from "../../../src/options/format.ts";
import { createElement } from "../../../src/ui/element.ts";
import { installFakeMessenger } from "./fake-messenger.ts";

installFakeMessenger();

test("formatDuration rounds to coarse units", () => {
  expect([0, 12, 58, 61, 7300].map(formatDuration)).toEqual([
    "5 seconds",
    "15 seconds",
    "1 minute",
    "2 minutes",
    "2 hours",
  ]);
});

test("the list renderer preserves item order and reuses the nodes of retained items", () => {
  const lists = fc.array(fc.shuffledSubarray([..."abcdef"]));
  const property = fc.property(lists, (steps) => {
    const list = createElement("ul");
    const renderItems = createListRenderer(list, String, (item) => ({ node: createElement("li", {}, item) }));
    for (const items of steps) {
      const retainedNodes = [...list.children].filter((node) => items.includes(node.textContent));
      renderItems(items);
      expect(list.textContent).toBe(items.join(""));
      expect(retainedNodes.every((node) => node.parentNode === list)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});
