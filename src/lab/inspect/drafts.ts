// Parses the JSON Lines file of drafts for `npm run advise`.
import { readFile } from "node:fs/promises";
import * as v from "valibot";
import { parseContacts } from "../../mail/address.ts";
import { reportBadInput, UsageError } from "../usage.ts";

const AddressSchema = v.pipe(
  v.string(),
  v.check(
    (text) => parseContacts(text).length > 0,
    ({ input }) => `${JSON.stringify(input)} is not an address`,
  ),
);
const AddressListSchema = v.nullish(v.array(AddressSchema), []);

export const DraftLineSchema = v.object({
  id: v.union([v.string(), v.number()]),
  date: v.pipe(v.string(), v.transform(Date.parse), v.number("Expected a date such as 2026-09-15T10:00:00Z")),
  from: AddressSchema,
  to: AddressListSchema,
  cc: AddressListSchema,
  bcc: AddressListSchema,
  subject: v.nullish(v.string(), ""),
  body: v.nullish(v.string(), ""),
  attachments: v.nullish(v.array(v.string()), []),
  /** The Message-ID of the mail that is replied to or forwarded. */
  answers: v.nullish(v.string()),
  prefilled: AddressListSchema,
  /** The text in the address row that has the caret. */
  typed: v.nullish(v.string()),
});

export type DraftLine = v.InferOutput<typeof DraftLineSchema>;

function parseLine(line: string): DraftLine {
  const { success, output, issues } = v.safeParse(DraftLineSchema, JSON.parse(line));
  if (success) return output;
  const [issue] = issues;
  const field = v.getDotPath(issue);
  if (!field) throw new SyntaxError("A draft must be a JSON object.");
  throw new SyntaxError(issue.input === undefined ? `"${field}" is missing.` : `"${field}": ${issue.message}.`);
}

/** Returns the valid lines of `path`. Reports each invalid line with its line number. */
export async function readDrafts(path: string): Promise<DraftLine[]> {
  const bytes = await readFile(path).catch(({ message }: Error) => {
    throw new UsageError(`${path}: ${message}`);
  });
  const lines = new TextDecoder().decode(bytes).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? parseLine(line) : [];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      reportBadInput(`${path}, line ${index + 1}: ${error.message}`);
      return [];
    }
  });
}
