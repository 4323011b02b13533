import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { installTemporaryAddon } from "../../../src/demo/devtools-client.ts";
import { watchDirectory } from "../../../src/demo/file-watcher.ts";
import { createTempDirectory } from "../lab/cli-helpers.ts";

describe("watchDirectory", () => {
  it("reports saves by rename and files in new directories, until it is aborted", async () => {
    const root = createTempDirectory({});
    const controller = new AbortController();
    onTestFinished(() => controller.abort());
    const onChange = vi.fn();
    watchDirectory(root, onChange, controller.signal);
    const saveByRename = () => {
      fs.writeFileSync(path.join(root, "new/a.tmp"), "");
      fs.renameSync(path.join(root, "new/a.tmp"), path.join(root, "new/a.ts"));
    };

    for (const applyChange of [() => fs.mkdirSync(path.join(root, "new")), saveByRename, saveByRename]) {
      // On macOS a watcher starts asynchronously, and can report changes from just before its start.
      await sleep(300);
      onChange.mockClear();
      applyChange();
      await vi.waitFor(() => expect(onChange).toHaveBeenCalledOnce(), 10_000);
    }
    onChange.mockClear();
    controller.abort();
    saveByRename();
    await sleep(300);
    expect(onChange).not.toHaveBeenCalled();
  });
});

describe("installTemporaryAddon", () => {
  const encodePacket = (packet) => `${Buffer.byteLength(JSON.stringify(packet))}:${JSON.stringify(packet)}`;

  /** Starts a fake debugger server that calls `onInstall(socket, request)`. Returns its port. */
  async function startServer(onInstall) {
    const server = net.createServer((socket) => {
      socket.write(encodePacket({ from: "root" }));
      socket.on("data", async (data) => {
        const request = JSON.parse(String(data).replace(/^\d+:/, ""));
        if (request.type !== "getRoot") return onInstall(socket, request);
        // An event, then the reply, split across two chunks.
        const text =
          encodePacket({ from: "root", type: "événement" }) + encodePacket({ from: "root", addonsActor: "addons1" });
        socket.write(text.slice(0, -5));
        await sleep(10);
        socket.write(text.slice(-5));
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    return server.address().port;
  }

  it("sends the path to the add-ons actor", async () => {
    const onInstall = vi.fn((socket) => socket.write(encodePacket({ from: "addons1" })));
    await installTemporaryAddon(await startServer(onInstall), "/jörg/a.xpi");
    expect(onInstall.mock.calls[0][1]).toEqual({
      to: "addons1",
      type: "installTemporaryAddon",
      addonPath: "/jörg/a.xpi",
    });
  });

  it.each([
    [
      "replies with an error",
      (socket) => socket.write(encodePacket({ from: "addons1", error: "x", message: "Invalid" })),
      "Invalid",
    ],
    ["disconnects", (socket) => socket.end(), "closed the connection"],
  ])("rejects when the server %s", async (_, onInstall, expectedMessage) => {
    await expect(installTemporaryAddon(await startServer(onInstall), "a.xpi")).rejects.toThrow(expectedMessage);
  });
});
