import type { PersonSummary } from "../../engine/types.ts";
import { t } from "../../i18n.ts";
import { toDisplayAddress } from "../../mail/address.ts";
import { isAtDomain } from "../../mail/email-address.ts";
import { optionsRequestChannel } from "../../messages/options.ts";
import { onPreferencesChanged, readPreferences } from "../../store/preferences.ts";
import { joinPeople } from "../contact-preferences.ts";
import { createListRenderer, getById, setText } from "../dom.ts";
import { runUserAction, showStatusText } from "../feedback.ts";
import { formatCount } from "../format.ts";
import { renderOnIndexChange } from "../refresh.ts";
import { createPersonRow, type ListedPerson } from "./person-row.ts";

/** Number of rows per page. The search runs in the background. */
const PAGE_SIZE = 50;
/** Refreshes are throttled, because each index change makes the background regroup all addresses into people. */
const REFRESH_THROTTLE_MS = 3000;

/** Renders the person count in the page header. The index status has only the address count. */
export function showPeopleCount(): void {
  const renderCount = async () =>
    setText(getById("count-people"), formatCount((await optionsRequestChannel.call("searchPeople", "", 0)).total));
  onPreferencesChanged(renderOnIndexChange(renderCount, REFRESH_THROTTLE_MS));
}

/** Renders the searchable list of all indexed people. */
export function showPeople(): void {
  const searchInput = getById<HTMLInputElement>("search");
  const statusElement = getById("people-outcome");
  const renderRows = createListRenderer(
    getById("people"),
    ({ address }: ListedPerson) => address,
    (person) => createPersonRow(person, onJoin),
  );
  let limit = PAGE_SIZE;
  /** The person selected in the first of the two steps of a join. */
  let joinSource: PersonSummary | undefined;

  function setJoinSource(person: PersonSummary | undefined): void {
    joinSource = person;
    getById("joining").hidden = !person;
    showStatusText(statusElement, "");
    setText(getById("joining-text"), person ? t("optionsJoinQuestion", toDisplayAddress(person.address)) : "");
    searchInput.focus();
    searchInput.select();
    scheduleRefresh();
  }

  function onJoin(person: PersonSummary): void {
    const first = joinSource;
    setJoinSource(first ? undefined : person);
    if (!first || first.address === person.address) return;
    const successText = t("optionsJoinDone", toDisplayAddress(first.address), toDisplayAddress(person.address));
    void runUserAction(statusElement, () => joinPeople(first, person).then(() => successText));
  }

  const scheduleRefresh = renderOnIndexChange(async () => {
    const query = searchInput.value.trim();
    const [{ total, people }, { blockedDomains }] = await Promise.all([
      optionsRequestChannel.call("searchPeople", query, limit),
      readPreferences(),
    ]);
    renderRows(
      people.map((person) => ({
        ...person,
        domainBlocked: blockedDomains.some((domain) => isAtDomain(person.address, domain)),
        joining: joinSource && (joinSource.address === person.address ? "first" : "other"),
      })),
    );
    const emptyText = query ? t("optionsPeopleNoMatch") : t("optionsPeopleNone");
    const count = t("optionsShown", formatCount(people.length), formatCount(total));
    setText(getById("people-count"), total > 0 ? count : emptyText);
    getById("more-people").hidden = people.length === total;
  }, REFRESH_THROTTLE_MS);

  onPreferencesChanged(scheduleRefresh);
  searchInput.oninput = () => {
    limit = PAGE_SIZE;
    getById("people").scrollTop = 0;
    scheduleRefresh();
  };
  getById("joining-cancel").onclick = () => setJoinSource(undefined);
  searchInput.closest("section")!.onkeydown = ({ key }) => {
    if (key === "Escape" && joinSource) setJoinSource(undefined);
  };
  getById("more-people").onclick = () => {
    getById("people").lastElementChild?.scrollIntoView({ block: "nearest" });
    limit += PAGE_SIZE;
    scheduleRefresh();
  };
}
