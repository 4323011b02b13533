// Plays a scenario as a user would. The actions are the same with and without the add-on, with one exception: when
// Addressee stops the send, the user reads the warning and sends again.
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { MIN_READING_TIME_MS } from "../../../src/engine/warnings/send-gate.ts";
import { FIND_BAR } from "../../../src/harness/bar.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";

/** Time that a dialog stays open. Longer than the interval of any poll of the window. */
const DIALOG_OPEN_MS = 1500;

const ANSWER_SPELLING = `
  const dialog = [...Services.wm.getEnumerator(null)].find((openWindow) => openWindow.location.href.includes("EdSpellCheck"));
  const button = dialog?.document.readyState === "complete" && dialog.document.getElementById(args[0]);
  if (button) dialog.setTimeout(() => button.click());
  return Boolean(button);`;

async function openWindow(tb, { opening, plain, identity }) {
  const hasOriginal = ["Reply", "ReplyAll", "ForwardInline"].includes(opening);
  return tb.compose({ plain, identity, ...(hasOriginal && { type: opening, message: { folder: "Inbox" } }) });
}

async function writeDraft(tb, scenario) {
  let window = await openWindow(tb, scenario);
  for (const row of ["to", "cc", "bcc"]) {
    for (const text of scenario[row]) {
      await window.typeAddress(row, text);
      await window.type(Key.RETURN);
    }
  }
  await window.focus("subject");
  await window.press(Key.CONTROL, "a");
  await window.type(scenario.dialog === "subject" ? Key.DELETE : scenario.topic.subject);
  await window.write({ body: `${scenario.topic.body} mispeled` });
  for (const [n, size] of scenario.attachments.entries()) await window.attach(`file-${n}.bin`, size);

  if (["Draft", "Template"].includes(scenario.opening)) {
    await window.save(scenario.opening);
    await window.close();
    window = await tb.compose({ type: scenario.opening, message: { folder: `${scenario.opening}s` } });
  }
  if (scenario.bothFormats)
    await window.run("window.gMsgCompose.compFields.deliveryFormat = Ci.nsIMsgCompSendFormat.Both");
  if (scenario.dialog === "attachment") await window.run("window.toggleAttachmentReminder(true)");
  return window;
}

async function typeFinalKeys(window, { focus, dialog }) {
  if (focus === "to") return window.typeAddress("to", "last@minute.example");
  await window.focus(focus);
  await window.type(focus === "subject" && dialog === "subject" ? Key.DELETE : `${Key.END} now`);
}

// WebDriver fails when a window closes or prompts during a command. So Send is pressed just after the command, with
// the same trusted key events, and the outcome is polled from the main window.
const PRESS_SEND = `window.setTimeout(() => {
  if (args[0] === "button") return document.getElementById("button-send").click();
  const keyboard = Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
  keyboard.beginInputTransactionForTests(window);
  const keys = ["Control", ...(args[0] === "later" ? ["Shift"] : []), "Enter"].map((key) => new window.KeyboardEvent("", { key }));
  for (const key of keys) keyboard.keydown(key);
  for (const key of keys.toReversed()) keyboard.keyup(key);
}, 20)`;

const READ_WINDOW_STATE = `
  const compose = Services.wm.getMostRecentWindow("msgcompose");
  if (!compose || compose.closed) return "closed";
  if ([...Services.wm.getEnumerator(null)].some((openWindow) => /EdSpellCheck|commonDialog/.test(openWindow.location.href))) return "asking";
  if (compose.gWindowLocked) return "locked";
  const hasWarning = (({ document }) => { ${FIND_BAR} return findVisible(".warning:not(.hint)").length > 0; })(compose);
  return hasWarning ? "stopped" : "idle";`;

export async function waitForWindowState(tb, ...states) {
  const getMatchingState = async () => {
    const state = await tb.run(READ_WINDOW_STATE);
    return states.includes(state) && state;
  };
  return waitUntil(getMatchingState, `the window to be ${states.join(" or ")}`);
}

export const pressSendKeys = (window) => window.run(PRESS_SEND, "keys");

/** Presses Send, and waits until the window has closed or Thunderbird shows a dialog. */
async function pressSend(window, { trigger }) {
  const { thunderbird: tb } = window;
  await window.run(PRESS_SEND, trigger);
  if ((await waitForWindowState(tb, "closed", "asking", "stopped")) !== "stopped") return;
  await sleep(MIN_READING_TIME_MS);
  await window.run(PRESS_SEND, trigger);
  await waitForWindowState(tb, "closed", "asking");
}

export const answerSpellingDialog = (tb, buttonId) =>
  waitUntil(() => tb.run(ANSWER_SPELLING, buttonId), "the spelling dialog");

async function answerDialog(window, scenario, button, hasAddon) {
  const { thunderbird: tb } = window;
  if (hasAddon && scenario.sleeps === "in the dialog") await tb.addon.suspend();
  if (scenario.dialog === "spelling") {
    // This dialog is not modal, so the user can go on writing.
    await window.focus("body");
    await window.type("!");
    await window.focus("subject");
  }
  await sleep(DIALOG_OPEN_MS);
  if (scenario.dialog !== "spelling") return tb.answerDialog(button);
  await answerSpellingDialog(tb, button === "accept" ? "Send" : "Stop");
}

/** Returns the deliveries that the server refused or accepted. */
export async function playScenario(tb, scenario, hasAddon) {
  const { smtp } = tb;
  Object.assign(smtp, { delivered: [], refused: [], delayMs: scenario.server === "slow" ? 700 : 0 });
  await tb.run(`Services.prefs.setBoolPref("mail.SpellCheckBeforeSend", args[0])`, scenario.dialog === "spelling");
  const window = await writeDraft(tb, scenario);

  const attempts = [
    ...(scenario.dialog && scenario.cancels ? ["cancelled"] : []),
    ...(scenario.server === "refusing" && scenario.trigger !== "later" ? ["refused"] : []),
    "sent",
  ];
  await typeFinalKeys(window, scenario);
  for (const [n, attempt] of attempts.entries()) {
    smtp.refusing = attempt === "refused";
    if (hasAddon && scenario.sleeps === "before Send") await tb.addon.suspend();
    // Thunderbird reminds of an attachment only once.
    const expectsDialog = scenario.dialog && (scenario.dialog !== "attachment" || n === 0);
    await pressSend(window, scenario);
    if (expectsDialog) await answerDialog(window, scenario, attempt === "cancelled" ? "cancel" : "accept", hasAddon);
    if (attempt === "sent") break;
    if (attempt === "refused") {
      await waitUntil(() => smtp.refused.length > 0, "the refusal");
      await tb.answerDialog();
    }
    await waitForWindowState(tb, "idle");
    await window.focus(scenario.focus);
  }

  await waitForWindowState(tb, "closed");
  if (scenario.trigger === "later") await tb.run("window.SendUnsentMessages()");
  await waitUntil(() => smtp.delivered.length > 0, "the mail to reach the server");
  const IS_IDLE = `return !Cc["@mozilla.org/messengercompose/sendlater;1"].getService(Ci.nsIMsgSendLater).sendingMessages`;
  await waitUntil(() => tb.run(IS_IDLE), "the Outbox to be flushed");
  return [...smtp.refused, ...smtp.delivered];
}
