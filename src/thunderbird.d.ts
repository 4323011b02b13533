// What Thunderbird 140 has under Manifest V3 and @types/thunderbird-webext-browser (127, Manifest V2) lacks.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "webextension-polyfill" {
  export default messenger;
}

declare namespace messenger {
  namespace scripting {
    interface InjectionTarget {
      tabId: number;
    }
    interface CSSInjection {
      target: InjectionTarget;
      css?: string;
      files?: string[];
      origin?: "USER" | "AUTHOR";
    }
    function executeScript<Args extends unknown[]>(injection: {
      target: InjectionTarget;
      files?: string[];
      func?: (...args: Args) => unknown;
      args?: Args;
      injectImmediately?: boolean;
    }): Promise<{ frameId: number; result?: unknown; error?: unknown }[]>;
    function insertCSS(injection: CSSInjection): Promise<void>;
    function removeCSS(injection: CSSInjection): Promise<void>;

    namespace compose {
      interface ComposeScriptDetails {
        id: string;
        js?: string[];
        css?: string[];
        runAt?: extensionTypes.RunAt;
      }
      function getRegisteredScripts(filter?: { ids?: string[] }): Promise<ComposeScriptDetails[]>;
      function registerScripts(scripts: ComposeScriptDetails[]): Promise<void>;
      function unregisterScripts(filter?: { ids?: string[] }): Promise<void>;
    }
  }

  namespace addressBooks {
    namespace contacts {
      interface ContactNode extends Omit<messenger.contacts.ContactNode, "properties"> {
        vCard: string;
      }
      function list(parentId: string): Promise<ContactNode[]>;
      function get(id: string): Promise<ContactNode>;
      function query(queryInfo: { parentId: string; searchString: string }): Promise<ContactNode[]>;
      const onCreated: WebExtEvent<(node: ContactNode) => void>;
      /** Missing in 140. */
      const onManyCreated: WebExtEvent<(nodes: ContactNode[]) => void> | undefined;
      const onUpdated: WebExtEvent<(node: ContactNode) => void>;
      const onDeleted: WebExtEvent<(parentId: string, id: string) => void>;
    }
    namespace mailingLists {
      function list(parentId: string): Promise<messenger.mailingLists.MailingListNode[]>;
      function get(id: string): Promise<messenger.mailingLists.MailingListNode>;
      function listMembers(id: string): Promise<contacts.ContactNode[]>;
      const onCreated: WebExtEvent<() => void>;
      const onUpdated: WebExtEvent<() => void>;
      const onDeleted: WebExtEvent<() => void>;
      const onMemberAdded: WebExtEvent<() => void>;
      const onMemberRemoved: WebExtEvent<() => void>;
    }
  }

  namespace alarms {
    interface Alarm {
      name: string;
      scheduledTime: number;
      periodInMinutes?: number;
    }
    function create(name: string, time: { when?: number; periodInMinutes?: number }): Promise<void>;
    function get(name: string): Promise<Alarm | undefined>;
    function clear(name: string): Promise<boolean>;
    const onAlarm: WebExtEvent<(alarm: Alarm) => void>;
  }

  namespace commands {
    function openShortcutSettings(): Promise<void>;
  }

  namespace compose {
    interface ComposeDetails {
      selectedEncryptionTechnology?: {
        name: "OpenPGP" | "S/MIME";
        encryptBody: boolean;
        encryptSubject?: boolean;
        signMessage: boolean;
      };
    }
  }

  namespace folders {
    interface MailFolder {
      isTag?: boolean;
    }
    interface _QueryQueryInfo {
      isTag?: boolean;
    }
  }

  namespace mailTabs {
    interface MailTabProperties {
      displayedFolderId?: folders.MailFolderId;
    }
  }
}
