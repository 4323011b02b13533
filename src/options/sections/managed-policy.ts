import { WARNING_KINDS } from "../../engine/warnings/kinds.ts";
import { t } from "../../i18n.ts";
import { POLICY_KEYS, type PolicyErrorCode, readManagedPolicy } from "../../store/managed-policy.ts";
import { createElement } from "../../ui/element.ts";
import { getById } from "../dom.ts";
import { describeEntryError } from "../entry-errors.ts";

function describePolicyError(code: PolicyErrorCode): string {
  if (code === "unknown-key") return t("optionsPolicyUnknownKey", POLICY_KEYS.join(", "));
  if (code === "unknown-warning") return t("optionsPolicyUnknownWarning", Object.keys(WARNING_KINDS).join(", "));
  return code === "not-list" ? t("optionsPolicyNotList") : describeEntryError(code);
}

/** Shows that a policy is in effect, and lists its invalid keys and entries. */
export async function showManagedPolicy(): Promise<void> {
  const policy = await readManagedPolicy();
  getById("policy-notice").hidden = POLICY_KEYS.every((key) => policy[key].length === 0);
  getById("policy-errors").hidden = policy.errors.length === 0;
  getById("policy-error-list").append(
    ...policy.errors.map(({ path, code }) =>
      createElement("li", {}, createElement("code", {}, path), " ", describePolicyError(code)),
    ),
  );
}
