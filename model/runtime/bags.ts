// A list of ids is never changed once it has been used: what was worked out from it, and its copy on a GPU, are kept.

/** Lists of row numbers, packed: list `i` is `ids[offsets[i] .. offsets[i + 1])`. Any list may be empty. */
export interface Bags {
  offsets: Int32Array;
  ids: Int32Array;
}

/** The id of a row of zeros, which takes no gradient. */
export const NO_ROW = -1;

const FEWEST_REMEMBERED = 1024;

/** Several operations of a step, and their gradients, ask the same of one long list. */
function remembered<T>(work: (list: Int32Array, size: number) => T): (list: Int32Array, size?: number) => T {
  const known = new WeakMap<Int32Array, { size: number; result: T }>();
  return (list, size = 0) => {
    if (list.length < FEWEST_REMEMBERED) return work(list, size);
    if (known.get(list)?.size !== size) known.set(list, { size, result: work(list, size) });
    return known.get(list)!.result;
  };
}

export function packBags(lists: readonly ArrayLike<number>[]): Bags {
  const offsets = new Int32Array(lists.length + 1);
  for (let i = 0; i < lists.length; i++) offsets[i + 1] = offsets[i] + lists[i].length;
  const ids = new Int32Array(offsets[lists.length]);
  for (let i = 0; i < lists.length; i++) if (lists[i].length > 0) ids.set(lists[i], offsets[i]);
  return { offsets, ids };
}

/** 0, 1, ..., count - 1. */
export function range(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** `values[i]` for each `i` of `positions`. */
export function pick(values: Int32Array, positions: Int32Array): Int32Array {
  const picked = new Int32Array(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = values[positions[i]];
  return picked;
}

/** For each of `bags`, the positions of its entries. */
export function spans(offsets: Int32Array, bags: Int32Array): Bags {
  const starts = new Int32Array(bags.length + 1);
  for (let i = 0; i < bags.length; i++) starts[i + 1] = starts[i] + offsets[bags[i] + 1] - offsets[bags[i]];
  const ids = new Int32Array(starts[bags.length]);
  for (let i = 0, end = 0; i < bags.length; i++)
    for (let entry = offsets[bags[i]]; end < starts[i + 1]; entry++) ids[end++] = entry;
  return { offsets: starts, ids };
}

/** For each entry, the number of its bag. */
export const owners = remembered((offsets): Int32Array => {
  const owner = new Int32Array(offsets[offsets.length - 1]);
  for (let bag = 0; bag + 1 < offsets.length; bag++)
    for (let entry = offsets[bag]; entry < offsets[bag + 1]; entry++) owner[entry] = bag;
  return owner;
});

export function longestBag(offsets: Int32Array): number {
  let longest = 0;
  for (let bag = 1; bag < offsets.length; bag++) longest = Math.max(longest, offsets[bag] - offsets[bag - 1]);
  return longest;
}

export function longestFirst(offsets: Int32Array): Int32Array {
  return range(offsets.length - 1).sort(
    (a, b) => offsets[b + 1] - offsets[b] - (offsets[a + 1] - offsets[a]),
  );
}

/** For each of `rowCount` rows, the positions in `ids` that name it. */
export const invert: (ids: Int32Array, rowCount: number) => Bags = remembered((ids, rowCount) => {
  const offsets = new Int32Array(rowCount + 1);
  for (let i = 0; i < ids.length; i++) if (ids[i] !== NO_ROW) offsets[ids[i] + 1]++;
  for (let row = 0; row < rowCount; row++) offsets[row + 1] += offsets[row];
  const next = offsets.slice();
  const positions = new Int32Array(offsets[rowCount]);
  for (let i = 0; i < ids.length; i++) if (ids[i] !== NO_ROW) positions[next[ids[i]]++] = i;
  return { offsets, ids: positions };
});

/** All zero between calls. Holds one more than each id's place, at the id plus one. */
let seen = new Int32Array(0);

/** The distinct ids in order of appearance, and where each of `ids` stands among them. */
export const distinct: (ids: Int32Array, rowCount: number) => Record<'values' | 'places', Int32Array> =
  remembered((ids, rowCount) => {
    if (seen.length <= rowCount) seen = new Int32Array(rowCount + 1);
    const values = new Int32Array(ids.length);
    const places = new Int32Array(ids.length);
    let count = 0;
    for (let i = 0; i < ids.length; i++) {
      if (seen[ids[i] + 1] === 0) {
        values[count++] = ids[i];
        seen[ids[i] + 1] = count;
      }
      places[i] = seen[ids[i] + 1] - 1;
    }
    for (let i = 0; i < count; i++) seen[values[i] + 1] = 0;
    return { values: values.subarray(0, count), places };
  });

/** Kernels do not check bounds: a stray id would read another tensor's memory. */
export const checkIds: (ids: Int32Array, rowCount: number) => void = remembered((ids, rowCount) => {
  for (let i = 0; i < ids.length; i++)
    if (ids[i] < NO_ROW || ids[i] >= rowCount)
      throw new RangeError(`Row ${ids[i]} of a table of ${rowCount}.`);
});
