// Message fixtures for the indexing tests, and helpers to compare indexes.

import { decodePostings, WEIGHT_BITS, WEIGHT_MASK } from "../../src/engine/index/postings.ts";
import { readRow } from "../../src/engine/index/segment.ts";
import { hashWord } from "../../src/engine/text/terms.ts";
import { getTimeDaysAgo } from "../../src/harness/mbox.ts";

export const ROBIN = "Robin Vale <robin@example.org>";
const WORDS = "quarry permit survey gravel invoice bridge tender drainage kiln slate ferry orchard".split(" ");

/** Creates `count` sent messages, oldest first, `hours` apart. */
export function createSentMessages(count, { prefix = "sent", hours = 20, endedDaysAgo = 1 } = {}) {
  const end = Math.floor(getTimeDaysAgo(endedDaysAgo) / 1000) * 1000;
  return Array.from({ length: count }, (_, i) => ({
    id: `${prefix}${i}@example.org`,
    from: ROBIN,
    to: `Person ${i % 23} <person${i % 23}@works.example>`,
    subject: `${WORDS[i % 12]} ${i}`,
    body: `Hello,\n\nthe ${WORDS[(i * 5) % 12]} and the ${WORDS[(i * 7) % 11]} of lot${i} are ready.`,
    date: end - (count - 1 - i) * hours * 3_600_000,
  }));
}

export function createReceivedMessage(id, from, overrides = {}) {
  const headers = { Received: "from mx.example by mail.example", ...overrides.headers };
  return {
    id,
    from,
    to: ROBIN,
    subject: `About ${id}`,
    body: "The kiln is hot.",
    date: getTimeDaysAgo(2),
    ...overrides,
    headers,
  };
}

export function createBounceMessage(address, date = Date.now()) {
  const body = `Your message could not be delivered.\n\n<${address}>: 550 5.1.1 User unknown`;
  return createReceivedMessage(`bounce-${address}`, "MAILER-DAEMON@mail.example", { body, date });
}

export function createAutomaticReply({ id, to, subject, date }, body) {
  const headers = { "Auto-Submitted": "auto-replied" };
  return createReceivedMessage(`reply-${id}`, to, {
    subject: `Automatic reply: ${subject}`,
    body,
    date: date + 1000,
    headers,
  });
}

/** Returns the messages in `segments` by key, in a form that is independent of the segment boundaries. */
export function getSegmentContents(segments) {
  const messages = segments.flatMap((segment) => {
    const rows = Array.from(segment.dates, (_, row) => {
      const { key, date, traits, parties } = readRow(segment, row);
      return [
        key,
        { date, traits, people: parties.map(({ role, address, name }) => `${role} ${address}\n${name}`), terms: [] },
      ];
    });
    for (const [termIndex, term] of segment.terms.entries()) {
      for (const posting of decodePostings(segment, termIndex))
        rows[posting >> WEIGHT_BITS][1].terms.push(`${term}:${posting & WEIGHT_MASK}`);
    }
    return rows;
  });
  const contents = Object.fromEntries(messages);
  if (Object.keys(contents).length !== messages.length)
    throw new Error("The segments contain a duplicate message key.");
  return contents;
}

/** Whether a message from `getSegmentContents` contains `word`. */
export function hasWord({ terms }, word) {
  return terms.some((entry) => entry.startsWith(`${hashWord(word) >>> 0}:`));
}

/** Serialises typed arrays and Infinity too. Its source is evaluated in Thunderbird, so it must be self-contained. */
export function toJson(value) {
  return JSON.stringify(value, (_, item) => {
    if (item === Infinity) return { infinity: true };
    return ArrayBuffer.isView(item) ? { array: item[Symbol.toStringTag], values: Array.from(item) } : item;
  });
}

export function fromJson(text) {
  return JSON.parse(text, (_, item) => {
    if (item?.infinity) return Infinity;
    return item?.array ? globalThis[item.array].from(item.values) : item;
  });
}
