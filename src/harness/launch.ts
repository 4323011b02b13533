import { Addon } from "./addon.ts";
import { Application } from "./application.ts";
import { type ComposeOptions, ComposeWindow } from "./compose-window.ts";
import { createProfile, type ProfileOptions, removeProfile } from "./profile.ts";
import { Session } from "./session.ts";
import { startSmtp } from "./smtp.ts";

export interface LaunchOptions extends ProfileOptions {
  /** False to start without the add-on; `addon.install()` adds it later. */
  install?: boolean;
  /** Names of local folders to leave with no summary, as if Thunderbird had never opened them. */
  unopened?: string[];
}

// Thunderbird lists an mbox as empty until it has built the folder's summary. 0x80550005 is "summary out of date".
const BUILD_SUMMARIES = `
  const folders = window.MailServices.accounts.localFoldersServer.rootFolder.descendants;
  await Promise.all(folders.filter((folder) => !args[0].includes(folder.name)).map((folder) => new Promise((resolve) => {
    try {
      folder.QueryInterface(Ci.nsIMsgLocalMailFolder)
        .getDatabaseWithReparse({ OnStartRunningUrl() {}, OnStopRunningUrl: resolve }, null);
      resolve();
    } catch (error) {
      if (![Cr.NS_ERROR_NOT_INITIALIZED, 0x80550005].includes(error.result)) resolve();
    }
  })));`;

/** The application, with the add-on and compose windows. */
export class Thunderbird extends Application {
  readonly addon = new Addon(this);

  compose(options: ComposeOptions = {}): Promise<ComposeWindow> {
    return ComposeWindow.open(this, options);
  }
}

export async function launchThunderbird({
  install = true,
  unopened = [],
  ...options
}: LaunchOptions = {}): Promise<Thunderbird> {
  const smtp = await startSmtp();
  const prefs = { "devtools.console.stdout.content": true, ...options.prefs };
  const profile = createProfile({ ...options, prefs }, smtp.port);
  let thunderbird: Thunderbird | undefined;
  try {
    thunderbird = new Thunderbird(await Session.start(profile, []), profile, smtp);
    await thunderbird.run(BUILD_SUMMARIES, unopened);
    if (install) await thunderbird.addon.install();
    return thunderbird;
  } catch (error) {
    await thunderbird?.kill();
    await smtp.close();
    removeProfile(profile);
    throw error;
  }
}
