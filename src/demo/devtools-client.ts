// A minimal client for Thunderbird's remote debugging protocol, which can replace an add-on without a restart.
// https://firefox-source-docs.mozilla.org/devtools/backend/protocol.html
import { once } from "node:events";
import net from "node:net";
import type { Prefs } from "../harness/prefs.ts";

const HOST = "127.0.0.1";

/** `--start-debugger-server` needs these. The server listens on the loopback interface only. */
export const DEVTOOLS_PREFS: Prefs = {
  "devtools.chrome.enabled": true,
  "devtools.debugger.remote-enabled": true,
  "devtools.debugger.force-local": true,
  "devtools.debugger.prompt-connection": false,
};

interface Packet {
  from: string;
  /** Set on events, and absent from replies. */
  type?: string;
  error?: string;
  message?: string;
  addonsActor?: string;
}

export async function findFreePort(): Promise<number> {
  const server = net.createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Each packet is `<byte length>:<JSON>`. */
async function* readPackets(socket: net.Socket): AsyncGenerator<Packet> {
  let buffer = Buffer.alloc(0);
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    for (let start = buffer.indexOf(":") + 1; start > 0; start = buffer.indexOf(":") + 1) {
      const end = start + Number(buffer.toString("ascii", 0, start - 1));
      if (buffer.length < end) break;
      yield JSON.parse(buffer.toString("utf8", start, end));
      buffer = buffer.subarray(end);
    }
  }
}

/** Installs `xpiPath` through the debugger server on `port`. It replaces an add-on with the same id, and keeps its data. */
export async function installTemporaryAddon(port: number, xpiPath: string): Promise<void> {
  const socket = net.connect(port, HOST);
  const packets = readPackets(socket);

  async function readReply(actor: string): Promise<Packet> {
    for (;;) {
      const { done, value: packet } = await packets.next();
      if (done) throw new Error(`The debugger server on port ${port} closed the connection.`);
      if (packet.error) throw new Error(packet.message ?? packet.error);
      if (packet.from === actor && !packet.type) return packet;
    }
  }

  function sendRequest(actor: string, request: object): Promise<Packet> {
    const json = JSON.stringify({ to: actor, ...request });
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    return readReply(actor);
  }

  try {
    // The server sends a greeting before it accepts requests.
    await readReply("root");
    const { addonsActor } = await sendRequest("root", { type: "getRoot" });
    await sendRequest(addonsActor!, { type: "installTemporaryAddon", addonPath: xpiPath });
  } finally {
    socket.destroy();
  }
}
