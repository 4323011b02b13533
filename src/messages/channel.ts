// Typed calls between the background and the add-on's pages. An interface lists the calls of one direction, and a
// channel carries them as runtime messages.

type Calls<T> = Record<keyof T, (...values: never[]) => unknown>;
type Result<T extends Calls<T>, Name extends keyof T> = Awaited<ReturnType<T[Name]>>;

/** The receiving side of a channel. Any handler may return a promise. */
export type Handlers<T extends Calls<T>> = {
  [Name in keyof T]: (...values: Parameters<T[Name]>) => Result<T, Name> | Promise<Result<T, Name>>;
};

interface Message {
  channel: string;
  method: string;
  values: unknown[];
}

export class Channel<T extends Calls<T>> {
  constructor(private readonly name: string) {}

  /** Calls the background or, from the background, the add-on's open pages. Rejects if there is no listener. */
  call<Name extends keyof T & string>(method: Name, ...values: Parameters<T[Name]>): Promise<Result<T, Name>> {
    return messenger.runtime.sendMessage({ channel: this.name, method, values } satisfies Message);
  }

  /** Calls the add-on's script in a tab. Rejects when the tab has none. */
  callTab<Name extends keyof T & string>(
    tabId: number,
    method: Name,
    ...values: Parameters<T[Name]>
  ): Promise<Result<T, Name>> {
    return messenger.tabs.sendMessage(tabId, { channel: this.name, method, values } satisfies Message);
  }

  /** Dispatches incoming calls. `getHandlers` returns undefined for a sender that may not use this channel. */
  listen(getHandlers: (sender: messenger.runtime.MessageSender) => Handlers<T> | undefined): void {
    // The listener must not be async, or it would also respond to messages of other channels.
    messenger.runtime.onMessage.addListener((message: Message | undefined, sender) => {
      const handlers = message?.channel === this.name ? getHandlers(sender) : undefined;
      if (!message || !handlers || !Object.hasOwn(handlers, message.method)) return undefined;
      return (async () => Reflect.apply(handlers[message.method as keyof T], handlers, message.values))();
    });
  }
}

/** Rejection handler for a call to a page that may be still loading or already closed. */
export function ignoreMissingReceiver(): void {}
