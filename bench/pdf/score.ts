import { readFileSync } from 'node:fs';
import { CITE } from '../../model/text/markers';
import { BibitemReader } from '../../server/bibtex/bibitems';
import { type Paper, surname } from '../../server/paper';
import type { PdfPaper } from '../../server/sources/pdf/read-pdf';
import { letters, Tally } from '../reading/corpus';
import type { Compiled } from './corpus';

export const newTallies = (): Record<'references' | 'real' | 'linked' | 'right' | 'titles', Tally> => ({
  references: new Tally('References found'),
  real: new Tally('Found references that are real'),
  linked: new Tally('Citing sentences linked'),
  right: new Tally('Links right'),
  titles: new Tally("The paper's own title right"),
});

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .replace(/\[[A-Z]+\]/g, ' ')
      .split(/[\s–—/-]+/)
      .map(letters)
      .filter((word) => /\p{L}{2}/u.test(word)),
  );

/** The share of the words of `part` that `whole` has too. */
function share(part: Set<string>, whole: Set<string>): number {
  return part.size === 0 ? 1 : [...part].filter((word) => whole.has(word)).length / part.size;
}

/** The same title, give or take a word in five; or, where none is printed, the same author, year and first page. */
function isSame(found: Paper, truth: Paper): boolean {
  const [a, b] = [found, truth].map(({ title }) => wordsOf(title));
  if (found.title)
    return (
      letters(found.title) === letters(truth.title) ||
      (b.size > 0 && a.size > 0 && Math.min(share(a, b), share(b, a)) >= 0.8)
    );
  const [ours, theirs] = [found, truth].map(
    ({ authors, year }) => `${letters(surname(authors[0] ?? ''))} ${year}`,
  );
  return ours === theirs && (!found.volume || !truth.volume || found.volume === truth.volume);
}

/** Compares what was read from a PDF with the source that it was compiled from. */
export function score(
  { name, pdf, manuscript }: Compiled,
  read: PdfPaper,
  firstPage: string,
  tallies: ReturnType<typeof newTallies>,
): void {
  const inline = manuscript.bibliographies.filter(
    ({ format, file }) => format === 'bibitems' && manuscript.files.has(file),
  );
  const printed =
    inline.length > 0
      ? inline.flatMap(({ entries }) => entries)
      : new BibitemReader().read([{ file: pdf, text: readFileSync(pdf.replace(/pdf$/, 'bbl'), 'utf8') }])[0];
  const truths = printed.map(({ key, paper }) => ({
    key: key.toLowerCase(),
    paper: manuscript.entries.get(key)?.paper ?? paper,
  }));
  const keysOf = read.references.map((found) =>
    truths.filter(({ paper }) => isSame(found, paper)).map(({ key }) => key),
  );
  for (const { key, paper } of truths)
    tallies.references.count(
      keysOf.some((keys) => keys.includes(key)),
      `${name}: ${paper.title}`,
    );
  for (const [at, found] of read.references.entries())
    tallies.real.count(keysOf[at].length > 0, `${name}: ${JSON.stringify(found)}`);

  const sources = manuscript.citations
    .filter(({ form }) => form !== 'silent')
    .flatMap(({ keys, passage }) => {
      const text = passage.before + CITE + passage.after;
      return keys.map(({ key }) => ({ key: key.toLowerCase(), text, words: wordsOf(text) }));
    });
  const links = read.citations.map(({ reference, text }) => ({
    keys: keysOf[reference],
    text,
    words: wordsOf(text),
    reference,
  }));
  for (const { key, text, words } of sources)
    tallies.linked.count(
      links.some((link) => link.keys.includes(key) && share(words, link.words) >= 0.6),
      `${name}: ${key}: ${text}`,
    );
  for (const link of links) {
    const overlaps = (words: Set<string>): boolean =>
      Math.max(share(words, link.words), share(link.words, words)) >= 0.6;
    const holds = sources.some(({ key, words }) => link.keys.includes(key) && overlaps(words));
    tallies.right.count(
      holds,
      `${name}: ${link.keys[0] ?? `unmatched "${read.references[link.reference].title}"`}: ${link.text}`,
    );
  }
  // A stand-in for a missing class may not print the title.
  if (manuscript.paper.title && letters(firstPage).includes(letters(manuscript.paper.title)))
    tallies.titles.count(isSame(read.paper, manuscript.paper), `${name}: ${read.paper.title}`);
}
