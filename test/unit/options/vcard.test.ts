import { expect, test } from "vitest";
import { parseVCard } from "../../../src/background/vcard.ts";
import { createVCard } from "./fake-messenger.ts";

test("parses the name, the nicknames and the unique addresses in preference order", () => {
  const card = createVCard(
    "FN:Doe\\, Jo",
    "NICKNAME:Jojo,JD",
    "EMAIL:old@example.org",
    "item1.EMAIL;PREF=1:Jo@Bücher.exa",
    " mple",
    "EMAIL:OLD@example.org",
    "EMAIL:none",
  );
  expect(parseVCard(card)).toEqual({
    name: "Doe, Jo",
    nickname: "Jojo JD",
    addresses: ["jo@xn--bcher-kva.example", "old@example.org"],
    writtenAddresses: { "jo@xn--bcher-kva.example": "Jo@xn--bcher-kva.example" },
  });
});

test("parses vCard 3, and falls back to N when FN is missing", () => {
  const card = createVCard(
    "N:Doe;Jo,Ann;;;",
    "EMAIL;TYPE=INTERNET:a@example.org",
    "EMAIL;TYPE=INTERNET,PREF:b@example.org",
  );
  expect(parseVCard(card.replace("4.0", "3.0"))).toEqual({
    name: "Jo Ann Doe",
    nickname: "",
    addresses: ["b@example.org", "a@example.org"],
  });
});

test("strips line breaks and bidi control characters from the name", () => {
  expect(parseVCard(createVCard("FN:Jo\\n\u202eDoe", "EMAIL:jo@example.org")).name).toBe("Jo Doe");
});

test("returns undefined for a card without an address", () => {
  expect(parseVCard(createVCard("FN:Jo Doe"))).toBeUndefined();
});
