import type { Contact } from "../../../mail/types.ts";
import type { Correspondent } from "../../index/graph.ts";
import { Relation } from "../../index/segment.ts";
import { computeDecay } from "../../math/graus.ts";
import { DAY } from "../../time.ts";
import type { Directory } from "../directory.ts";
import { isChosenByUser } from "../verification.ts";
import { searchCards } from "./card-search.ts";
import { findBestMatches } from "./typed-search.ts";

const MAX_COMPLETIONS = 8;
const HALF_LIFE_MS = 180 * DAY;

/** Returns the addresses that match `letters` and were chosen by the user, unless a card matches too. Best first. */
export function findCompletions(directory: Directory, letters: string, now: number): Contact[] {
  const isListedByThunderbird = (candidate: Correspondent): boolean =>
    directory.hasCard(candidate) &&
    (!directory.mayHaveSeveralNames(candidate) || searchCards(directory.getCards(candidate), letters).length > 0);
  function getScore(candidate: Correspondent): number {
    const [sentCount, receivedCount] = [
      candidate.countMessages(Relation.sent),
      candidate.countMessages(Relation.received),
    ];
    if (sentCount === 0 || isListedByThunderbird(candidate)) return 0;
    return (sentCount + receivedCount / 10) * (0.1 + computeDecay(now - candidate.lastDate, HALF_LIFE_MS));
  }
  const isCompletable = (candidate: Correspondent): boolean =>
    isChosenByUser(candidate) &&
    directory.isOfferable(candidate) &&
    !directory.getPerson(candidate).former.includes(candidate);
  return findBestMatches(directory, letters, { limit: MAX_COMPLETIONS, score: getScore, accepts: isCompletable }).map(
    (candidate) => directory.getContact(candidate),
  );
}
