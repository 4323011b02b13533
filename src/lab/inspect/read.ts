// `npm run read`: prints the result of `readMail` for each file as JSON.
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { readMail, UnreadableMail } from "../../mail/read.ts";
import { reportBadInput, runCommand, UsageError } from "../usage.ts";

await runCommand(async () => {
  const { positionals: paths } = parseArgs({ allowPositionals: true });
  if (paths.length === 0) throw new UsageError("Usage: npm run -s read -- <file.eml>...");
  for (const path of paths) {
    try {
      const { from, to, cc, content, bounced, absence } = await readMail(await readFile(path));
      const { quotedFrom, kind, own, quoted, signature } = content;
      console.log(JSON.stringify({ from, to, cc, quotedFrom, kind, own, quoted, signature, bounced, absence }));
    } catch (error) {
      const { syscall, message } = error as NodeJS.ErrnoException;
      if (!(syscall || error instanceof UnreadableMail)) throw error;
      reportBadInput(`${path}: ${message}`);
    }
  }
});
