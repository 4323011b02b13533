// Runs before background.js at every start. It adds no listener, so its failure affects no event.
import { DATABASE_NAME } from "../store/format.ts";
import { preloadSnapshot } from "../store/preload.ts";
import { showSavedAdvice } from "./compose/window/first-advice.ts";

showSavedAdvice().catch(console.warn);
preloadSnapshot(DATABASE_NAME);
