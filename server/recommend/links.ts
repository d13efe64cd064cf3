import type { Advisor } from './advisor';
import type { Draft } from './question';

const CLOSEST = 2;

/** Citations among some papers, and for each paper the few others that the library cites with it most. */
export function linksAmong(
  { catalogue, self }: Draft,
  slots: readonly (number | undefined)[],
): ReturnType<Advisor['links']> {
  const { library } = catalogue;
  const positions = new Map<number, number>();
  slots.forEach((slot, position) => {
    const number = slot === undefined ? undefined : catalogue.numberOf(slot);
    if (number !== undefined) positions.set(number, position);
  });
  const shown = (papers: Int32Array): number[] => [...papers].flatMap((paper) => positions.get(paper) ?? []);
  const links = new Map<string, ReturnType<Advisor['links']>[number]>();
  const pair = (a: number, b: number): string => `${Math.min(a, b)} ${Math.max(a, b)}`;
  for (const [number, from] of positions) {
    const counts = new Map<number, number>();
    for (const citer of library.citers(number).filter((other) => other !== self)) {
      for (const to of shown(library.references(citer)))
        if (to !== from) counts.set(to, (counts.get(to) ?? 0) + 1);
    }
    for (const [to] of [...counts].sort((a, b) => b[1] - a[1]).slice(0, CLOSEST)) {
      if (!links.has(pair(from, to))) links.set(pair(from, to), { from, to, kind: 'cited-together' });
    }
    for (const to of shown(library.references(number)))
      links.set(pair(from, to), { from, to, kind: 'cites' });
  }
  return [...links.values()];
}
