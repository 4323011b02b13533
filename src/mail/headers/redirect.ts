import type { Email } from "postal-mime";
import { getAddresses } from "../address.ts";
import { getHeader } from "../mime/parse.ts";
import { getSubjectKind } from "../subject.ts";
import type { Mail } from "../types.ts";

/**
 * Thunderbird's Redirect writes no Resent header. It keeps the subject, sets In-Reply-To, and moves the author to
 * Reply-To. An identity can have a Reply-To too, so the subject must have no prefix, or be a reply that quotes the sender.
 */
function isThunderbirdRedirect({ from, to, cc, replyTo: [author], inReplyTo, content }: Mail): boolean {
  const participants = getAddresses([from, ...to, ...cc]);
  if (!inReplyTo || !author || participants.includes(author.address) || author.name === from.name) return false;
  // The subject of encrypted mail is unknown.
  if (!content.subject) return false;
  const kind = getSubjectKind(content.subject);
  const quotedAuthor = content.quotedFrom[0]?.address;
  return !kind || (kind === "reply" && quotedAuthor === from.address);
}

/** Whether the sender has passed on `mail` unchanged. `email` is its parsed MIME form. */
export function isRedirected(email: Email, mail: Mail): boolean {
  if (email.headers.some(({ key }) => key.startsWith("resent-"))) return true;
  return /thunderbird/i.test(getHeader(email, "user-agent")) && isThunderbirdRedirect(mail);
}
