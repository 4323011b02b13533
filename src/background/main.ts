// Listeners must be added while this script first runs, or Thunderbird cannot wake a suspended background for them.
import { createAdvisors } from "./advisors.ts";
import { startComposeService } from "./compose/start.ts";
import { startOptions } from "./options/start.ts";
import { startSync } from "./sync/start.ts";

const sync = startSync();
const advisors = createAdvisors(sync.indexService);
startComposeService(sync, advisors);
startOptions(sync, advisors);
