/** In a list ordered by offset, the index of the last item that starts at or before `offset`; -1 if none does. */
export function lastAtMost<T>(
  items: readonly T[],
  offset: number,
  startOf: (item: T, index: number) => number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (startOf(items[middle], middle) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
