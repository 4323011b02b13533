import { t } from "../../i18n.ts";
import { onPreferencesChanged, updatePreferences } from "../../store/preferences.ts";
import type { Services } from "./current-draft.ts";

/** The button toggles `showBar` for all compose windows. */
export function startToolbarButton(services: Services): void {
  messenger.composeAction.onClicked.addListener(() => {
    updatePreferences(({ showBar }) => ({ showBar: !showBar })).catch(console.error);
  });
  onPreferencesChanged((changed) => {
    if (changed.includes("showBar")) updateButtonState(services).catch(console.error);
  });
  updateButtonState(services).catch(console.error);
}

async function updateButtonState({ getPreferences }: Services): Promise<void> {
  const { showBar } = await getPreferences();
  await Promise.all([
    messenger.composeAction.setTitle({ title: t(showBar ? "barHide" : "barShow") }),
    messenger.composeAction.setBadgeBackgroundColor({ color: "#52525b" }),
    messenger.composeAction.setBadgeText({ text: showBar ? "" : t("barOff") }),
  ]);
}
