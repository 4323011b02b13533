import { createHash } from "node:crypto";

/** A synthetic message. Addresses use header syntax: `Odile Marchand <odile@example.org>`. */
export interface TestMessage {
  from: string;
  to?: string | string[];
  cc?: string | string[];
  bcc?: string | string[];
  subject?: string;
  body?: string;
  /** The body is HTML. */
  html?: boolean;
  /** Defaults to now. */
  date?: Date | number;
  /** The Message-ID without angle brackets. Defaults to a hash of the other fields. */
  id?: string;
  inReplyTo?: string;
  /** Additional headers. They override those of the same name. */
  headers?: Record<string, string>;
  attachment?: { name: string; bytes: Uint8Array };
}

const DAY_MS = 86_400_000;
const BOUNDARY = "=_part";

export const getTimeDaysAgo = (days: number): number => Date.now() - days * DAY_MS;

function encodeWords(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  const chunks = text.match(/.{1,11}/gsu) ?? [];
  return chunks.map((chunk) => `=?UTF-8?B?${Buffer.from(chunk).toString("base64")}?=`).join("\n ");
}

function formatAddressList(people: string | string[] = []): string {
  return [people]
    .flat()
    .map((person) => person.replace(/^.+(?= <)/, encodeWords))
    .join(",\n ");
}

function buildContent({ body = "", html, attachment }: TestMessage): { type: string; text: string } {
  const type = `text/${html ? "html" : "plain"}; charset=UTF-8`;
  if (!attachment) return { type, text: body };
  const lines = [
    `--${BOUNDARY}`,
    `Content-Type: ${type}`,
    "Content-Transfer-Encoding: 8bit",
    "",
    body,
    `--${BOUNDARY}`,
    "Content-Type: application/octet-stream",
    `Content-Disposition: attachment; filename="${attachment.name}"`,
    "Content-Transfer-Encoding: base64",
    "",
    Buffer.from(attachment.bytes).toString("base64").replace(/.{76}/g, "$&\n"),
    `--${BOUNDARY}--`,
  ];
  return { type: `multipart/mixed; boundary="${BOUNDARY}"`, text: lines.join("\n") };
}

/** Serializes `message` in RFC 5322 format, with LF line endings. */
export function buildRawMessage(message: TestMessage): string {
  const date = new Date(message.date ?? Date.now());
  const computeDigest = () =>
    createHash("sha1")
      .update(JSON.stringify({ ...message, date }))
      .digest("hex");
  const parent = message.inReplyTo && `<${message.inReplyTo}>`;
  const { type, text } = buildContent(message);
  const headers = {
    "Message-ID": `<${message.id ?? `${computeDigest()}@mail.example`}>`,
    Date: date.toUTCString().replace("GMT", "+0000"),
    From: formatAddressList(message.from),
    To: formatAddressList(message.to),
    Cc: formatAddressList(message.cc),
    Bcc: formatAddressList(message.bcc),
    Subject: encodeWords(message.subject ?? ""),
    "In-Reply-To": parent,
    References: parent,
    "MIME-Version": "1.0",
    "Content-Type": type,
    "Content-Transfer-Encoding": "8bit",
    ...message.headers,
  };
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return `${lines.join("\n")}\n\n${text}\n`;
}

/** Serializes `messages` in mbox format. A string is treated as a raw message. */
export function buildMbox(messages: (TestMessage | string)[]): string {
  return messages
    .map((message) => (typeof message === "string" ? message : buildRawMessage(message)))
    .map((raw) => `From - Sat Jan  1 00:00:00 2000\n${raw.replace(/^>*From /gm, ">$&")}\n`)
    .join("");
}
