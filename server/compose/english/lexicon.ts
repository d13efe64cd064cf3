// How English words are spelt and used in papers. scripts/build-lexicon.ts derives the file from dictionaries
// and citing sentences. Taggers trained on news misread titles, where "models" or "control" is seldom a verb.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { assetPath } from '../../../model/assets';

export const LEXICON_FILE = 'model/weights/lexicon.txt.gz';

export interface Usage {
  /** In the middle of a sentence: "network", "Bayesian", "DNA". */
  spelling: string;
  /** Any of n (noun), v (verb), j (adjective), r (adverb), and for a noun that usually has "a", "the" or no
   * article, c, d or m. With f, it is familiar in science. With e, it is either a name or an ordinary word: "python". */
  classes: string;
  /** From 0 to 9: how often this very form is a verb and not a noun. */
  verbness?: number;
}

let lines: string | undefined;

/** The lines, "spelling:classes:verbness", are sorted by their lower-case spelling. */
export function usageOf(word: string): Usage | undefined {
  lines ??= `${gunzipSync(readFileSync(assetPath(LEXICON_FILE)))}\n`;
  const wanted = word.toLowerCase();
  for (let low = 0, high = lines.length; low < high;) {
    const start = lines.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    const end = lines.indexOf('\n', start);
    const found = lines.slice(start, lines.indexOf(':', start)).toLowerCase();
    if (found === wanted) {
      const [spelling, classes, verbness] = lines.slice(start, end).split(':');
      return { spelling, classes, verbness: verbness ? Number(verbness) : undefined };
    }
    if (found < wanted) low = end + 1;
    else high = start;
  }
  return undefined;
}
