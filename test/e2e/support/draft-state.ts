// Reads the state of a compose window, and presses Send against a server that refuses the mail.
import { getAddresses, parseContacts } from "../../../src/mail/address.ts";
import { pressSendKeys, waitForWindowState } from "./send-player.ts";

const READ_STATE = `
  const getPills = (row) => [...document.querySelectorAll("#addressRow" + row + " mail-address-pill")]
    .map((pill) => pill.fullAddress);
  return {
    to: getPills("To"), cc: getPills("Cc"), bcc: getPills("Bcc"), newsgroups: getPills("Newsgroups"),
    from: document.getElementById("msgIdentity").value,
    files: [...window.gAttachmentBucket.itemChildren].map((item) => item.attachment.name),
    subject: document.getElementById("msgSubject").value,
    body: document.getElementById("messageEditor").contentDocument.body.innerText,
  };`;

const READ_AUTOCOMPLETE_ROWS = `
  const { controller } = document.activeElement;
  return Array.from({ length: controller.matchCount }, (_, index) => ({
    value: controller.getFinalCompleteValueAt(index),
    isOurs: (controller.getValueAt(index) + controller.getLabelAt(index) + controller.getCommentAt(index)).includes("Addressee"),
  }));`;

export const FIELDS = ["to", "cc", "bcc"];

export const readDraftState = (window) => window.run(READ_STATE);

/** Types `query`, and returns the autocomplete rows. For this search only, each row names its address book. */
export async function typeAndReadRows(window, row, query) {
  const setCommentColumn = (value) =>
    window.run(`Services.prefs.setIntPref("mail.autoComplete.commentColumn", args[0])`, value);
  await setCommentColumn(1);
  await window.typeAddress(row, query);
  await setCommentColumn(0);
  return window.run(READ_AUTOCOMPLETE_ROWS);
}

export const parseAddresses = (pills) => getAddresses(pills.flatMap(parseContacts));

/** Returns `{ heldText }` if Addressee holds the send, and else `{ delivery }`. A repeated Send must not be held. */
export async function attemptSend(window, bar, { isRepeated = false } = {}) {
  const { thunderbird: tb } = window;
  const refusedCount = tb.smtp.refused.length;
  await pressSendKeys(window);
  if ((await waitForWindowState(tb, "asking", !isRepeated && "stopped")) === "stopped") {
    return { heldText: await bar.waitForText(".warning.stop") };
  }
  await tb.answerDialog();
  return { delivery: tb.smtp.refused[refusedCount] };
}
