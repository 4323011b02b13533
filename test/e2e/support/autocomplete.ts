// Switches between Thunderbird's own autocomplete and the ranked one.

const READ_VALUES = `
  const { controller } = document.activeElement;
  return Array.from({ length: controller.matchCount }, (_, index) => controller.getFinalCompleteValueAt(index));`;

/** Sets both switches, and resolves once the background has seen the change. */
export async function setRankedAutocomplete(tb, isRanked) {
  await tb.run(`Services.prefs.setBoolPref("mail.enable_autocomplete", args[0])`, !isRanked);
  await tb.addon.runInBackground(async (rankedAutocomplete) => {
    const stored = await messenger.storage.local.get({ rankedAutocomplete: false });
    if (stored.rankedAutocomplete === rankedAutocomplete) return;
    const changed = new Promise((resolve) => messenger.storage.onChanged.addListener(resolve));
    await Promise.all([messenger.storage.local.set({ rankedAutocomplete }), changed]);
  }, isRanked);
}

/** Returns the text that each row of the open list would enter. */
export const readRowValues = (window) => window.run(READ_VALUES);
