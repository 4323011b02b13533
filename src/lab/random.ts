/** Returns a number in [0, 1), like `Math.random`. */
export type Random = () => number;

/** Returns a deterministic PRNG for `seed`: a Weyl sequence passed through a 32-bit mixer. */
export function createSeededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
