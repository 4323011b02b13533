import type { Directory } from "../contacts/directory.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { lookUpTerm } from "../index/query.ts";
import { matchName, NameMatch } from "../text/greeting.ts";
import { getFormalNames } from "../text/nicknames.ts";
import type { Vocabulary } from "../text/opening.ts";
import { hashMetadataTerm } from "../text/terms.ts";

const MIN_OPENING_FREQUENCY = 3;

/** Returns the mailbox-specific word predicates that the greeting parser uses. */
export function createVocabulary(index: MailIndex, directory: Directory): Vocabulary {
  const isFirstName = (word: string): boolean =>
    [word, ...getFormalNames(word)].some((name) =>
      directory
        .findByWord(name)
        .some(
          (correspondent) =>
            matchName(word, directory.getParsedName(correspondent)) >= NameMatch.nickname ||
            directory.getNicknames(correspondent).includes(word),
        ),
    );
  return {
    isFirstName,
    isName: (word) => directory.findByWord(word).length > 0 || isFirstName(word),
    isFrequentOpeningWord: (word) =>
      lookUpTerm(index, hashMetadataTerm("opening", word)).frequency >= MIN_OPENING_FREQUENCY,
  };
}
