/**
 * Returns the envelope and content without nondeterministic values: ids, boundaries and dates. The header
 * fields are sorted. Their order is insignificant, and Thunderbird writes them in the order in which they were first read
 * from the window, by an add-on or by its own autosave.
 */
export function normalizeDelivery({ sender, recipients, raw }) {
  const [head, ...body] = raw.replace(/-{12}[A-Za-z\d]{24}/g, "boundary").split("\r\n\r\n");
  const fields = head.split(/\r\n(?![ \t])/).map((field) => field.replace(/^(Message-ID|Date): .*/s, "$1"));
  return { sender, recipients, fields: fields.sort(), body: body.join("\r\n\r\n") };
}
