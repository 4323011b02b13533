import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { SMTPServer } from "smtp-server";

export interface Delivery {
  /** The message as the server received it. */
  raw: string;
  /** The envelope's sender. */
  sender: string;
  /** The envelope's recipients, including Bcc. */
  recipients: string[];
}

export interface Smtp {
  port: number;
  delivered: Delivery[];
  /** While true, the server answers each message with a permanent error. */
  refusing: boolean;
  refused: Delivery[];
  /** Delay before the SMTP greeting, and again before a message is accepted. */
  delayMs: number;
  close(): Promise<void>;
}

/** Starts an SMTP server on loopback that records messages and relays none. */
export async function startSmtp(onDelivery?: (delivery: Delivery) => void): Promise<Smtp> {
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 200,
    onConnect: (_, greet) => void setTimeout(greet, smtp.delayMs),
    async onData(stream, { envelope: { mailFrom, rcptTo } }, done) {
      const raw = String(await buffer(stream));
      const delivery = { raw, sender: mailFrom ? mailFrom.address : "", recipients: rcptTo.map((to) => to.address) };
      await sleep(smtp.delayMs);
      (smtp.refusing ? smtp.refused : smtp.delivered).push(delivery);
      if (smtp.refusing) return done(Object.assign(new Error("Message refused"), { responseCode: 554 }));
      onDelivery?.(delivery);
      done();
    },
  });
  // A Thunderbird that is killed resets its connection.
  server.on("error", () => {});
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const smtp: Smtp = {
    port: (server.server.address() as AddressInfo).port,
    delivered: [],
    refusing: false,
    refused: [],
    delayMs: 0,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  return smtp;
}
