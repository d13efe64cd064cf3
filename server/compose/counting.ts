export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The first item with the highest value; undefined when there is none. */
export function bestBy<T>(items: Iterable<T>, value: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const current = value(item);
    if (current > highest) [best, highest] = [item, current];
  }
  return best;
}

export function mostCommon<T>(items: Iterable<T>): T | undefined {
  return bestBy(tally(items), ([, count]) => count)?.[0];
}

/** The share of items that pass; 0 when there is none. */
export function share<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return items.filter(passes).length / (items.length || 1);
}
