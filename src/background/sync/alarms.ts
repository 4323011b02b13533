// Alarms wake a suspended background, and do not survive a restart. A missing NEXT_RUN_ALARM therefore means that no
// folder check has run since Thunderbird or the add-on started, or that a run was interrupted.

/** Wakes the background if it is suspended during a run. It needs no listener of its own. */
const KEEP_ALIVE_ALARM = "indexing-working";
const NEXT_RUN_ALARM = "indexing-resting";
const OFFLINE_ALARM = "indexing-offline";

export async function markRunning(): Promise<void> {
  await messenger.alarms.create(KEEP_ALIVE_ALARM, { periodInMinutes: 0.5 });
  await messenger.alarms.clear(NEXT_RUN_ALARM);
}

export async function scheduleRun(time: number): Promise<void> {
  await messenger.alarms.create(NEXT_RUN_ALARM, { when: Math.max(time, Date.now() + 1000) });
  await messenger.alarms.clear(KEEP_ALIVE_ALARM);
}

/** Returns the timestamp of the next run, or undefined if none is scheduled. */
export async function getScheduledRunTime(): Promise<number | undefined> {
  return (await messenger.alarms.get(NEXT_RUN_ALARM))?.scheduledTime;
}

export function onRunDue(listener: () => void): void {
  messenger.alarms.onAlarm.addListener(({ name }) => name === NEXT_RUN_ALARM && listener());
}

/** The `online` event does not wake a suspended background, so this alarm does, once a minute. */
export function watchForNetwork(): Promise<void> {
  return messenger.alarms.create(OFFLINE_ALARM, { periodInMinutes: 1 });
}

export function onBackOnline(listener: () => void): void {
  function notifyIfOnline(): void {
    if (!navigator.onLine) return;
    void messenger.alarms.clear(OFFLINE_ALARM);
    listener();
  }
  addEventListener("online", notifyIfOnline);
  messenger.alarms.onAlarm.addListener(({ name }) => name === OFFLINE_ALARM && notifyIfOnline());
}
