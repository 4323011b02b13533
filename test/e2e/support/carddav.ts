// A read-only CardDAV server (RFC 6352) on loopback, with one address book and no sync tokens.
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

/** Creates the book as Thunderbird's dialog does. The first sync is a separate step, as on a slow server. */
const ADD_BOOK = `
  const { ab } = window.MailServices;
  const book = ab.getDirectoryFromId(ab.newAddressBook(args[0], null, Ci.nsIAbManager.CARDDAV_DIRECTORY_TYPE, null));
  book.setStringValue("carddav.url", args[0]);
  return book.UID;`;

const SYNC_BOOK = `
  const { CardDAVDirectory } = ChromeUtils.importESModule("resource:///modules/CardDAVDirectory.sys.mjs");
  await CardDAVDirectory.forFile(window.MailServices.ab.getDirectoryFromUID(args[0]).fileName)[args[1]]();`;

const getPath = ({ address }) => `/book/${encodeURIComponent(address)}.vcf`;

function formatResponse(contact) {
  const vCard = `BEGIN:VCARD\nVERSION:4.0\nUID:${contact.address}\nFN:${contact.name}\nEMAIL:${contact.address}\nEND:VCARD\n`;
  const properties = `<resourcetype/><getetag>"1"</getetag><card:address-data>${vCard}</card:address-data>`;
  return `<response><href>${getPath(contact)}</href><propstat><prop>${properties}</prop><status>HTTP/1.1 200 OK</status></propstat></response>`;
}

/** Serves `contacts`, which the caller may modify, and adds the empty book to `tb`. */
export async function addCardDavBook(tb, contacts) {
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    const requested = contacts.filter((contact) => request.method === "PROPFIND" || body.includes(getPath(contact)));
    response.writeHead(207, { "Content-Type": "text/xml" });
    response.end(
      `<multistatus xmlns="DAV:" xmlns:card="urn:ietf:params:xml:ns:carddav">${requested.map(formatResponse).join("")}</multistatus>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const id = await tb.run(ADD_BOOK, `http://127.0.0.1:${server.address().port}/book/`);
  return {
    id,
    runFirstSync: () => tb.run(SYNC_BOOK, id, "fetchAllFromServer"),
    runSync: () => tb.run(SYNC_BOOK, id, "syncWithServer"),
    close: () => server.close().closeAllConnections(),
  };
}
