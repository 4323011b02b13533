import { execFileSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";
import { writeCollectedAddresses } from "../harness/collected-addresses.ts";
import { createProfile, removeProfile } from "../harness/profile.ts";
import { findThunderbird } from "../harness/programs.ts";
import { startSmtp } from "../harness/smtp.ts";
import { copyAddonToProfile } from "../harness/xpi.ts";
import { runCommand, UsageError } from "../lab/usage.ts";
import { checkThunderbirdVersion, getProfilesDirectory, runThunderbird, setStartupFolder } from "./desktop.ts";
import { DEVTOOLS_PREFS } from "./devtools-client.ts";
import { createDemoProfileOptions, DEMO_INSTRUCTIONS, generateDemoMessages } from "./mailbox.ts";
import { createMboxProfileOptions } from "./mbox-profile.ts";
import { RANKED_AUTOCOMPLETE_PREFS, seedRankedAutocomplete } from "./ranked-autocomplete.ts";
import { runInWatchMode } from "./watch.ts";

await runCommand(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { watch: { type: "boolean" } } });
  const [mboxPath, ...extraArguments] = positionals;
  if (extraArguments.length > 0)
    throw new UsageError("Usage: npm start [-- <mbox>]. Put a path with spaces in quotes.");
  const program = findThunderbird();
  checkThunderbirdVersion(program);
  // npm runs scripts in the project root, and passes the user's working directory in INIT_CWD.
  const options = mboxPath
    ? await createMboxProfileOptions(path.resolve(process.env.INIT_CWD ?? "", mboxPath))
    : createDemoProfileOptions();
  options.prefs = { ...options.prefs, ...RANKED_AUTOCOMPLETE_PREFS };
  if (values.watch) options.prefs = { ...options.prefs, ...DEVTOOLS_PREFS };
  else execFileSync(process.execPath, ["build.mjs"], { stdio: "inherit" });

  const smtp = await startSmtp(({ recipients }) => console.log(`Discarded a mail to ${recipients.join(", ")}.`));
  let profile: string | undefined;
  try {
    profile = createProfile(options, smtp.port, getProfilesDirectory(program));
    seedRankedAutocomplete(profile);
    if (!values.watch) copyAddonToProfile(profile);
    if (!mboxPath) await writeCollectedAddresses(profile, generateDemoMessages().sent);
    setStartupFolder(profile, mboxPath ? "Sent" : "Inbox");
    console.log(`\nThunderbird opens on a throwaway profile, which is deleted when you quit: ${profile}`);
    console.log(`Mail that you send there never leaves this computer.\n\n${mboxPath ? "" : DEMO_INSTRUCTIONS}`);
    await (values.watch ? runInWatchMode : runThunderbird)(program, profile);
  } finally {
    await smtp.close();
    if (profile) removeProfile(profile);
  }
});
