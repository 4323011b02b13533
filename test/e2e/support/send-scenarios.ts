// Seeded, random scenarios for composing and sending one message.
import fc from "fast-check";
import { CREW, JO, KAYAK, ODILE, QUARRY, ROSTER, TOM } from "./compose-fixture.ts";

export const ADDRESS_BOOK = {
  people: [ODILE, TOM, JO, ...CREW].map(({ name, address }) => ({ name, address })),
  lists: [
    { name: "Surveyors", members: [ODILE.address, TOM.address] },
    // An unexpanded list would send the mail to its description, with no error.
    { name: "Weekenders", description: "weekend@crew.example", members: [CREW[0].address, CREW[1].address] },
    { name: "Everybody", description: "all of us", members: ["Surveyors", "Weekenders", JO.address] },
  ],
};

const list = fc.constantFrom("Surveyors", "Weekenders", "Everybody");
// A typo makes Addressee stop the send, until the user sends again. Once sent to, it is a known address.
const typo = fc
  .tuple(fc.constantFrom("ana", "bruno", "chen", "ines"), fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz"))
  .map(([name, letter]) => `${name}@crew${letter}.example`);
const person = fc.oneof(
  typo,
  ...["Odile M", "tom@stone", JO.address, "new@elsewhere.example"].map((text) => fc.constant(text)),
);
const generateRow = (minLength, maxLength) => fc.uniqueArray(fc.oneof(list, person), { minLength, maxLength });
const generateOptional = (...values) => fc.constantFrom(...values, ...values.map(() => undefined), undefined);

const scenario = fc.record(
  {
    opening: fc.constantFrom("New", "New", "Reply", "ReplyAll", "ForwardInline", "Draft", "Template"),
    plain: fc.boolean(),
    /** Asks for an HTML part even when the text has no formatting. */
    bothFormats: fc.boolean(),
    identity: fc.constantFrom("id1", "id1", "id2"),
    to: generateRow(1, 2),
    cc: fc.oneof(fc.constant([]), generateRow(1, 1)),
    bcc: fc.oneof(fc.constant([]), generateRow(1, 1)),
    topic: fc.constantFrom(KAYAK, QUARRY, ROSTER),
    attachments: fc.constantFrom([], [2000], Array(5).fill(400_000)),
    /** The field that receives the last keystrokes before Send. An address typed in To is not committed. */
    focus: fc.constantFrom("body", "subject", "subject", "to"),
    trigger: fc.constantFrom("button", "keys", "keys", "later"),
    dialog: generateOptional("subject", "spelling", "attachment"),
    /** The user cancels the dialog, and sends again. */
    cancels: fc.boolean(),
    server: generateOptional("slow", "refusing"),
    /** When Addressee's background is suspended. */
    sleeps: generateOptional("before Send", "in the dialog"),
  },
  { noNullPrototype: true },
);

export function generateSendScenarios(count, seed) {
  return fc.sample(fc.noBias(scenario), { numRuns: count, seed });
}
