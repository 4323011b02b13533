import { t } from "../../i18n.ts";
import type { FolderStatus, IndexStatus } from "../../messages/index-status.ts";
import { readPreferences, setListEntry } from "../../store/preferences.ts";
import { createElement } from "../../ui/element.ts";
import { createListRenderer, getById, labelButton, type Row, setText } from "../dom.ts";
import { runUserAction } from "../feedback.ts";
import { formatCount, joinParts } from "../format.ts";

/** `locked` is true for a folder of received mail while `learnFromReceived` is off. */
type Folder = FolderStatus & { locked: boolean };
type Account = [id: string, folders: Folder[]];

/** Above this folder count, accounts are initially collapsed. */
const MAX_EXPANDED_FOLDERS = 8;
const ROLE_LOCALE_KEYS = {
  sent: "optionsRoleSent",
  archive: "optionsRoleArchive",
  received: "optionsRoleReceived",
} as const;

function createFolderRow({ id, path }: Folder, statusElement: HTMLElement): Row<Folder> {
  const checkbox = createElement("input", { type: "checkbox", value: id });
  const hint = createElement("span", { class: "hint" });
  checkbox.onchange = () => {
    const unused = !checkbox.checked;
    void runUserAction(statusElement, () => setListEntry("unusedFolders", id, unused));
  };
  const label = createElement("label", {}, checkbox, createElement("bdi", {}, path.replace(/^\//, "")));
  return {
    node: createElement("li", { class: "folder" }, label, hint),
    update({ used, locked, role, messages }) {
      checkbox.checked = used && !locked;
      checkbox.disabled = locked;
      setText(
        hint,
        joinParts(t(ROLE_LOCALE_KEYS[role]), checkbox.checked && t("optionsFolderMessages", formatCount(messages))),
      );
    },
  };
}

/** Returns a function that renders each account with its folders and its re-index button. */
export function createFolderListRenderer(
  statusElement: HTMLElement,
  reindexAccount: (accountId: string) => void,
): (status: IndexStatus) => Promise<void> {
  let isExpanded = true;

  function createAccountRow([id, [firstFolder]]: Account): Row<Account> {
    const name = firstFolder!.account;
    const usageLabel = createElement("span", { class: "hint" });
    const list = createElement("ul", { class: "rows scrolls" });
    const button = createElement("button", { type: "button", value: id });
    button.onclick = () => reindexAccount(id);
    labelButton(button, t("optionsReindexAccount"), name);
    const renderFolders = createListRenderer(
      list,
      ({ id }: Folder) => id,
      (folder) => createFolderRow(folder, statusElement),
    );
    const summary = createElement("summary", {}, createElement("bdi", {}, name), " ", usageLabel);
    const actions = createElement("div", { class: "row" }, button);
    return {
      node: createElement("details", { class: "card account", open: isExpanded }, summary, list, actions),
      update([, folders]) {
        const count = folders.filter((folder) => folder.used && !folder.locked).length;
        setText(usageLabel, t("optionsFoldersUsed", formatCount(count), formatCount(folders.length)));
        renderFolders(folders);
      },
    };
  }
  const renderAccounts = createListRenderer(
    getById("accounts"),
    ([id, [firstFolder]]: Account) => `${id} ${firstFolder!.account}`,
    createAccountRow,
  );

  return async (status) => {
    const { learnFromReceived, unusedFolders } = await readPreferences();
    const folders = status.folders.map((folder) => ({
      ...folder,
      // `status` may predate the last change of `unusedFolders`.
      used: !unusedFolders.includes(folder.id),
      locked: folder.role === "received" && !learnFromReceived,
    }));
    isExpanded = folders.length <= MAX_EXPANDED_FOLDERS;
    getById("no-folders").hidden = folders.length > 0 || Boolean(status.progress) || status.erased;
    renderAccounts([...Map.groupBy(folders, (folder) => folder.accountId)]);
  };
}
