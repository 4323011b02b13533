import { expect, test } from "vitest";
import { getAddressKind } from "../../../src/mail/address-kind.ts";
import { readContent } from "../../../src/mail/content.ts";
import { buildMultipart, encodeBase64, readSample } from "./samples.ts";

test.each(
  Object.entries({
    person: `jo@example.org jo+newsletters@example.org jo+alerts@example.org jo+noreplyingyet@example.org
      nora.eply@example.org 84512377@example.org justin.case@example.org
      support@example.org jo_at_boats_example_qzk@relay.example annemariechristiansen1984@example.org`,
    "no-reply": `noreply@example.org shop-no_reply2@example.org ne-pas-repondre@example.org naoresponda@example.org
      bitte.nicht.antworten@example.org notifications@example.org alerts@example.org news@noreply.example.org
      orders+noreply@example.org shop+do-not-reply@example.org konto+nicht.antworten@example.org`,
    daemon: "mailer-daemon@example.org mailer-daemon postmaster@example.org microsoftexchange329e71ec@example.org",
    ticket: `reply+k7f3@example.org support+id4711@example.org ticket-20931@example.org 104233@bugs.example.org
      app+9f3a1c77e2b84d05aa@example.org`,
    internal: "imceaex-_o=mill_ou=first_cn=jo@example.org imceanotes-jo+20doe@example.org",
  }),
)("classifies addresses of kind %s", (kind, list) => {
  for (const address of list.split(/\s+/)) expect([address, getAddressKind(address)]).toEqual([address, kind]);
});

const LIST = { "List-Id": "Bees <bees.lists.example>", "List-Post": "<mailto:Bees@lists.example>" };
const VIA = { ...LIST, From: "Ilse Brandt via Bees <bees@lists.example>" };
const ILSE = { name: "Ilse Brandt", address: "ilse@honey.example" };
const ILSE_HEADER = "Ilse Brandt <ilse@honey.example>";

test.each([
  ["a list that preserves From", { ...LIST, From: ILSE_HEADER, "Reply-To": "bees@lists.example" }, ILSE],
  ["a list that moves the author to Reply-To", { ...VIA, "Reply-To": ILSE_HEADER }, ILSE],
  [
    "a list that moves the author to Cc",
    { ...VIA, "Reply-To": "bees@lists.example", Cc: `al@example.org, ${ILSE_HEADER}` },
    ILSE,
  ],
  ["a list that sets X-Original-From", { ...VIA, "X-Original-From": ILSE_HEADER }, ILSE],
  ["a list that omits the author's address", VIA, { ...ILSE, address: "" }],
  ["a service", { From: '"Ilse Brandt (via Files)" <noreply@files.example>', "Reply-To": ILSE_HEADER }, ILSE],
  ["a web form", { From: "Site <web@example.org>", "Reply-To": ILSE_HEADER, Subject: "From Ilse Brandt" }, ILSE],
  ["a shop", { From: "Ilse Brandt via Stalls <post@stalls.example>", "Reply-To": ILSE.address }, ILSE],
  [
    "a form that sends from its owner's address",
    {
      From: "Ilse Brandt <me@example.org>",
      To: "me@example.org",
      "Reply-To": ILSE_HEADER,
      Subject: "From Ilse Brandt",
    },
    ILSE,
  ],
  [
    "a forged Reply-To",
    { From: ILSE_HEADER, "Reply-To": "Ilse Brandt <x@evil.example>", Subject: "Ilse Brandt" },
    ILSE,
  ],
  ["an assistant in Reply-To", { From: ILSE_HEADER, "Reply-To": "Al Roe <al@example.org>" }, ILSE],
  [
    "a privacy relay",
    { From: '"Ilse Brandt - ilse at honey.example" <ilse_at_honey_example_qzk@relay.example>' },
    { ...ILSE, address: "ilse_at_honey_example_qzk@relay.example" },
  ],
  [
    "a spoofed address in the display name",
    { From: '"Ilse ilse@honey.example" <x@evil.example>' },
    { name: "Ilse ilse@honey.example", address: "x@evil.example" },
  ],
])("resolves the author for %s", async (_, headers, author) => {
  expect((await readSample(headers)).author).toEqual(author);
});

test("identifies a list by its posting address, or else by its List-Id", async () => {
  expect((await readSample(LIST)).list).toBe("bees@lists.example");
  expect((await readSample({ ...LIST, "List-Post": "<mailto:reply+93ab@lists.example>" })).list).toBe(
    "bees.lists.example",
  );
  expect((await readSample()).list).toBe("");
});

test("deliveredTo includes the user's addresses and excludes the list address", async () => {
  const headers = { "Delivered-To": "Noor@example.org", "X-Original-To": "roof@example.org" };
  const mail = await readSample({ ...headers, ...LIST, "Envelope-To": "bees@lists.example" });
  expect(mail.deliveredTo).toEqual(["noor@example.org", "roof@example.org"]);
});

test.each([10, 2e6])("returns attachment names, including those after a file of %i bytes", async (size) => {
  const parts = [
    ["text/plain", "See these\n-- \nSam"],
    ["image/png; name=logo.png\nContent-ID: <logo>", "x"],
    ["application/pdf; name=plan.pdf\nContent-Transfer-Encoding: base64", encodeBase64(Buffer.alloc(size))],
    ["text/csv\nContent-Disposition: attachment;\n filename*=UTF-8''Gr%C3%B6%C3%9Fe.csv", "a,b"],
    ["application/pgp-signature; name=signature.asc", "x"],
  ];
  expect((await readSample(...buildMultipart("mixed", parts))).content.attachments).toEqual(["plan.pdf", "Größe.csv"]);
});

test("keeps the attachment names of a draft, unless it is encrypted", () => {
  const getAttachmentNames = (text: string) =>
    readContent({ subject: "", body: { text }, attachments: ["a\n.pdf"] }).attachments;
  expect(getAttachmentNames("Hi")).toEqual(["a .pdf"]);
  expect(getAttachmentNames("-----BEGIN PGP MESSAGE-----")).toEqual([]);
});
