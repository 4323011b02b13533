import "../../support/file-reader.ts";
import fs from "node:fs";
import path from "node:path";
import { getLocalFolderUri } from "../../../src/harness/profile.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { decodeSegmentRow } from "../../../src/store/segment-row.ts";
import { fromJson, getSegmentContents, toJson } from "../../support/mailboxes.ts";

/** Runs `body` as an async function in the background page, where `waitForRequest` awaits an IndexedDB request. */
export function withIndexedDb(thunderbird, body) {
  return thunderbird.addon.runInBackground(`
    const waitForRequest = (request) => new Promise((resolve, reject) => {
      request.onsuccess = request.oncomplete = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    ${body}`);
}

/** Returns the messages of the saved index, by key. */
export async function readStoredMail(thunderbird) {
  const json = await withIndexedDb(
    thunderbird,
    `// Opening a database that does not exist yet would create it.
    if (!(await indexedDB.databases()).some(({ name }) => name === "addressee")) return "[]";
    const database = await waitForRequest(indexedDB.open("addressee"));
    const rows = await waitForRequest(database.transaction("segments").objectStore("segments").getAll());
    for (const row of rows) row.columns = new Uint8Array(await row.columns.arrayBuffer());
    database.close();
    return (${toJson})(rows);`,
  );
  const rows = fromJson(json).map((row) => ({ ...row, columns: new Blob([row.columns]) }));
  return getSegmentContents(await Promise.all(rows.map(decodeSegmentRow)));
}

export const findStoredMail = async (thunderbird, address) =>
  Object.values(await readStoredMail(thunderbird)).filter(({ people }) => people.join().includes(address));

/** Sends a marker mail, and waits until it is in the saved index. All earlier sends have been processed by then. */
export async function flushSentMail(thunderbird, composeOptions) {
  const address = `m${thunderbird.smtp.delivered.length}@marker.example`;
  const window = await thunderbird.compose(composeOptions);
  await window.write({ to: [address], subject: "Marker" });
  await window.send();
  await waitUntil(async () => (await findStoredMail(thunderbird, address)).length > 0, "the marker mail to be indexed");
}

export const readLocalStorage = (thunderbird) =>
  thunderbird.addon.runInBackground("return messenger.storage.local.get()");

/**
 * Runs `body` as privileged code with the variables `folder` and `headers`, the messages with the Message-IDs `ids`.
 */
export function runInFolder(thunderbird, folder, ids, body) {
  return thunderbird.run(
    `const getFolder = (uri) => window.MailServices.folderLookup.getFolderForURL(uri);
    const folder = getFolder(args[0]);
    const headers = args[1].map((id) => folder.msgDatabase.getMsgHdrForMessageID(id));
    ${body}`,
    folder.includes("://") ? folder : getLocalFolderUri(folder),
    ids,
  );
}

/** Records message reads and folder listings, also across add-on restarts. Returns a getter for the recorded calls. */
export async function recordReadCalls(thunderbird) {
  await thunderbird.run(`
    const { MsgHdrProcessor, MessageQuery } = ChromeUtils.importESModule("resource:///modules/ExtensionMessages.sys.mjs");
    const calls = (window.readingCalls = { bodies: [], listed: [] });
    const { getOriginalMessage } = MsgHdrProcessor.prototype;
    MsgHdrProcessor.prototype.getOriginalMessage = async function () {
      const raw = await getOriginalMessage.call(this);
      calls.bodies.push(/^Message-ID: <(.*)>/im.exec(raw)?.[1]);
      return raw;
    };
    const { startSearch } = MessageQuery.prototype;
    MessageQuery.prototype.startSearch = function () {
      calls.listed.push(this.queryInfo.folderId);
      return startSearch.call(this);
    };`);
  return () => thunderbird.run("return window.readingCalls");
}

export function setEnabled(thunderbird, enabled) {
  return thunderbird.run(
    `const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
    await (await AddonManager.getAddonByID(args[0]))[args[1] ? "enable" : "disable"]();`,
    thunderbird.addon.id,
    enabled,
  );
}

/** Returns the bytes of each file in the add-on's storage, by path relative to `profile`. */
export function readStorageFiles({ profile }) {
  const names = fs.readdirSync(path.join(profile, "storage"), { recursive: true }).map((name) => `storage/${name}`);
  const addonFiles = names.filter(
    (name) => name.includes("moz-extension") && fs.statSync(path.join(profile, name)).isFile(),
  );
  return Object.fromEntries(addonFiles.map((name) => [name, fs.readFileSync(path.join(profile, name))]));
}

/** Blocks all message reads. Returns a function that unblocks them. */
export async function blockMessageReads(thunderbird) {
  await thunderbird.run(`
    const { MsgHdrProcessor: { prototype } } = ChromeUtils.importESModule("resource:///modules/ExtensionMessages.sys.mjs");
    const { getOriginalMessage } = prototype;
    window.heldReading = Promise.withResolvers();
    prototype.getOriginalMessage = async function () {
      await window.heldReading.promise;
      return getOriginalMessage.call(this);
    };`);
  return () => thunderbird.run("window.heldReading.resolve()");
}
