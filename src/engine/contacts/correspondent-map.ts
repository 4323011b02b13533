import type { Correspondent } from "../index/graph.ts";

/**
 * A map keyed by the correspondents of one index. An array by `id` is much faster than a WeakMap, which holds only
 * those with `id` -1.
 */
export class CorrespondentMap<Value> {
  private readonly byId: (Value | undefined)[] = [];
  private readonly unindexed = new WeakMap<Correspondent, Value>();

  get(correspondent: Correspondent): Value | undefined {
    const { id } = correspondent;
    return id < 0 ? this.unindexed.get(correspondent) : id < this.byId.length ? this.byId[id] : undefined;
  }

  set(correspondent: Correspondent, value: Value): Value {
    const { id } = correspondent;
    while (this.byId.length <= id) this.byId.push(undefined);
    if (id < 0) this.unindexed.set(correspondent, value);
    else this.byId[id] = value;
    return value;
  }

  /** Requires a correspondent with `id` >= 0. */
  delete({ id }: Correspondent): void {
    if (id < this.byId.length) this.byId[id] = undefined;
  }
}
