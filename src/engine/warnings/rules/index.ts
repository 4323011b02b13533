// The registry of rules, with one line for each.
export { absenceRule } from "./absence.ts";
export { alwaysAskRule } from "./always-ask.ts";
export { attachmentRule } from "./attachment.ts";
export { blindCopyRule } from "./blind-copy.ts";
export { bouncedRule } from "./bounced.ts";
export { crowdRule } from "./crowd.ts";
export { domainRule } from "./domain.ts";
export { greetingRule } from "./greeting.ts";
export { identityRule } from "./identity.ts";
export { leakRule } from "./leak.ts";
export { missingRule } from "./missing.ts";
export { noReplyRule } from "./no-reply.ts";
export { outsiderRule } from "./outsider.ts";
export { privateRule } from "./private.ts";
export { slipRule } from "./slip.ts";
export { typoRule } from "./typo.ts";
