/** Remembers what `make` gives for each word, and starts afresh after `most` of them. */
export function cachedByWord<Value>(most: number, make: (word: string) => Value): (word: string) => Value {
  // Indexing looks up tens of millions of words, and a plain object finds them faster than a Map or an LRU cache.
  let known: Record<string, Value | undefined> = Object.create(null);
  let count = 0;
  return (word) => {
    const value = known[word];
    if (value !== undefined) return value;
    if (++count > most) [known, count] = [Object.create(null), 1];
    return (known[word] = make(word));
  };
}
