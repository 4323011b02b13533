import type { MailIndex } from "../../../engine/index/mail-index.ts";
import type { Mail } from "../../../mail/types.ts";
import { getHeaderDate, type Header, listHeaders } from "../folders/listing.ts";
import { type Plan, ROLES } from "../folders/plan.ts";
import { buildRawFromListing, createFetchLimiter, fetchRaw, splitIntoBatches } from "./fetch.ts";
import { parseInWorker } from "./parser-pool.ts";
import { mayFetch } from "./policy.ts";

const MAX_RECEIVED_MESSAGES = 4000;

/** Rereads the indexed messages since the `limit`-th latest sent message, with the same fetch policy as indexing. */
export async function* readRecentMail(
  index: MailIndex,
  plan: Plan,
  limit: number,
  signal: AbortSignal,
): AsyncIterable<{ mail: Mail; inSent: boolean }> {
  const from = index.timeline.sent.getLatest(limit)[0]?.date;
  if (from === undefined) return;
  const receivedFrom = index.timeline.received.getLatest(MAX_RECEIVED_MESSAGES)[0]?.date ?? 0;
  const shouldInclude = (header: Header): boolean =>
    index.has(header.headerMessageId, getHeaderDate(header) < receivedFrom ? "sent" : undefined);
  const seenIds = new Set<string>();
  const yieldedKeys = new Set<string>();
  const folders = ROLES.flatMap((role) => plan.folders.filter((folder) => folder.used && folder.role === role));
  for (const folder of folders.filter(({ role }) => role !== "trash")) {
    for await (const headers of listHeaders(folder.id, { from, until: Infinity })) {
      const selected = headers.filter(
        // The server may have replaced the Message-ID of a Sent copy, which only its content shows.
        (item) =>
          (folder.role === "sent" || shouldInclude(item)) &&
          !seenIds.has(item.headerMessageId) &&
          seenIds.add(item.headerMessageId),
      );
      for (const batch of splitIntoBatches(selected)) {
        const fetched = await createFetchLimiter(folder).map(batch, async (header) => {
          if (signal.aborted) return [];
          const inSent = folder.role === "sent" || index.has(header.headerMessageId, "sent");
          const raw = mayFetch(header, folder, inSent, index) ? await fetchRaw(header) : buildRawFromListing(header);
          return raw ? [{ raw, inSent }] : [];
        });
        const available = fetched.flat();
        const parsed = await parseInWorker(available.map(({ raw }) => raw));
        if (signal.aborted) return;
        for (const [resultIndex, item] of parsed.entries()) {
          if (!("mail" in item)) continue;
          const { inSent } = available[resultIndex]!;
          const key = (inSent && item.mail.originalKey) || item.mail.key;
          if (!index.has(key) || yieldedKeys.has(key)) continue;
          yieldedKeys.add(key);
          yield { mail: item.mail, inSent };
        }
      }
    }
  }
}
