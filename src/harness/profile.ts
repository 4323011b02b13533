import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { NO_PROMPT_PREFS, OFFLINE_PREFS, type Prefs, prefixPrefs } from "./prefs.ts";

export interface Identity {
  address: string;
  name?: string;
  /** Preferences under `mail.identity.<id>`, such as `{ fcc: false }` or `{ htmlSigText: "Robin" }`. */
  prefs?: Prefs;
}

export interface Account {
  /** Preferences under `mail.server.<key>`: `type`, `hostname`, `port`, `userName`… */
  server: Prefs;
  identities: Identity[];
}

export interface ProfileOptions {
  /** Identities of the default account, `account2`. They are numbered from `id1`, and store mail in Local Folders. */
  identities?: Identity[];
  /** Additional accounts, numbered from `account3`. */
  accounts?: Account[];
  /** The contents of Local Folders (`account1`) by path, such as `Sent` or `Archives/2024`: an mbox, or one to copy. */
  folders?: Record<string, string | Uint8Array | { file: string }>;
  prefs?: Prefs;
}

export const ME = { address: "robin@example.org", name: "Robin Vale" };

const LOCAL_FOLDERS: Account = {
  server: {
    type: "none",
    hostname: "Local Folders",
    name: "Local Folders",
    userName: "nobody",
    "directory-rel": "[ProfD]Mail/Local Folders",
  },
  identities: [],
};

export const getLocalFolderUri = (folder: string): string => `mailbox://nobody@Local%20Folders/${encodeURI(folder)}`;

/** An identity needs an incoming server. This one is never polled, and shares the Inbox of Local Folders. */
function createDefaultAccount(identities: Identity[], port: number): Account {
  const server = { type: "pop3", hostname: "127.0.0.1", port, userName: "me", deferred_to_account: "account1" };
  return { server: { ...server, name: "Throwaway", login_at_startup: false, check_new_mail: false }, identities };
}

function buildIdentityPrefs({ address, name = "", prefs }: Identity): Prefs {
  return {
    useremail: address,
    fullName: name,
    valid: true,
    smtpServer: "smtp1",
    fcc_folder: getLocalFolderUri("Sent"),
    draft_folder: getLocalFolderUri("Drafts"),
    stationery_folder: getLocalFolderUri("Templates"),
    archive_folder: getLocalFolderUri("Archives"),
    ...prefs,
  };
}

function buildAccountPrefs(accounts: Account[]): Prefs {
  const prefs: Prefs = {
    "mail.accountmanager.accounts": accounts.map((_, i) => `account${i + 1}`).join(),
    "mail.accountmanager.defaultaccount": "account2",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.account.lastKey": accounts.length,
  };
  const allIdentities = accounts.flatMap((account) => account.identities);
  const getIdentityId = (identity: Identity) => `id${allIdentities.indexOf(identity) + 1}`;
  for (const identity of allIdentities)
    Object.assign(prefs, prefixPrefs(`mail.identity.${getIdentityId(identity)}`, buildIdentityPrefs(identity)));
  for (const [i, { server, identities }] of accounts.entries()) {
    const account = { server: `server${i + 1}`, identities: identities.map(getIdentityId).join() };
    Object.assign(
      prefs,
      prefixPrefs(`mail.account.account${i + 1}`, account),
      prefixPrefs(`mail.server.server${i + 1}`, server),
    );
  }
  return prefs;
}

function buildSmtpPrefs(port: number): Prefs {
  return {
    "mail.smtpservers": "smtp1",
    // If Thunderbird reuses a connection just as it closes it for being idle, that send and all later ones hang.
    "mail.smtpserver.default.max_messages_per_connection": 1,
    "mail.smtp.defaultserver": "smtp1",
    ...prefixPrefs("mail.smtpserver.smtp1", { hostname: "127.0.0.1", port, authMethod: 1 }),
  };
}

function writeFolders(profile: string, folders: ProfileOptions["folders"]): void {
  const allFolders: typeof folders = { Inbox: "", Sent: "", Drafts: "", Trash: "", ...folders };
  for (const [name, contents] of Object.entries(allFolders)) {
    const file = path.join(profile, "Mail", "Local Folders", name.replaceAll("/", ".sbd/"));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof contents === "object" && "file" in contents) {
      fs.copyFileSync(contents.file, file);
      fs.chmodSync(file, 0o600);
    } else fs.writeFileSync(file, contents);
  }
}

/** Creates a temporary profile whose only outgoing server is loopback `smtpPort`. Returns its directory. */
export function createProfile(options: ProfileOptions, smtpPort: number, parentDirectory = os.tmpdir()): string {
  const { identities = [ME], accounts = [] } = options;
  const profile = fs.mkdtempSync(path.join(parentDirectory, "addressee-profile-"));
  writeFolders(profile, options.folders);
  const prefs = {
    ...OFFLINE_PREFS,
    ...NO_PROMPT_PREFS,
    ...buildAccountPrefs([LOCAL_FOLDERS, createDefaultAccount(identities, smtpPort), ...accounts]),
    ...buildSmtpPrefs(smtpPort),
    ...options.prefs,
  };
  // prefs.js, not user.js, so that preferences changed in Thunderbird persist across restarts.
  const lines = Object.entries(prefs).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  fs.writeFileSync(path.join(profile, "prefs.js"), lines.join(""));
  return profile;
}

export function removeProfile(profile: string): void {
  fs.rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
}

/** The environment for a Thunderbird that reports no crashes and honours `services.settings.server`. */
export function getLaunchEnvironment(): Record<string, string> {
  return { ...process.env, MOZ_CRASHREPORTER_DISABLE: "1", MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
}
