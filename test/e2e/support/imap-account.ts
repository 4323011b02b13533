import { launchThunderbird } from "../../../src/harness/launch.ts";
import { ME } from "../../../src/harness/profile.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { PASSWORD, USER } from "./dovecot.ts";
import { runInFolder } from "./indexing.ts";

export const ROOT = `imap://${USER}@127.0.0.1`;

/** Starts Thunderbird without the add-on, with an account on `server` that stores no bodies offline. */
export async function launchWithImapAccount(server) {
  const imap = { type: "imap", hostname: "127.0.0.1", port: server.port, userName: USER, name: "Work" };
  const noAutoSync = { login_at_startup: false, check_new_mail: false, offline_download: false, use_idle: false };
  const folderPrefs = { fcc_folder: `${ROOT}/Sent`, archive_folder: `${ROOT}/All Mail` };
  const thunderbird = await launchThunderbird({
    install: false,
    accounts: [{ server: { ...imap, ...noAutoSync }, identities: [{ ...ME, prefs: folderPrefs }] }],
    prefs: { "mail.biff.show_alert": false, "mail.server.default.autosync_offline_stores": false },
  });
  await thunderbird.run(
    `const login = Cc["@mozilla.org/login-manager/loginInfo;1"].createInstance(Ci.nsILoginInfo);
      login.init("imap://127.0.0.1", null, "imap://127.0.0.1", args[0], args[1], "", "");
      await Services.logins.addLoginAsync(login);
      const { incomingServer } = window.MailServices.accounts.getAccount("account3");
      incomingServer.password = args[1];
      incomingServer.performExpand(null);`,
    USER,
    PASSWORD,
  );
  await waitUntil(
    () => runInFolder(thunderbird, `${ROOT}/Sent`, [], "return Boolean(folder)"),
    "the folders to be found",
  );
  return thunderbird;
}

export function updateImapFolder(thunderbird, name) {
  // The listener may never be called if a check is already running.
  const updateScript = `return new Promise((done) => {
    window.setTimeout(done, 5000, false);
    folder.QueryInterface(Ci.nsIMsgImapMailFolder)
      .updateFolderWithListener(null, { OnStartRunningUrl() {}, OnStopRunningUrl: () => done(true) });
  })`;
  return waitUntil(() => runInFolder(thunderbird, `${ROOT}/${name}`, [], updateScript), `${name} to be checked`);
}
