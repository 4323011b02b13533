// Determines from the headers whether a message was sent, and whether its From address is authenticated.
import type { Email } from "postal-mime";
import { getHeader } from "../mime/parse.ts";

const ANY_VALUE = /./;

/** Headers that mail clients set on a draft and remove on send. */
const DRAFT_HEADERS = new Map([
  ["x-mozilla-draft-info", ANY_VALUE],
  ["x-unsent", /^1/],
  ["x-uniform-type-identifier", /^com\.apple\.mail-draft/i],
  ["x-apple-auto-saved", ANY_VALUE],
  ["x-draft-info", ANY_VALUE],
  ["x-k9mail-identity", ANY_VALUE],
  ["x-evolution-composer-mode", ANY_VALUE],
  ["x-mutt-fcc", ANY_VALUE],
  ["x-claws-end-special-headers", ANY_VALUE],
  ["x-gmail-labels", /(?:^|,)\s*drafts?\s*(?:,|$)/i],
]);

const LOGIN_PROTOCOL = /\swith\s+(?:(?:e|utf8)?smtps?a|asmtp|https?|mapi)\b/i;
const LOGIN_COMMENT = /\((?:authenticated(?: sender| bits|\))|smtp-auth )/i;
const LOCAL_PROTOCOL = /\swith\s+(?:lmtps?a?|local)\b/i;
/** A hop with no client but with a protocol or a local user id, or a qmail invocation comment. */
const LOCAL_HOP = /^by\s.*(?:\swith\s|from userid)|^\(/is;
const EXCHANGE = /\swith\s+(?:microsoft smtp server|mapi|https)\b/i;
const FAILED_AUTHENTICATION = /\b(?:dmarc|compauth)=fail\b/i;
const IP_ADDRESS = /\b\d{1,3}(?:\.\d{1,3}){3}\b|[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}/gi;
const PRIVATE_ADDRESS = /^(?:(?:127|10)\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|::1$|f[cde][\da-f]{2}:)/i;
const MAX_HOP_CHARS = 2000;

export function isDraft({ headers }: Email): boolean {
  return headers.some(({ key, value }) => DRAFT_HEADERS.get(key)?.test(value));
}

/** Classifies the SMTP client of one Received header. */
function classifyClient(received: string): "logged-in" | "inside" | "outside" {
  const hop = received.slice(0, MAX_HOP_CHARS).split(";")[0]!;
  // The client controls part of the text before the last "by", so the protocol is parsed only after it.
  const [, client = hop, server = ""] = /^(.*)\bby(\s.*)$/is.exec(hop) ?? [];
  const comments = hop.replace(/^from\s+\S+|helo[= ]\S+/gi, "");
  if (LOGIN_PROTOCOL.test(server) || LOGIN_COMMENT.test(comments)) return "logged-in";
  if (LOCAL_PROTOCOL.test(server) || LOCAL_HOP.test(hop)) return "inside";
  const addresses = client.replace(/ipv6:(?:::ffff:)?|::ffff:/gi, " ").match(IP_ADDRESS);
  return addresses?.every((address) => PRIVATE_ADDRESS.test(address)) ? "inside" : "outside";
}

/**
 * Whether `email` arrived unauthenticated, so that its From header can be forged. A server-generated Sent copy has
 * Received headers too, but only for the user's login and for internal hops. An attacker can add headers, but cannot
 * remove the Received header in which the receiving server records the client.
 */
export function isExternallyDelivered(email: Email): boolean {
  const getHeaderValues = (name: string) => email.headers.flatMap(({ key, value }) => (key === name ? value : []));
  const results = getHeaderValues("authentication-results");
  if (results.some((result) => FAILED_AUTHENTICATION.test(result))) return true;
  const hops = getHeaderValues("received");
  // Exchange records authentication in its own header, which it strips from external mail.
  const authenticatedAs = getHeader(email, "x-ms-exchange-organization-authas");
  if (authenticatedAs && EXCHANGE.test(hops[0] ?? "")) return !/^internal/i.test(authenticatedAs);
  const clients = hops.map(classifyClient);
  // Some servers omit the client from Received, but they check SPF only on external mail.
  const hasSpfResult = getHeaderValues("received-spf").length > 0 || results.some((result) => /\bspf=/i.test(result));
  return clients.includes("outside") || (hasSpfResult && !clients.includes("logged-in"));
}
