/** Items sorted into numbered groups; within a group they keep their order. */
export interface Groups {
  starts: Int32Array;
  items: Int32Array;
}

/** A counting sort of the items 0 to `itemCount` - 1. */
export function groupItems(itemCount: number, groupCount: number, groupOf: (item: number) => number): Groups {
  const starts = new Int32Array(groupCount + 1);
  for (let item = 0; item < itemCount; item++) starts[groupOf(item) + 1]++;
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const items = new Int32Array(itemCount);
  for (let item = 0; item < itemCount; item++) items[next[groupOf(item)]++] = item;
  return { starts, items };
}

export function membersOf({ starts, items }: Groups, group: number): Int32Array {
  return items.subarray(starts[group], starts[group + 1]);
}
