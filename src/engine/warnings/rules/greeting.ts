// Reports a greeted name that matches no recipient.
import { uniq } from "es-toolkit";
import { getEntries } from "../../../lexicon/lexicon.ts";
import type { Correspondent } from "../../index/graph.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { matchGreetedName, NameMatch } from "../../text/greeting.ts";
import type { GreetedName } from "../../text/opening.ts";
import { findSingleEdit } from "../../text/string-similarity.ts";
import { ROLE_WORDS } from "../address-words.ts";
import { countFirstNameGreetings, type GreetingMatch, isInLatestMessage, matchGreeting } from "../known-names.ts";
import { rankNamesakes } from "../namesake-ranking.ts";
import { PhraseSet } from "../phrases.ts";
import { getNamings, isMailingList, type Recipient } from "../recipients.ts";
import type { CheckContext, Finding, Likelihood, Rule } from "../rule.ts";
import type { Remedy } from "../types.ts";
import { hashText } from "../waiver-scope.ts";

/** With more recipients, it is too likely that one of them has a name that the index lacks. */
const MAX_CERTAIN_RECIPIENT_COUNT = 12;
/** Minimum count of earlier greetings that confirms a recipient's first name. */
const MIN_CONFIRMING_GREETING_COUNT = 2;
/** Words that occur in the position of a name, such as "Sorry," and "Hi boss,". */
const NON_NAME_WORDS = new PhraseSet(getEntries("warnings", "nonNameWords"));
/** Determiners and relative pronouns, which start a description of the person just named. */
const APPOSITION_WORDS = new PhraseSet(getEntries("warnings", "appositionWords"));

/**
 * By descending evidence that the word is a greeted name: "Hi Ravi" or "Ravi-san"; "Ravi," on its own line; "Ravi: text";
 * "Ravi, by the way, text", where Ravi may be the subject of the sentence.
 */
type GreetingForm = "saluted" | "ownLine" | "inline" | "interrupted";

function findContactsByName(name: GreetedName, { directory }: DraftAnalysis): Correspondent[] {
  return uniq(name.forms.flatMap((form) => directory.findByGreetingName(form, false))).filter((candidate) => {
    const naming = directory.getParsedName(candidate);
    return (
      directory.getKind(candidate) === "person" &&
      (candidate.sent.size + candidate.received.size > 0 || naming.name !== "") &&
      matchGreetedName(name, naming, directory.getNicknames(candidate)) >= NameMatch.nickname &&
      name.words.slice(1).every((word) => naming.words.includes(word))
    );
  });
}

function getGreetingForm({ written, saluted }: GreetedName, ownText: string): GreetingForm | undefined {
  const text = ownText.trimStart();
  const offset = text.indexOf(written);
  const suffix = text.slice(offset + written.length);
  if (saluted && (offset !== 0 || /^-?\p{L}|^ \p{Lo}/u.test(suffix))) return "saluted";
  // "Odile, Ines and I will come" is an enumeration.
  if (/^, \p{Lu}\p{L}+ (?:and|und|et|y|e) \p{L}+ /u.test(suffix) && offset === 0) return undefined;
  if (/^ ?[,-]+ *\r?\n/.test(suffix) && /^\p{Lu}\p{Ll}+$/u.test(written)) return "ownLine";
  // "Walt, my accountant, says" is an apposition.
  const [, inserted] = /^(?:,| ?[-–—]) ?([^\n,–—.?!]{3,40}?)(?:,| -| ?[–—]) ?\p{L}/u.exec(suffix) ?? [];
  if (offset === 0 && inserted) return APPOSITION_WORDS.has(inserted.split(/[ '’]/)[0]!) ? undefined : "interrupted";
  const isDelimited =
    /^ *[,:;\-–—、，]|^ (?:and|&) /.test(suffix) || (!written.includes(" ") && /^!? *\r?\n/.test(suffix));
  return offset !== 0 || isDelimited ? "inline" : undefined;
}

/** `matches` has one entry for each recipient. Returns undefined if the evidence is insufficient for a finding. */
function getLikelihood(
  name: GreetedName,
  matches: GreetingMatch[],
  addressee: Recipient,
  namesakes: Correspondent[],
  analysis: DraftAnalysis,
): Likelihood | undefined {
  const word = name.words[0]!;
  const form = getGreetingForm(name, analysis.content.own);
  const isContact = namesakes.some((namesake) => analysis.directory.isContact(namesake));
  // The author of the answered message may sign with a name that is not in their address.
  const isQuoted = addressee.prefilled && analysis.cues.quoted.has(word);
  const isSignature = matchGreetedName(name, analysis.sender) >= NameMatch.otherName;
  const isNonName = [NON_NAME_WORDS, ROLE_WORDS].some((phrases) => phrases.isFoundIn(name.words.join(" ")));
  if (!form || (!isContact && (isSignature || isNonName))) return undefined;
  // Neither is known to be a name: the local part may be "front.desk".
  if (namesakes.length === 0 && !addressee.contact.name && !addressee.correspondent) return undefined;
  if (matches.includes("unknown")) {
    // The address may start with the initial of the name, as "gthorse@" does for Greg.
    const hasInitial = addressee.address.startsWith(word[0]!);
    return isContact && !hasInitial && !addressee.prefilled && addressee.correspondent?.sent.size
      ? "likely"
      : undefined;
  }
  const isNameConfirmed = countFirstNameGreetings(addressee, analysis) >= MIN_CONFIRMING_GREETING_COUNT;
  if (matches.includes("similar")) {
    const isMisspelt = getNamings(addressee, analysis).some(({ first }) => findSingleEdit(word, first));
    return isContact && !isQuoted ? (isNameConfirmed && !isMisspelt ? "certain" : "likely") : undefined;
  }
  if (isQuoted || isNonName || form === "interrupted" || isInLatestMessage(word, addressee, analysis))
    return isContact ? "likely" : undefined;
  const isCapitalised = !/^\p{Ll}/u.test(name.written);
  if (isContact || (namesakes.length > 0 && form !== "inline" && isCapitalised))
    return addressee.prefilled && (form === "inline" || name.part === "any") && !isNameConfirmed ? "likely" : "certain";
  // A word that is nobody's name may be a role or a term of endearment.
  return form === "ownLine" || (isCapitalised && (form === "saluted" || namesakes.length > 0)) ? "likely" : undefined;
}

function detectWrongGreeting(context: CheckContext): Finding[] {
  const { analysis, recipients } = context;
  const { greeted, words, addressingWordCount, greetsGroup } = analysis.cues.opening;
  // Until a word follows the greeting, the user may still be typing it.
  const isComplete = words.length > addressingWordCount || /[,!]\s*\n\s*\S/.test(analysis.content.own);
  if (greeted.length === 0 || !isComplete) return [];
  if (recipients.some(({ address }) => isMailingList(address, analysis))) return [];
  const unmatched = greeted
    .map((name) => ({ name, matches: recipients.map((recipient) => matchGreeting(name, recipient, analysis)) }))
    .filter(({ matches }) => !matches.includes("match"));
  if (unmatched.length === 0) return [];
  const { name, matches } = unmatched[0]!;
  const toRecipients = recipients.filter(({ field }) => field === "to");
  const addressee = toRecipients[0] ?? recipients[0]!;
  const namesakes = findContactsByName(name, analysis).filter(({ address }) => !analysis.directory.isOwn(address));
  const likelihood = getLikelihood(name, matches, addressee, namesakes, analysis);
  if (!likelihood) return [];

  const isPartialMatch = unmatched.length < greeted.length || greetsGroup;
  const canReplace = !isPartialMatch && toRecipients.length === 1;
  const remaining = recipients.filter((recipient) => !canReplace || recipient !== addressee);
  const intended = rankNamesakes(
    namesakes,
    remaining.map(({ address }) => address),
    context,
  );
  if (isPartialMatch && intended.length === 0) return [];
  const replacements = intended.map(
    (person): Remedy => ({ kind: "replace", address: addressee.address, with: person }),
  );
  const additions = intended
    .slice(0, canReplace ? 1 : 2)
    .map((person): Remedy => ({ kind: "add", person, field: "to" }));
  return [
    {
      about: isPartialMatch ? intended[0]!.address : addressee.address,
      likelihood: isPartialMatch || recipients.length > MAX_CERTAIN_RECIPIENT_COUNT ? "likely" : likelihood,
      instances: [`${addressee.address} ${name.words.join(" ")}`],
      message: recipients.length === 1 && !isPartialMatch ? "warningGreetingOther" : "warningGreetingAbsent",
      facts: [{ text: name.written }, { person: addressee.contact }],
      // In a reply, the name is more likely to be wrong than the prefilled recipient.
      remedies: !canReplace || addressee.prefilled ? additions : [...replacements, ...additions],
      scope: [addressee.address, hashText(name.words.join(" "))],
    },
  ];
}

export const greetingRule: Rule<"greeting"> = {
  id: "greeting",
  priority: 90,
  concern: "person",
  nameKey: "warningKindGreeting",
  detect: detectWrongGreeting,
};
