import { getNicknameEntries } from "../../lexicon/lexicon.ts";
import { foldText } from "./tokenizer.ts";

// Short forms that the lexicon lacks are learned from the openings of sent mail.
const formalNamesByNickname = new Map<string, string[]>();
const nicknamesByFormalName = new Map<string, string[]>();
/** Maps a nickname to the nicknames of the same first name in the same language. */
const siblingsByNickname = new Map<string, string[]>();
for (const [name, nicknames] of getNicknameEntries()) {
  const formalName = foldText(name);
  const foldedNicknames = nicknames.map(foldText);
  appendValues(nicknamesByFormalName, formalName, foldedNicknames);
  for (const nickname of foldedNicknames) {
    appendValues(formalNamesByNickname, nickname, [formalName]);
    appendValues(siblingsByNickname, nickname, foldedNicknames);
  }
}

function appendValues(map: Map<string, string[]>, key: string, values: string[]): void {
  map.set(key, [...(map.get(key) ?? []), ...values]);
}

const NO_NAMES: readonly string[] = [];

/** Returns the first names for which the folded `word` is a nickname. */
export function getFormalNames(word: string): readonly string[] {
  return formalNamesByNickname.get(word) ?? NO_NAMES;
}

/** Returns the nicknames of the folded first name `name`. */
export function getNicknames(name: string): readonly string[] {
  return nicknamesByFormalName.get(name) ?? NO_NAMES;
}

/** Returns true if one folded name is a nickname of the other, or if one language has both for the same first name. */
export function areNicknameVariants(a: string, b: string): boolean {
  return (
    getFormalNames(a).includes(b) ||
    getFormalNames(b).includes(a) ||
    (siblingsByNickname.get(a) ?? NO_NAMES).includes(b)
  );
}

/** Returns the first names that have a nickname and start with the folded `prefix`. */
export function findFormalNamesByPrefix(prefix: string): string[] {
  return [...nicknamesByFormalName.keys()].filter((name) => name.startsWith(prefix));
}
