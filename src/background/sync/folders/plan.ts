import { Organisations } from "../../../engine/contacts/organisations.ts";
import { createOwnAddressTest } from "../../../engine/contacts/own-addresses.ts";
import { normalizeAddress } from "../../../mail/address.ts";
import type { Rules } from "../../../store/format.ts";
import { readPreferences } from "../../../store/preferences.ts";
import { getAnalysisVersion } from "../../../store/stamp.ts";
import { computeFingerprint } from "./fingerprint.ts";

/** In scan order. Trash is not indexed, but sent mail stays in the index until it is deleted from there. */
export const ROLES = ["sent", "archive", "received", "trash"] as const;
export type Role = (typeof ROLES)[number];

export interface Folder {
  id: string;
  accountId: string;
  account: string;
  path: string;
  role: Role;
  /** Reading a message may download it: no API reports whether Thunderbird has an offline copy of its body. */
  remote: boolean;
  used: boolean;
  rules: Rules;
  /** Ids of the Drafts folders whose messages this folder may also list, as Gmail's All Mail does. */
  mirroredDrafts: string[];
}

/** The mail folders and their indexing rules. */
export interface Plan {
  folders: Folder[];
  own: string[];
  organisations: Organisations;
  isOwn(address: string): boolean;
  learnFromReceived: boolean;
}

const LOCAL_ACCOUNT_TYPES = ["local", "none", "pop3"];
const NON_MAIL_ACCOUNT_TYPES = ["nntp", "rss"];
const EXCLUDED_SPECIAL_USES = ["junk", "drafts", "templates", "outbox"];

export function isRemote(accountType: string): boolean {
  return !LOCAL_ACCOUNT_TYPES.includes(accountType);
}

export function isInSubtree(folderId: string, ancestorId: string): boolean {
  return folderId === ancestorId || folderId.startsWith(`${ancestorId}/`);
}

/**
 * A folder inherits the role of its parent. One that is both Inbox and Sent contains received mail, so it counts as
 * Inbox.
 */
function getFolderRole(folder: messenger.folders.MailFolder, parent: Role): Role | undefined {
  const uses: string[] = folder.specialUse ?? [];
  if (parent === "trash" || uses.includes("trash")) return "trash";
  if (uses.includes("inbox")) return "received";
  if (uses.includes("sent")) return "sent";
  if (uses.includes("archives")) return "archive";
  return uses.some((use) => EXCLUDED_SPECIAL_USES.includes(use)) ? undefined : parent;
}

function* walkFolders(
  parent: messenger.folders.MailFolder,
  parentRole: Role,
): Iterable<Pick<Folder, "id" | "path" | "role">> {
  for (const folder of parent.subFolders ?? []) {
    const role = getFolderRole(folder, parentRole);
    if (!role) continue;
    if (!folder.isVirtual) yield { id: folder.id!, path: folder.path, role };
    yield* walkFolders(folder, role);
  }
}

function findDraftFolderIds({ id, specialUse, subFolders }: messenger.folders.MailFolder): string[] {
  return specialUse?.includes("drafts") ? [id!] : (subFolders ?? []).flatMap(findDraftFolderIds);
}

function createRules(role: Role, own: string[], learnFromReceived: boolean): Rules {
  if (role === "trash") return { learn: "nothing", own: 0, analysis: 0 };
  const analysis = getAnalysisVersion();
  if (role === "sent") return { learn: "sent", own: 0, analysis };
  return { learn: learnFromReceived ? "all" : "own", own: computeFingerprint(own.join()), analysis };
}

export async function readPlan(): Promise<Plan> {
  const [accounts, { unusedFolders, learnFromReceived, ownDomains }] = await Promise.all([
    messenger.accounts.list(true),
    readPreferences(),
  ]);
  const addresses = accounts.flatMap(({ identities }) => identities.map(({ email }) => normalizeAddress(email ?? "")));
  const own = [...new Set(addresses)].filter(Boolean).sort();
  const folders = accounts
    .filter(({ type }) => !NON_MAIL_ACCOUNT_TYPES.includes(type))
    .flatMap(({ id: accountId, name: account, type, rootFolder }) =>
      [...walkFolders(rootFolder!, "received")].map((folder) => ({
        ...folder,
        accountId,
        account,
        remote: isRemote(type),
        used: !unusedFolders.includes(folder.id),
        rules: createRules(folder.role, own, learnFromReceived),
        mirroredDrafts: folder.role === "archive" && isRemote(type) ? findDraftFolderIds(rootFolder!) : [],
      })),
    );
  const organisations = new Organisations([...own, ...ownDomains]);
  return { folders, own, organisations, isOwn: createOwnAddressTest(own), learnFromReceived };
}
