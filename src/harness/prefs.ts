export type Prefs = Record<string, string | number | boolean>;

/** Disables Thunderbird's background traffic, and resolves every host name to loopback. */
export const OFFLINE_PREFS: Prefs = {
  "network.dns.forceResolve": "127.0.0.1",
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "app.update.enabled": false,
  "app.update.disabledForTesting": true,
  "extensions.update.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "telemetry.fog.test.localhost_port": -1,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "mail.inappnotifications.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.manage-offline-status": false,
  "offline.autoDetect": false,
  "browser.region.network.url": "",
  "media.gmp-manager.updateEnabled": false,
};

/** Disables first-run pages and prompts, and allows unsigned add-ons. */
export const NO_PROMPT_PREFS: Prefs = {
  "mailnews.start_page.enabled": false,
  "mailnews.start_page_override.mstone": "ignore",
  "mail.shell.checkDefaultClient": false,
  "mail.provider.suppress_dialog_on_startup": true,
  "mail.spotlight.firstRunDone": true,
  "mail.rights.version": 999,
  "mail.accounthub.enabled": false,
  "mailnews.database.global.indexer.enabled": false,
  "mail.warn_on_send_accel_key": false,
  "mail.compose.attachment_reminder": false,
  "mailnews.show_send_progress": false,
  "toolkit.startup.max_resumed_crashes": -1,
  "xpinstall.signatures.required": false,
  "extensions.autoDisableScopes": 0,
};

/** Prefixes each name with `branch`: `prefixPrefs("mail.server.server1", { type: "none" })`. */
export function prefixPrefs(branch: string, prefs: Prefs): Prefs {
  return Object.fromEntries(Object.entries(prefs).map(([name, value]) => [`${branch}.${name}`, value]));
}
