import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import type { Content } from "../../mail/types.ts";
import { getOrCreate, getRecordRecipients, incrementCount, type Scores } from "./counting.ts";
import { VectorSpace, type Weighting } from "./vector-space.ts";
import { normaliseVector, type Vector } from "./vectors.ts";

class NeighbourIndex {
  private readonly postings = new Map<number, { messages: number[]; values: number[] }>();
  private readonly people: string[][] = [];

  add(vector: Vector, people: string[]): void {
    const { ids, values } = normaliseVector(vector);
    ids.forEach((id, index) => {
      const posting = getOrCreate(this.postings, id, () => ({ messages: [], values: [] }));
      posting.messages.push(this.people.length);
      posting.values.push(values[index]!);
    });
    this.people.push(people);
  }

  /** Returns the `count` messages most similar to `query`. Ties favour the latest. */
  findNearest(query: Vector, count: number): { people: string[]; cosine: number }[] {
    const cosines = new Float64Array(this.people.length);
    query.ids.forEach((id, index) => {
      const { messages, values } = this.postings.get(id)!;
      for (let entry = 0; entry < messages.length; entry++) {
        cosines[messages[entry]!]! += values[entry]! * query.values[index]!;
      }
    });
    const minCosine = cosines.toSorted().at(-count) ?? 0;
    return [...cosines.keys()]
      .filter((message) => cosines[message]! > 0 && cosines[message]! >= minCosine)
      .sort((a, b) => cosines[b]! - cosines[a]! || b - a)
      .slice(0, count)
      .map((message) => ({ people: this.people[message]!, cosine: cosines[message]! }));
  }
}

/** k-nearest-neighbours ranker: each of the most similar sent messages adds its cosine to its recipients' scores. */
export class NearestRanker implements Ranker {
  private readonly neighbourCount: number;
  private readonly tokenizeContent: (content: Content) => string[];
  private readonly space: VectorSpace<NeighbourIndex>;

  constructor(neighbourCount: number, weighting: Weighting, tokenizeContent: (content: Content) => string[]) {
    this.neighbourCount = neighbourCount;
    this.tokenizeContent = tokenizeContent;
    this.space = new VectorSpace(weighting, () => new NeighbourIndex());
  }

  learn(record: MailRecord): void {
    if (record.sent) this.space.add(this.tokenizeContent(record.content), getRecordRecipients(record));
  }

  computeVotes(content: Content): Scores {
    const votes: Scores = new Map();
    for (const { people, cosine } of this.space.index.findNearest(
      this.space.buildQueryVector(this.tokenizeContent(content)),
      this.neighbourCount,
    )) {
      for (const address of people) incrementCount(votes, address, cosine);
    }
    return votes;
  }

  rank(draft: Draft): string[] {
    return selectTopAddresses(this.computeVotes(draft.content), draft);
  }
}
