// Selects which of the people at a shared address a draft is for.
import type { Contact } from "../../mail/types.ts";
import { createNameTest } from "../contacts/lookup/typed-matching.ts";
import type { Correspondent } from "../index/graph.ts";
import { matchGreetedName, NameMatch } from "../text/greeting.ts";
import type { ParsedName } from "../text/name-parser.ts";
import type { DraftContext } from "./context.ts";

/**
 * Returns the co-owner whom `typed`, or else the greeting, selects instead of the displayed name. A name that the user
 * has corrected is never replaced.
 */
export function findAddressedCoOwner(
  { directory, cues }: DraftContext,
  correspondent: Correspondent,
  typed: string | undefined,
): ParsedName | undefined {
  const coOwners = directory.getCoOwners(correspondent);
  if (coOwners.length === 0 || directory.getCorrectedName(correspondent)) return undefined;
  const displayed = directory.getParsedName(correspondent);
  const isTyped = typed ? createNameTest(typed) : () => true;
  const namings = [displayed, ...coOwners].filter((naming) => isTyped("", naming, []));
  const isGreeted = (naming: ParsedName): boolean =>
    cues.opening.greeted.some((name) => matchGreetedName(name, naming) >= NameMatch.nickname);
  const selected = namings.find(isGreeted) ?? namings[0];
  return selected === displayed ? undefined : selected;
}

/** Returns the contact to offer on a draft: under the name of `findAddressedCoOwner`, if there is one. */
export function getAddressedContact(
  context: DraftContext,
  correspondent: Correspondent,
  typed: string | undefined,
): Contact {
  const contact = context.directory.getContact(correspondent);
  return { ...contact, name: findAddressedCoOwner(context, correspondent, typed)?.name ?? contact.name };
}
