// An LDAP directory of invented people, served by OpenLDAP on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { findFreePort, findServerProgram } from "./servers.ts";

const SUFFIX = "o=directory";

const ADD_BOOK = `
  const id = window.MailServices.ab.newAddressBook("Staff", args[0], Ci.nsIAbManager.LDAP_DIRECTORY_TYPE);
  window.MailServices.ab.getDirectoryFromId(id).QueryInterface(Ci.nsIAbLDAPDirectory).lDAPURL =
    Services.io.newURI(args[0]).QueryInterface(Ci.nsILDAPURL);
  Services.prefs.setCharPref("ldap_2.autoComplete.directoryServer", id);
  Services.prefs.setBoolPref("ldap_2.autoComplete.useDirectory", true);`;

const REMOVE_BOOK = `
  Services.prefs.setBoolPref("ldap_2.autoComplete.useDirectory", false);
  for (const { dirType, URI } of window.MailServices.ab.directories) {
    if (dirType === Ci.nsIAbManager.LDAP_DIRECTORY_TYPE) window.MailServices.ab.deleteAddressBook(URI);
  }`;

function toLdif(people) {
  const entries = people.map(({ name, address }) => {
    const [givenName, surname] = name.split(" ");
    const attributes = `cn: ${name}\ngivenName: ${givenName}\nsn: ${surname}\nmail: ${address}`;
    return `dn: cn=${name},${SUFFIX}\nobjectClass: inetOrgPerson\n${attributes}\n`;
  });
  return [`dn: ${SUFFIX}\nobjectClass: organization\no: directory\n`, ...entries].join("\n");
}

function isListening(port) {
  const socket = net.connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

export async function startDirectory(people) {
  const port = await findFreePort();
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-ldap-"));
  const configFile = path.join(directory, "slapd.conf");
  const schemas = ["core", "cosine", "inetorgperson"].map((name) => `include /etc/ldap/schema/${name}.schema`);
  const database = ["moduleload back_mdb", "database mdb", `suffix "${SUFFIX}"`, `directory ${directory}`];
  fs.writeFileSync(configFile, `${[...schemas, "modulepath /usr/lib/ldap", ...database].join("\n")}\n`);
  execFileSync(findServerProgram("slapadd", "slapd"), ["-f", configFile], { input: toLdif(people) });
  // With a debug level, slapd stays in the foreground.
  const args = ["-f", configFile, "-h", `ldap://127.0.0.1:${port}`, "-d", "0"];
  const server = spawn(findServerProgram("slapd", "slapd"), args, { stdio: "ignore" });
  await waitUntil(() => isListening(port), "slapd to listen");
  return {
    /** Enables this directory for Thunderbird's autocomplete. */
    connect: (tb) => tb.run(ADD_BOOK, `ldap://127.0.0.1:${port}/${SUFFIX}??sub?(objectclass=*)`),
    disconnect: (tb) => tb.run(REMOVE_BOOK),
    async close() {
      server.kill("SIGKILL");
      await once(server, "exit");
      fs.rmSync(directory, { recursive: true, force: true });
    },
  };
}
