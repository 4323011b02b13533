import { describe, expect, test } from "vitest";
import { hasKnownParticipant } from "../../../src/background/sync/ingest/policy.ts";
import { Organisations } from "../../../src/engine/contacts/organisations.ts";
import { createReceivedMessage, createSentMessages, ROBIN } from "../../support/mailboxes.ts";
import { FakeThunderbird, getIndexedKeys, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

const [sent] = createSentMessages(1);

describe("a Sent copy whose Message-ID the server has replaced", () => {
  const copy = {
    ...sent,
    id: "replaced@server.example",
    headers: { "X-Microsoft-Original-Message-ID": `<${sent.id}>` },
  };
  const sendMail = (thunderbird) =>
    thunderbird.send({ to: [sent.to], plainTextBody: sent.body }, { headerMessageId: sent.id });
  const addCopy = (thunderbird) => thunderbird.add("Sent", copy);

  test.each([
    ["after sending", [sendMail, addCopy]],
    ["before sending has ended", [addCopy, sendMail]],
    ["from another device", [addCopy]],
  ])("counts once if it arrives %s, and vanishes when deleted", async (_, steps) => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [], Archives: [] }, { type: "imap" });
    for (const step of [...steps, () => thunderbird.move("Sent", 0, "Archives")]) {
      step(thunderbird);
      expect(await getIndexedKeys(thunderbird)).toEqual([sent.id]);
    }
    thunderbird.delete("Archives", 0);
    expect(await getIndexedKeys(thunderbird)).toEqual([]);
  });

  test.each([[[copy]], [[copy, sent]]])(
    "is indexed, found and reread once, with or without the client's copy",
    async (Sent) => {
      const thunderbird = await startAndWaitUntilIdle({ Sent });
      expect(await getIndexedKeys(thunderbird)).toEqual([sent.id]);
      expect(await thunderbird.service.findMessage(sent.id)).toMatchObject({ subject: sent.subject });
      const subjects = [];
      await thunderbird.runInAddon(async () => {
        for await (const { mail } of thunderbird.service.readRecentMail(5, new AbortController().signal))
          subjects.push(mail.content.subject);
      });
      expect(subjects).toEqual([sent.subject]);
    },
  );

  test("received mail keeps its own Message-ID", async () => {
    const received = createReceivedMessage("in@works.example", sent.to, { headers: copy.headers });
    const thunderbird = await startAndWaitUntilIdle({ Sent: [sent], Inbox: [received] });
    expect(await getIndexedKeys(thunderbird)).toEqual([received.id, sent.id]);
  });
});

test.each([
  ["another author", "Tom <tom@works.example>", { sent: 0, received: 1 }],
  ["the user as author", ROBIN, { sent: 0, received: 0 }],
])("a redirect in Sent with %s is not sent mail", async (_, from, expected) => {
  const redirect = { ...sent, from, headers: { "Resent-From": ROBIN, "Resent-To": "kim@works.example" } };
  expect(await new FakeThunderbird({ Sent: [redirect] }).start().waitUntilIdle()).toMatchObject(expected);
});

test.each([
  ["a redirect", {}, {}, 0],
  ["a redirect of an answer to the user", { subject: "Re: Slate", body: `Yes.\n\n${ROBIN} wrote:\n> Slate?` }, {}, 0],
  ["a reply", { subject: "Re: Slate", body: `Yes.\n\n${sent.to} wrote:\n> Slate?` }, {}, 1],
  ["a forward", { subject: "Fwd: Slate" }, {}, 1],
  ["a new mail", { inReplyTo: undefined }, {}, 1],
  ["a mail with the user's name there", {}, { "Reply-To": "Robin Vale <robin@home.example>" }, 1],
  ["a mail from another client", {}, { "User-Agent": "git-send-email" }, 1],
])("with a Reply-To, only a Thunderbird redirect is not sent mail: %s", async (_, fields, otherHeaders, sentCount) => {
  const headers = { "User-Agent": "Mozilla Thunderbird", "Reply-To": "Tom <tom@works.example>", ...otherHeaders };
  const Sent = [{ ...sent, inReplyTo: "original@works.example", headers, ...fields }];
  expect(await new FakeThunderbird({ Sent }).start().waitUntilIdle()).toMatchObject({ sent: sentCount });
});

describe("colleagues in a listing", () => {
  test.each([
    ["gmail.com", "gmail.com", false],
    ["works.example", "works.example", true],
    ["works.example", "sales.works.example", true],
    ["works.example", "shop.example", false],
  ])("for a user at %s, a stranger at %s is a colleague: %s", (ownDomain, domain, expected) => {
    const mail = { from: { address: `stranger@${domain}` }, to: [], cc: [] };
    expect(hasKnownParticipant(mail, { hasSentTo: () => false }, new Organisations([`robin@${ownDomain}`]))).toBe(
      expected,
    );
  });

  test("include those at a further own domain", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [sent], Inbox: [] }, { type: "imap" });
    thunderbird.setPreferences({ ownDomains: ["branch.example"] });
    await thunderbird.waitUntilIdle();
    for (const domain of ["branch.example", "shop.example"])
      thunderbird.add("Inbox", createReceivedMessage(domain, `kim@${domain}`), { isNew: true });
    expect(await getIndexedKeys(thunderbird)).toEqual(["branch.example", sent.id]);
  });
});

test.each([
  ["redirect", []],
  ["forward", [sent.id]],
])("a Sent copy without a sign of a redirect, sent as type %s, gives the keys %j", async (type, expected) => {
  const thunderbird = await startAndWaitUntilIdle({ Sent: [] });
  thunderbird.send({ type, to: [sent.to], subject: "Fwd: Slate" }, { headerMessageId: sent.id });
  await thunderbird.waitUntilIdle();
  thunderbird.add("Sent", { ...sent, subject: "Fwd: Slate" });
  expect(await getIndexedKeys(thunderbird)).toEqual(expected);
});
