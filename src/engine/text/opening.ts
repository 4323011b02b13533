// Parses the greeting at the start of a text.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import type { Content } from "../../mail/types.ts";
import { CLOSING_WORDS } from "./addresses.ts";
import { type Clause, hasCapital, isCaseless, parseClauses, type Token } from "./greeting-tokens.ts";
import { getBaseForms, getUmlautVariants } from "./inflection.ts";
import { NAME_PARTICLES } from "./name-parser.ts";
import { getRole, INFLECTING_WORDS } from "./salutations.ts";
import { foldText, tokenizeText } from "./tokenizer.ts";

/** One person in a greeting. */
export interface GreetedName {
  /** The original text without titles: "Ravi", "van der Berg". */
  written: string;
  /** Folded words without particles and initials. Never empty. */
  words: string[];
  /** Possible address book forms of the first word, including itself: "anno" and "anna". */
  forms: string[];
  /** The name part that the first word represents, inferred from the greeting. */
  part: "given" | "family" | "any";
  /** True if a salutation or title accompanies the name. Otherwise "Ravi," is indistinguishable from "Sorry,". */
  saluted: boolean;
}

export interface Opening {
  /** The greeted names, in order. Empty for "Hi all," and for "Ravi called today." */
  greeted: GreetedName[];
  /** True for a group greeting such as "Hi all," or "Hi Ravi and team,". */
  greetsGroup: boolean;
  /** The first folded words after any salutation, including non-names. */
  words: string[];
  /** Number of `words` delimited by punctuation: 3 for "Odile and Tom, ...", 0 for "Odile says that ...". */
  addressingWordCount: number;
  saluted: boolean;
  /** The tokenized salutations and titles of a greeting that contains a name. */
  salutationWords: string[];
  /** The indexed token for `words[0]`, including any title that is joined to it. */
  indexWord: string | undefined;
}

/** Mailbox-derived predicates on a folded word. They enable greeting detection in languages without a lexicon. */
export interface Vocabulary {
  isFirstName(word: string): boolean;
  /** Whether `word` is any part of a contact's name. */
  isName(word: string): boolean;
  /** Whether several indexed messages start with `word`. */
  isFrequentOpeningWord(word: string): boolean;
}

export const NO_VOCABULARY: Vocabulary = {
  isFirstName: () => false,
  isName: () => false,
  isFrequentOpeningWord: () => false,
};
const MAX_NAME_WORDS = 3;
const MAX_ADDRESSING_WORDS = 5;
const MAX_OPENING_WORDS = 8;
const THANKS_PREFIX = new RegExp(`^${toLiteralPattern(getEntries("greetings", "thanksPrefixes").map(foldText))}`);
const INTERJECTIONS = new Set(getEntries("greetings", "interjections").map(foldText));
/** Salutations that do not show by themselves that a name follows. */
const WEAK_SALUTATIONS = new Set([...INTERJECTIONS, ...getEntries("greetings", "incompleteSalutations").map(foldText)]);

const isTitle = ({ role }: Token): boolean => role === "title" || role === "familyTitle";
const isSalutationOrTitle = (token: Token): boolean => token.role === "salutation" || isTitle(token);
const isParticleOrInitial = ({ word }: Token): boolean => NAME_PARTICLES.has(word) || /^[a-z]$/.test(word);

/** Parses the greeting at the start of the own text `own`. */
export function parseOpening(own: string, vocabulary = NO_VOCABULARY): Opening {
  const clauses = skipLetterhead(parseClauses(own));
  inferSalutation(clauses, vocabulary);
  const start = clauses.findIndex(({ tokens }) => !tokens.every(isSalutationOrTitle));
  const leadingClauses = start < 0 ? clauses : clauses.slice(0, start);
  const rest = clauses.slice(leadingClauses.length);
  const inflects = clauses
    .slice(0, start + 2)
    .some(({ tokens }) => tokens.some(({ word }) => INFLECTING_WORDS.has(word)));

  const greeted: GreetedName[] = [];
  let usedClauseCount = 0;
  for (const clause of rest) {
    const isSaluted =
      usedClauseCount > 0 ? greeted[0]!.saluted : hasSeparateSalutation(clause, leadingClauses.at(-1), rest[1]);
    const names = parseGreetedNames(clause, { isSaluted, inflects, vocabulary });
    if (names.length === 0 || (usedClauseCount > 0 && !continuesGreeting(rest, usedClauseCount, names, vocabulary)))
      break;
    greeted.push(...names);
    usedClauseCount++;
  }

  const greetingTokens = rest.slice(0, Math.max(1, usedClauseCount)).flatMap(({ tokens }) => tokens);
  const firstNameIndex = greetingTokens.findIndex(
    (token) => !isSalutationOrTitle(token) && (usedClauseCount === 0 || token.word === greeted[0]!.words[0]),
  );
  const addressing = greetingTokens
    .slice(firstNameIndex)
    .filter(
      (token, index) =>
        usedClauseCount === 0 || index === 0 || !(isSalutationOrTitle(token) || isParticleOrInitial(token)),
    );
  const remainingTokens = rest.slice(Math.max(1, usedClauseCount)).flatMap(({ tokens }) => tokens);
  const openingWords = [...addressing, ...remainingTokens].map(({ word }) => word);
  return {
    greeted,
    greetsGroup:
      greetingTokens.length <= MAX_OPENING_WORDS &&
      greetingTokens.some(({ role }, index) => role === "group" && !greetingTokens[index + 1]),
    words: openingWords.slice(0, MAX_OPENING_WORDS),
    addressingWordCount:
      usedClauseCount > 1 || addressing.length <= MAX_ADDRESSING_WORDS
        ? Math.min(addressing.length, MAX_OPENING_WORDS)
        : 0,
    saluted: leadingClauses.length > 0 || firstNameIndex > 0 || greeted.some(({ saluted }) => saluted),
    salutationWords:
      usedClauseCount > 0
        ? [...leadingClauses.flatMap(({ tokens }) => tokens), ...greetingTokens]
            .filter(isSalutationOrTitle)
            .flatMap(({ word }) => tokenizeText(word))
        : [],
    indexWord: openingWords[0] && findIndexWord(own, openingWords[0]),
  };
}

function findIndexWord(own: string, word: string): string {
  if (/^[a-z\d]+$/.test(word)) return word;
  const start = tokenizeText(own.slice(0, 200));
  return start.find((other) => other.includes(word)) ?? tokenizeText(word).at(-1) ?? word;
}

/** Drops the company or subject lines that precede the greeting in a formal letter. */
function skipLetterhead(clauses: Clause[]): Clause[] {
  const start = clauses.findIndex(({ tokens }) => tokens.some(isSalutationOrTitle));
  const greeting = clauses[start];
  if (!greeting?.endsLine || start === 0 || clauses[start - 1]!.line === greeting.line) return clauses;
  const isHeading = ({ tokens, punctuation, endsLine }: Clause): boolean =>
    tokens.length <= MAX_OPENING_WORDS && !(endsLine && /[,!?。:-]/.test(punctuation));
  const isThanks = THANKS_PREFIX.test(greeting.tokens[0]!.word);
  const hasName = greeting.tokens.some(({ role }) => !role) && greeting.tokens.length <= MAX_OPENING_WORDS;
  const hasGreetingLayout = isSalutationOrTitle(greeting.tokens[0]!)
    ? /^[,:،]?$/.test(greeting.punctuation)
    : isTitle(greeting.tokens.at(-1)!);
  return hasName && hasGreetingLayout && !isThanks && clauses.slice(0, start).every(isHeading)
    ? clauses.slice(start)
    : clauses;
}

/** Assigns the salutation role to unknown tokens before a known name, as in "Habari Tolga,". */
function inferSalutation([first, second]: Clause[], vocabulary: Vocabulary): void {
  // A comma can follow the salutation, as in "Kumusta po, Hemi!".
  const last = first?.punctuation === "," && !first.endsLine && second?.tokens.length === 1 ? second : first;
  if (!first || !last) return;
  const { punctuation, endsLine } = last;
  const tokens = last === first ? first.tokens : [...first.tokens, ...last.tokens];
  const start = tokens.findIndex((token) => !isSalutationOrTitle(token));
  if (start < 0 || !endsLine || tokens.length - start > MAX_ADDRESSING_WORDS || tokens[start]!.role) return;
  const nameIndex = tokens.findIndex(
    (token, index) => index >= start && (token.role || (!isParticleOrInitial(token) && vocabulary.isName(token.word))),
  );
  const nameToken = tokens[nameIndex];
  if (nameIndex <= start || !nameToken || nameToken.role || !(hasCapital(nameToken) || isCaseless(nameToken))) return;
  const unknownTokens = tokens.slice(start, nameIndex);
  if (unknownTokens.every(isParticleOrInitial)) return;
  const isFrequent = unknownTokens.every(({ word }) => vocabulary.isFrequentOpeningWord(word));
  const isSalutation = /[,،!]/.test(punctuation)
    ? isFrequent || vocabulary.isFirstName(nameToken.word)
    : isFrequent && punctuation === "";
  if (isSalutation) for (const token of unknownTokens) token.role = "salutation";
}

/** Whether a clause adjacent to `clause` is a salutation, as in "Hello, Ravi!" and "Ravi, hello!". */
function hasSeparateSalutation(clause: Clause, before: Clause | undefined, after: Clause | undefined): boolean {
  const isSalutationClause = (other: Clause | undefined): boolean =>
    other?.line === clause.line &&
    other.tokens.every(isSalutationOrTitle) &&
    other.tokens.length > 0 &&
    !INTERJECTIONS.has(other.tokens[0]!.word);
  return (isSalutationClause(before) && clause.endsLine) || isSalutationClause(after);
}

interface GreetingContext {
  isSaluted: boolean;
  inflects: boolean;
  vocabulary: Vocabulary;
}

/** Returns the names that a clause addresses, or none if the clause is a sentence. */
function parseGreetedNames({ tokens, punctuation }: Clause, context: GreetingContext): GreetedName[] {
  const opensWithSalutation =
    tokens[0]?.role === "salutation" && !WEAK_SALUTATIONS.has(tokens.findLast(isSalutationOrTitle)!.word);
  const saluted = context.isSaluted || opensWithSalutation || tokens.some(isTitle);
  if (!saluted && /[.?。]/.test(punctuation)) return [];
  const names: GreetedName[] = [];
  for (const person of splitAtConjunctions(tokens)) {
    const name = person.filter(({ role }) => !role);
    if (name.length === 0) continue;
    const isNameLike =
      name.filter((token) => !isParticleOrInitial(token)).length <= MAX_NAME_WORDS &&
      isPlausibleName(name, context.vocabulary);
    if (isNameLike && !person.some(({ role }) => role === "group")) {
      names.push(createGreetedName(person, name, { ...context, isSaluted: saluted }));
    } else {
      // In "Hi Ravi could you", no comma separates the name from the sentence.
      const isFollowedBySentence =
        opensWithSalutation &&
        names.length === 0 &&
        hasCapital(name[0]!) &&
        context.vocabulary.isFirstName(name[0]!.word);
      return isFollowedBySentence ? [createGreetedName(person, name.slice(0, 1), { ...context, isSaluted: true })] : [];
    }
  }
  return names;
}

function isPlausibleName(name: Token[], vocabulary: Vocabulary): boolean {
  if (name.some(({ word }) => /\d/.test(word)) || name.every(({ word }) => /^[a-z]$/.test(word))) return false;
  const isKnownName = ({ word }: Token): boolean => vocabulary.isName(word);
  if (name.every(isCaseless)) return name.length <= 2 || isKnownName(name[0]!);
  return name.every(
    (token) => hasCapital(token) || isKnownName(token) || (isParticleOrInitial(token) && name.length > 1),
  );
}

function splitAtConjunctions(tokens: Token[]): Token[][] {
  const people: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    const current = people.at(-1)!;
    const hasName = current.some(({ role }) => !role);
    // Arabic and Hebrew prefix the conjunction to the next word. In Japanese, a title terminates each name.
    const startsNext = hasName && !token.role && (/^[وו]../.test(token.word) || isTitle(tokens[index - 1]!));
    if (token.role === "and") people.push([]);
    else if (startsNext && isCaseless(token)) people.push([token]);
    else current.push(token);
  }
  return people;
}

function createGreetedName(
  person: Token[],
  name: Token[],
  { isSaluted, inflects, vocabulary }: GreetingContext,
): GreetedName {
  const hasTitle = person.some(isTitle);
  // The particles "Al" and "Ben" are also first names, unless the name has a title.
  const nameTokens = name.filter(
    (token, index) =>
      !isParticleOrInitial(token) || (index === 0 && !hasTitle && hasCapital(token) && token.word.length > 1),
  );
  const folded = (nameTokens.length > 0 ? nameTokens : name.slice(-1)).map(({ word }) => word);
  const forms = [
    ...new Set([
      ...getBaseForms(folded, inflects),
      ...(hasTitle ? getUmlautVariants((nameTokens[0] ?? name[0]!).written) : []),
    ]),
  ];
  const isFamily = folded.length === 1 && person.some(({ role }) => role === "familyTitle");
  // A known name that is no contact's first name is a surname, or a first name stored in surname position.
  const isOtherName =
    !forms.some((form) => vocabulary.isFirstName(form)) && forms.some((form) => vocabulary.isName(form));
  return {
    written: name.map(({ written }) => written).join(" "),
    words: folded,
    forms,
    part: isFamily ? "family" : hasTitle || isOtherName ? "any" : "given",
    saluted: isSaluted,
  };
}

/** Whether clause `index` adds greeted names, as in "Hi Tom, Ann and Bo," or in a second line "Dear Ms Kerr,". */
function continuesGreeting(clauses: Clause[], index: number, names: GreetedName[], vocabulary: Vocabulary): boolean {
  const clause = clauses[index]!;
  const previous = clauses[index - 1]!;
  if (!/^[,、،]?$/.test(previous.punctuation) || /[.?。]/.test(clause.punctuation)) return false;
  if (clause.tokens.some(isTitle) || clause.tokens[0]!.word === previous.tokens[0]!.word) return true;
  if (clause.line !== previous.line || isSalutationOrTitle(clause.tokens[0]!)) return false;
  if (clause.punctuation !== "" && names.every(({ words }) => vocabulary.isFirstName(words[0]!))) return true;
  const rest = clauses.slice(index).filter(({ line }) => line === clause.line);
  const isList = rest.every(({ tokens }) => tokens.every((token) => token.role || hasCapital(token)));
  return isList && /[,:-]/.test(rest.at(-1)!.punctuation);
}

/** Returns the name in the signature, or else the last word of the own text. */
export function getSignOffName({ own, signature }: Content): string | undefined {
  const name = tokenizeText(signature.slice(0, 60)).find(
    (word) => getRole(word) !== "salutation" && !CLOSING_WORDS.has(word),
  );
  return name ?? tokenizeText(own.trimEnd().slice(-40)).at(-1);
}
