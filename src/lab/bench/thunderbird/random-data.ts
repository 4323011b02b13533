import type { Random } from "../../random.ts";

const SYLLABLES = [..."tnsrldmkpbvgfhzj"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const COMMON_WORD_COUNT = 8000;
const FIRST_NAME_COUNT = 900;
const DOMAIN_COUNT = 1200;

export const pickRandom = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)]!;

/** Samples a rank in [0, `size`) from a Zipf distribution. */
export const sampleZipf = (size: number, random: Random): number => Math.floor((size + 1) ** random()) - 1;

/** Returns a unique word for `rank`. Lower ranks give shorter words. */
function getWordForRank(rank: number): string {
  const last = SYLLABLES[rank % SYLLABLES.length]!;
  return rank < SYLLABLES.length ? last : getWordForRank(Math.floor(rank / SYLLABLES.length) - 1) + last;
}

const capitalize = (word: string): string => word[0]!.toUpperCase() + word.slice(1);

/**
 * The distribution is unbounded, so the vocabulary grows with about the 0.6th power of the text length (Heaps' law).
 */
export const generateRareWord = (random: Random): string =>
  getWordForRank(Math.floor(COMMON_WORD_COUNT * (1 - random()) ** (-1 / 0.7)));

function generateWord(topic: string[], random: Random): string {
  const sample = random();
  if (sample < 0.1) return topic[sampleZipf(topic.length, random)]!;
  return sample < 0.16 ? generateRareWord(random) : getWordForRank(sampleZipf(COMMON_WORD_COUNT, random));
}

export function generatePhrase(length: number, topic: string[], random: Random): string {
  return capitalize(Array.from({ length }, () => generateWord(topic, random)).join(" "));
}

/** Generates 2 to 40 lines of about 11 words, skewed towards short texts. */
export function generateText(topic: string[], random: Random): string {
  const lineCount = Math.floor(2 * 20 ** (random() ** 1.5));
  return Array.from(
    { length: lineCount },
    () => `${generatePhrase(8 + Math.floor(random() * 7), topic, random)}.`,
  ).join("\n");
}

export interface Person {
  firstName: string;
  address: string;
  /** In header format: `Name <address>`. */
  mailbox: string;
}

export const NAME_SCRIPTS = ["latin", "korean", "chinese"] as const;
export type NameScript = (typeof NAME_SCRIPTS)[number];

const NAME_CHARACTERS = {
  korean: {
    family: "김이박최정강조윤장임한오서신권황",
    given: "민서준지현우영수진호은하윤재성예도연희태경훈미정원승혜동아주",
  },
  chinese: {
    family: "王李张刘陈杨黄赵吴周徐孙马朱胡郭",
    given: "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华文辉力建国玉",
  },
};

/** The surname in the address is unique to `personIndex`. First names and domains repeat with a Zipf distribution. */
export function generatePerson(personIndex: number, random: Random, nameScript: NameScript = "latin"): Person {
  const [first, last] = [
    `${getWordForRank(100 + 7 * sampleZipf(FIRST_NAME_COUNT, random))}l`,
    `${getWordForRank(7000 + 37 * personIndex)}n`,
  ];
  const address = `${first}.${last}@${getWordForRank(9000 + sampleZipf(DOMAIN_COUNT, random))}.example`;
  if (nameScript !== "latin") {
    const { family, given } = NAME_CHARACTERS[nameScript];
    const firstName = pickRandom([...given], random) + pickRandom([...given], random);
    return { firstName, address, mailbox: `${family[sampleZipf(family.length, random)]}${firstName} <${address}>` };
  }
  return { firstName: capitalize(first), address, mailbox: `${capitalize(first)} ${capitalize(last)} <${address}>` };
}
