import v8 from "node:v8";

/** Each only tells V8 when an optimisation is worth its cost. None changes what code does. */
const FLAGS = [
  // The optimising compiler competes for the cores, and finishes too late.
  "--max-optimized-bytecode-size=0",
  // Most of our patterns run only a few times.
  "--regexp-tier-up-ticks=100",
  "--no-regexp-peephole-optimization",
  // A small heap is collected before the helpers have woken.
  "--no-parallel-scavenge",
];

/**
 * Tunes V8 for work that ends within a second or two. Call it once the code is loaded: what loads later is compiled
 * anew, as a code cache is valid only under the flags that made it.
 */
export function expectShortRun(): void {
  v8.setFlagsFromString(FLAGS.join(" "));
}
