// Shared by the servers that the tests run on loopback.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";

export function findServerProgram(name, debianPackage) {
  const directories = [...process.env.PATH.split(path.delimiter), "/usr/sbin"];
  const executablePath = directories.map((directory) => path.join(directory, name)).find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error(`${name} was not found. On Debian, install ${debianPackage}.`);
  return executablePath;
}

export async function findFreePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
