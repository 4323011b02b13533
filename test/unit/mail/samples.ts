import { readContent } from "../../../src/mail/content.ts";
import { readMail } from "../../../src/mail/read.ts";

export const readPlainText = (text, subject = "") => readContent({ subject, body: { text } });
export const readHtml = (source) => readContent({ subject: "", body: { html: source } });

const HEADERS = {
  "Message-ID": "<1@example.org>",
  Date: "Tue, 3 Mar 2026 10:15:00 +0000",
  From: "Sam Lee <sam@example.org>",
  To: "Odile Roy <odile@example.org>",
  Subject: "Quarry permit",
};

/** Builds a raw message. Headers with the value undefined are omitted. */
export function buildMessage(headers = {}, body = "Hi Odile") {
  const lines = Object.entries({ ...HEADERS, ...headers }).filter(([, value]) => value !== undefined);
  return `${lines.map(([key, value]) => `${key}: ${value}`).join("\n")}\n\n${body}\n`;
}

/** Builds the Content-Type header and the body of a multipart message from [type, content] pairs. */
export function buildMultipart(subtype, parts, boundary = "cut") {
  const body = parts.map(([type, content]) => `--${boundary}\nContent-Type: ${type}\n\n${content}\n`).join("");
  return [{ "Content-Type": `multipart/${subtype}; boundary=${boundary}` }, `${body}--${boundary}--`];
}

export const readSample = (headers, body) => readMail(Buffer.from(buildMessage(headers, body)));
export const encodeBase64 = (bytes) => Buffer.from(bytes).toString("base64").replace(/.{76}/g, "$&\n");
