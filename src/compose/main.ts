import type { ComposeSandbox } from "../messages/compose.ts";
import { startSession } from "./session.ts";

// A window that opens while the add-on starts gets this script twice.
const sandbox = globalThis as ComposeSandbox;
if (!sandbox.addresseeStarted) {
  sandbox.addresseeStarted = true;
  startSession(sandbox);
}
