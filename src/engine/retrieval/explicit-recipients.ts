// Recipients that a draft names explicitly: announced as added, or greeted and given with an address.
import type { Contact } from "../../mail/types.ts";
import { Correspondent, compareByAddress, getContactInMessage } from "../index/graph.ts";
import { selectTopK } from "../math/top-k.ts";
import { type Announcement, isInLowerCase } from "../text/announcements.ts";
import { matchGreetedName, NameMatch } from "../text/greeting.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import { DAY } from "../time.ts";
import { type DraftContext, getActivityScore } from "./context.ts";

/** An announced name or address, and the correspondents that it may refer to, by descending activity. */
export interface AnnouncedRecipient {
  written: string;
  people: Correspondent[];
  /** Returns true if the announcement may refer to the contact with `address` and `naming`. */
  matchesContact(address: string, naming: ParsedName): boolean;
}

const MAX_NAMESAKES = 4;
const MAX_RECENT_MESSAGES = 100;
const MAX_MESSAGE_AGE_MS = 30 * DAY;

export function resolveAnnouncements(context: DraftContext): AnnouncedRecipient[] {
  return context.cues.announced.map((announcement) => resolveAnnouncement(context, announcement));
}

function resolveAnnouncement(context: DraftContext, announced: Announcement): AnnouncedRecipient {
  const { directory } = context;
  if ("address" in announced) {
    const { address } = announced;
    const people = [directory.find(address) ?? new Correspondent(address, -1, { ...announced, name: "" })];
    return { written: address, people, matchesContact: (other) => directory.isSamePerson(address, other) };
  }
  const { name } = announced;
  const remainingWords = name.words.slice(1);
  const getMatchLevel = (naming: ParsedName, nicknames?: readonly string[]): number =>
    remainingWords.every((word) => naming.words.includes(word))
      ? matchGreetedName(name, naming, nicknames)
      : NameMatch.none;
  // A lower-case word, as in "adding storage", may match any local part, so it requires a contact with a full name.
  const namesakes = [...new Set(name.forms.flatMap((form) => directory.findByGreetingName(form, false)))].filter(
    (correspondent) => !isInLowerCase(name.written) || directory.getParsedName(correspondent).identity.includes(" "),
  );
  const filterByMatchLevel = (minLevel: number): Correspondent[] =>
    namesakes.filter(
      (correspondent) =>
        getMatchLevel(directory.getParsedName(correspondent), directory.getNicknames(correspondent)) >= minLevel,
    );
  const byFirstName = filterByMatchLevel(NameMatch.nickname);
  const people = byFirstName.length > 0 ? byFirstName : filterByMatchLevel(NameMatch.otherName);
  return {
    written: name.written,
    people: selectTopK(
      people,
      MAX_NAMESAKES,
      (correspondent) => getActivityScore(context, correspondent),
      compareByAddress,
    ),
    matchesContact: (address, naming) =>
      matchGreetedName(name, naming) >= NameMatch.start ||
      people.some((correspondent) => directory.isSamePerson(correspondent.address, address)),
  };
}

/** Returns the announcements that match neither the sender nor `addressed`, and have an offerable correspondent. */
export function findMissingAnnounced(
  context: DraftContext & { matches: { announced: AnnouncedRecipient[] } },
  addressed: readonly string[],
): AnnouncedRecipient[] {
  const { directory, matches, sender, from } = context;
  const getNamingByAddress = (address: string): ParsedName => {
    const correspondent = directory.find(address);
    return correspondent ? directory.getParsedName(correspondent) : parseName({ address, name: "" });
  };
  return matches.announced
    .filter(
      ({ matchesContact }) =>
        !matchesContact(from, sender) &&
        !addressed.some((address) => matchesContact(address, getNamingByAddress(address))),
    )
    .map((announcement) => ({
      ...announcement,
      people: announcement.people.filter((person) => directory.isOfferable(directory.getCurrentAddress(person))),
    }))
    .filter(({ people }) => people.length > 0);
}

/** Returns the contacts mentioned in recent messages. Only trusted authors count, to prevent address injection. */
export function findRecentlyMentionedContacts({ cues, directory, timeline, now }: DraftContext): Contact[] {
  if (cues.opening.greeted.length === 0) return [];
  return timeline.received
    .getLatest(MAX_RECENT_MESSAGES)
    .reverse()
    .filter(({ date, author }) => now - date < MAX_MESSAGE_AGE_MS && directory.isContact(author))
    .flatMap((message) => message.mentioned.map((correspondent) => getContactInMessage(message, correspondent)));
}

/** Returns the `contacts` that match a name in the greeting, including those that are not indexed. */
export function findGreetedContacts({ cues, directory }: DraftContext, contacts: readonly Contact[]): Correspondent[] {
  const { greeted } = cues.opening;
  const matchesByAddress = new Map<string, Correspondent>();
  for (const contact of greeted.length > 0 ? contacts : []) {
    const { address } = contact;
    const correspondent = directory.find(address) ?? new Correspondent(address, -1, contact);
    const naming = directory.getParsedName(correspondent);
    if (
      address &&
      !matchesByAddress.has(address) &&
      greeted.some((greetedName) => matchGreetedName(greetedName, naming) >= NameMatch.nickname)
    )
      matchesByAddress.set(address, correspondent);
  }
  return [...matchesByAddress.values()];
}
