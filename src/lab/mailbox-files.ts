import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { mboxReader } from "mbox-reader";
import { UsageError } from "./usage.ts";

/** An mbox file, or a directory with one message per file. */
export interface Source {
  path: string;
  inSent: boolean;
  isDirectory: boolean;
}

const SENT_NAME_PATTERN = /^_?sent(?:[ _](?:mail|items|messages))?(?:-\d+)?(?:\.mbox)?(?:\.gz)?$/i;
const INBOX_NAME_PATTERN = /^(?:notes_)?inbox(?:-\d+)?(?:\.mbox)?(?:\.gz)?$/i;
const EXPECTED_FORMATS =
  "Expected a folder with Sent.mbox[.gz], a Thunderbird mail folder with Sent, or a CMU Enron folder.";

/** Returns the Sent and Inbox sources in the directory `path`. */
export async function findSources(path: string): Promise<Source[]> {
  const names = await readdir(path).catch(({ code, message }: NodeJS.ErrnoException) => {
    if (code === "ENOENT") throw new UsageError(`${path} does not exist.`);
    throw new UsageError(code === "ENOTDIR" ? `${path} is a file, not a mailbox. ${EXPECTED_FORMATS}` : message);
  });
  if (!names.some((name) => SENT_NAME_PATTERN.test(name)))
    throw new UsageError(`${path} has no sent mail. ${EXPECTED_FORMATS}`);
  const sources = names.filter((name) => SENT_NAME_PATTERN.test(name) || INBOX_NAME_PATTERN.test(name)).sort();
  return Promise.all(
    sources.map(
      async (name): Promise<Source> => ({
        path: join(path, name),
        inSent: SENT_NAME_PATTERN.test(name),
        isDirectory: (await stat(join(path, name))).isDirectory(),
      }),
    ),
  );
}

export function readRawMessages({ path, isDirectory }: Source): AsyncGenerator<Uint8Array> {
  return isDirectory ? readDirectoryFiles(path) : readMboxMessages(path);
}

async function* readDirectoryFiles(directory: string): AsyncGenerator<Uint8Array> {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  for (const file of files.sort(new Intl.Collator("en", { numeric: true }).compare)) yield await readFile(file);
}

/** X-Mozilla-Status flag. Thunderbird keeps a deleted message in the mbox, with this bit set, until compaction. */
const EXPUNGED = 0x8;

async function* readMboxMessages(path: string): AsyncGenerator<Uint8Array> {
  const decompressor = /\.gz$/i.test(path) ? createGunzip() : new PassThrough();
  let byteCount = 0;
  let messageCount = 0;
  try {
    const stream = pipeline(createReadStream(path), decompressor, () => {}).on("data", (chunk) => {
      byteCount += chunk.length;
    });
    for await (const { content, headers } of mboxReader(stream)) {
      messageCount++;
      if (!(Number.parseInt(headers.get("x-mozilla-status")?.[0] ?? "0", 16) & EXPUNGED)) yield content;
    }
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${(error as Error).message}.`);
  }
  if (byteCount > 0 && messageCount === 0)
    throw new UsageError(`${path} is not an mbox file: no line starts with "From ".`);
}
