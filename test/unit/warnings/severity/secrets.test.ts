import { expect, test } from "vitest";
import { findSecretKind } from "../../../../src/engine/warnings/severity/secrets.ts";

test.each([
  "The password is Heron42x.",
  "Password:\nHeron42x",
  "Password: abc123",
  "Das Passwort lautet Reiher42!",
  "Le mot de passe est Heron42x",
  "La contraseña es Garza42x",
  "The verification code is 482913",
  "My PIN is 4821.",
])("%j has a password", (text) => expect(findSecretKind(text)).toBe("password"));

test.each([
  "Card 4111 1111 1111 1111",
  "4111-1111-1111-1111 12/29",
  "4111 1111 1111 1111 737",
  "Meine Karte: 4111111111111111",
  "Amex 3782 822463 10005",
])("%j has a card number", (text) => expect(findSecretKind(text)).toBe("cardNumber"));

test.each([
  "Password: abc12",
  "I forgot my password, can you reset it?",
  "The password is incorrect.",
  "Reset the password: https://shop.example/reset?id=4a7",
  "https://zoom.example/j/123?pwd=aB3dE5fG",
  "Meeting ID: 812 3456 7890\nPasscode: aB3dE5",
  "The Wi-Fi password is Heron42x",
  "IBAN DE89 3704 0044 0532 0130 00",
  "Call +44 20 7946 0958",
  "Card 4111 1111 1111 1112",
  "key (411111111111 111 1)",
  "bad block at offset 4111111111111111",
])("%j has no secret", (text) => expect(findSecretKind(text)).toBeUndefined());

test.each([
  [19_983, "cardNumber"],
  [19_984, undefined],
])("a card number of 16 digits after %i characters and a space: %s", (length, expected) => {
  expect(findSecretKind(`${"x".repeat(length - 5)} card 4111111111111111 ${"x".repeat(1_000_000)}`)).toBe(expected);
});
