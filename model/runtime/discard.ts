/**
 * Empties a large array that is done with. One that has lived a while would keep its memory until a full
 * collection, which an idle server never runs. Moved to a new owner, it goes with the next small one.
 */
export function discard({ buffer }: ArrayBufferView): void {
  structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
