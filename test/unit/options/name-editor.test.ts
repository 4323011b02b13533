// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from "vitest";
import { forgetPerson } from "../../../src/options/contact-preferences.ts";
import { createPersonRow } from "../../../src/options/sections/person-row.ts";
import { installFakeMessenger } from "./fake-messenger.ts";

const PERSON = {
  name: "Flat to let",
  address: "edda@kiln.example",
  otherAddresses: ["ev@old.example"],
  sent: 1,
  received: 0,
  last: 0,
};
const OTHER_NAMES = { "jon@kiln.example": "Jon Reis" };
const select = (selector) => document.querySelector(selector);
let local;

beforeEach(() => {
  local = { names: { ...OTHER_NAMES, "ev@old.example": "Edda" } };
  installFakeMessenger({ local });
  vi.stubGlobal("navigator", { locks: { request: (_, callback) => callback() } });
  document.body.innerHTML = '<ul></ul><p id="people-outcome"></p>';
  const row = createPersonRow(PERSON, () => {});
  row.update(PERSON);
  select("ul").append(row.node);
  select('[name="rename"]').click();
});

async function submitName(text) {
  select("#name-text").value = text;
  select("form").dispatchEvent(new Event("submit"));
  await vi.waitFor(() =>
    expect(select("#people-outcome").textContent || select("#name-outcome").textContent).not.toBe(""),
  );
}

test("stores the sanitized name for all of the person's addresses, and returns the focus", async () => {
  expect(document.activeElement.value).toBe("Flat to let");
  await submitName("  Edda\t\u202eVoigt ");
  expect(local.names).toEqual({ ...OTHER_NAMES, "edda@kiln.example": "Edda Voigt", "ev@old.example": "Edda Voigt" });
  expect(select("form")).toBeNull();
  expect(document.activeElement).toBe(select('[name="rename"]'));
});

test("an empty name removes the correction", async () => {
  await submitName(" ");
  expect(local.names).toEqual(OTHER_NAMES);
});

test("a name with an address is rejected, with the cause", async () => {
  await submitName("Edda <spy@evil.example>, Voigt");
  expect(select("#name-outcome").textContent).toContain("“@”");
  expect(local.names).not.toHaveProperty(["edda@kiln.example"]);
});

test("Escape closes the editor, unless it cancels an input method's composition", () => {
  const pressEscape = (isComposing) =>
    select("#name-text").dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", isComposing, bubbles: true }));
  pressEscape(true);
  expect(select("form")).not.toBeNull();
  pressEscape(false);
  expect(select("form")).toBeNull();
});

test("forgetting a person deletes the corrected name", async () => {
  await forgetPerson(PERSON);
  expect(local.names).toEqual(OTHER_NAMES);
});
