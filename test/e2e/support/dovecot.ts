import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { buildRawMessage } from "../../../src/harness/mbox.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { findFreePort, findServerProgram } from "./servers.ts";

export const USER = "robin";
export const PASSWORD = "not-a-secret";

/** Dovecot refuses to serve mail as root. */
function buildConfiguration(directory, port) {
  const { uid, gid, username } = os.userInfo();
  const group = fs.readFileSync("/etc/group", "utf8").match(new RegExp(`^([^:]+):[^:]*:${gid}:`, "m"))?.[1];
  const asUser = `default_internal_user = ${username}\ndefault_login_user = ${username}\ndefault_internal_group = ${group}`;
  return `${uid === 0 ? "" : asUser}
    base_dir = ${directory}/run
    state_dir = ${directory}/state
    log_path = ${directory}/log
    protocols = imap
    listen = 127.0.0.1
    ssl = no
    disable_plaintext_auth = no
    first_valid_uid = 1
    mail_location = maildir:${directory}/home/mail:LAYOUT=fs
    mail_fsync = never
    mail_max_userip_connections = 50
    passdb {
      driver = static
      args = password=${PASSWORD}
    }
    userdb {
      driver = static
      args = uid=${uid || 65534} gid=${uid ? gid : 65534} home=${directory}/home
    }
    service anvil {
      chroot =
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${port}
      }
    }
    namespace inbox {
      inbox = yes
      separator = /
      mailbox Sent {
        auto = subscribe
        special_use = \\Sent
      }
    }\n`;
}

/** A real IMAP server on loopback, with a minimal IMAP client. */
export class Dovecot {
  static async start() {
    const server = new Dovecot();
    server.port = await findFreePort();
    server.directory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-imap-"));
    fs.chmodSync(server.directory, 0o755);
    fs.mkdirSync(path.join(server.directory, "home"));
    fs.chmodSync(path.join(server.directory, "home"), 0o777);
    fs.writeFileSync(path.join(server.directory, "dovecot.conf"), buildConfiguration(server.directory, server.port));
    await server.start();
    return server;
  }

  async start() {
    fs.rmSync(path.join(this.directory, "run"), { recursive: true, force: true });
    const args = ["-F", "-c", path.join(this.directory, "dovecot.conf")];
    // A separate process group, so that killing it also ends its connection processes.
    this.process = spawn(findServerProgram("dovecot", "dovecot-imapd"), args, {
      detached: true,
      stdio: ["ignore", "ignore", "inherit"],
    });
    const isResponding = () => this.send("NOOP").then(Boolean, () => false);
    await waitUntil(isResponding, "dovecot to answer");
  }

  async kill() {
    const child = this.process;
    this.process = undefined;
    if (!child) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  }

  async close() {
    await this.kill();
    fs.rmSync(this.directory, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Logs in and sends `commands`. Throws unless each response is OK. */
  async send(...commands) {
    const socket = net.connect(this.port, "127.0.0.1");
    await once(socket, "connect");
    const lines = readline.createInterface({ input: socket })[Symbol.asyncIterator]();
    try {
      for (const command of [`LOGIN ${USER} ${PASSWORD}`, ...commands]) {
        socket.write(`a ${command}\r\n`);
        let line;
        do line = (await lines.next()).value ?? "a closed";
        while (!line.startsWith("a "));
        if (!line.startsWith("a OK")) throw new Error(`${command.slice(0, 40)}: ${line}`);
      }
      return true;
    } finally {
      socket.destroy();
    }
  }

  append(mailbox, messages) {
    const raws = messages.map((message) => buildRawMessage(message).replaceAll("\n", "\r\n"));
    return this.send(`APPEND "${mailbox}" ${raws.map((raw) => `{${Buffer.byteLength(raw)}+}\r\n${raw}`).join(" ")}`);
  }

  create(mailbox) {
    return this.send(`CREATE "${mailbox}"`, `SUBSCRIBE "${mailbox}"`);
  }

  /** `sequenceSet` is 1-based, in storage order. */
  expunge(mailbox, sequenceSet) {
    return this.send(`SELECT "${mailbox}"`, `STORE ${sequenceSet} +FLAGS (\\Deleted)`, "EXPUNGE");
  }
}
