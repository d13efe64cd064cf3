import type { Fact } from '../latex/facts';
import type { Flow } from '../latex/flow';
import type { Citation } from './manuscript';
import type { Place } from './tex-file';

/**
 * Places in a row, of which only the last can have facts. A book has far fewer runs than blocks, and a
 * walk passes in one step over a run that it enters as the last walk did.
 */
export interface Run {
  places: Place[];
  last: Place;
  facts: readonly Fact[];
  end: number;
  /** Of the macros, which none of its places but the last can change. */
  state: object;
  passed: Passing | undefined;
}

/** Where a walk stands. Text before \begin{document} is not `inBody`. */
type Standing = Pick<Place, 'earlier' | 'sections' | 'citations' | 'ignored'> & { inBody: boolean };

/** How a walk entered a run, and what the run added. */
export interface Passing extends Standing {
  citing: Place[];
  citeCount: number;
  lastProse: Flow | undefined;
  /** The citations of its places, as they were last made under a heading. */
  made: { heading?: string; citations: Citation[] } | undefined;
}

/** Tells each place what comes before it. */
function passOver(
  places: readonly Place[],
  { earlier, sections, citations, ignored, inBody }: Standing,
): Passing {
  const citing: Place[] = [];
  let [citeCount, lastProse] = [0, earlier];
  for (const place of places) {
    place.earlier = lastProse;
    place.sections = sections;
    place.citations = citations + citeCount;
    place.ignored = ignored;
    if (ignored) continue;
    if (place.prose && inBody) lastProse = place.prose;
    if (place.citeCount > 0) citing.push(place);
    citeCount += place.citeCount;
  }
  return { earlier, sections, citations, ignored, inBody, citing, citeCount, lastProse, made: undefined };
}

export function pass(run: Run, standing: Standing): Passing {
  const { passed } = run;
  const isSame =
    passed?.sections === standing.sections &&
    passed.citations === standing.citations &&
    passed.earlier === standing.earlier &&
    passed.ignored === standing.ignored &&
    passed.inBody === standing.inBody;
  return isSame ? passed : (run.passed = passOver(run.places, standing));
}
