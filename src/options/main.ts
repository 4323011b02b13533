import { getById, translatePage } from "./dom.ts";
import { showBlocklist } from "./sections/blocked.ts";
import { showDataActions } from "./sections/data.ts";
import { showPeople, showPeopleCount } from "./sections/people.ts";
import { showShortcuts } from "./sections/shortcuts.ts";
import { showStatus } from "./sections/status.ts";
import { showSwitches } from "./sections/switches.ts";
import { showTrial } from "./trial/trial.ts";
import { showAlwaysAskList } from "./warnings/always-ask.ts";
import { showWarningKinds } from "./warnings/kinds.ts";
import { showWaivers } from "./warnings/waivers.ts";

/** Removes `?welcome` from the URL, so that a reloaded or restored tab does not show the welcome text again. */
function showWelcomeOnce(): void {
  if (location.search !== "?welcome") return;
  getById("welcome").hidden = false;
  history.replaceState(null, "", location.pathname);
}

translatePage();
showWelcomeOnce();
showStatus();
void showSwitches();
showShortcuts();
showWarningKinds();
showAlwaysAskList();
showWaivers();
showTrial();
showPeople();
showPeopleCount();
showBlocklist();
showDataActions();
