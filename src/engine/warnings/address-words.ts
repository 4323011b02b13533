// Words in an address or a display name which show that it is not one person's.
import { getEntries } from "../../lexicon/lexicon.ts";
import { PhraseSet } from "./phrases.ts";

/** A distribution list. */
export const GROUP_WORDS = new PhraseSet(getEntries("warnings", "groupAddressWords"));
/** A shared mailbox. These apply only at the user's organisation. */
export const SHARED_MAILBOX_WORDS = new PhraseSet(getEntries("warnings", "sharedMailboxWords"));
/** A role, whose reader can have any name. */
export const ROLE_WORDS = new PhraseSet(getEntries("warnings", "roleAddressWords"));
