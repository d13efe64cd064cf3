import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { BibitemReader } from '../../server/bibtex/bibitems';
import { readBib } from '../../server/bibtex/entries';
import { plainText } from '../../server/latex/plain-text';
import { surname } from '../../server/paper';
import { parseReference } from '../../server/bibtex/reference';
import { type IndexedProject, letters, Tally } from './corpus';

/** Compares each reference of a .bbl with the .bib entry of the same key. */
export function measureReferences(projects: IndexedProject[]): Tally[] {
  const titles = new Tally('.bbl references with the title of their .bib entry');
  const printed = new Tally('The same, where the .bbl prints that title');
  const bare = new Tally("The same, from the printed text alone, without the .bbl's markup");
  const authors = new Tally('First author right');
  const years = new Tally('Year right');
  for (const { name, folder } of projects) {
    const texts = (pattern: string): { file: string; text: string }[] =>
      globSync(pattern, { cwd: folder, absolute: true }).map((file) => ({
        file,
        text: readFileSync(file, 'utf8'),
      }));
    const truths = new Map(
      texts('**/*.bib').flatMap(({ file, text }) =>
        readBib(file, text).entries.map((entry) => [entry.key, entry.paper]),
      ),
    );
    for (const bbl of texts('**/*.bbl'))
      for (const { key, paper, start, end } of new BibitemReader().read([bbl])[0]) {
        const truth = truths.get(key);
        if (!truth?.title) continue;
        const source = bbl.text.slice(start, end);
        const text = plainText(source.slice(source.indexOf(`{${key}}`) + key.length + 2).replace(/%\n/g, ''));
        const judge = (tally: Tally, title: string): void =>
          tally.count(letters(title) === letters(truth.title), `${name}: ${key}: "${title}" in ${text}`);
        judge(titles, paper.title);
        if (letters(text).includes(letters(truth.title))) {
          judge(printed, paper.title);
          if (!/^\\entry|\\bibinfo|\\APAC/.test(source)) judge(bare, parseReference(text).title);
        }
        const [ours, theirs] = [paper, truth].map(({ authors }) => letters(surname(authors[0] ?? '')));
        if (theirs)
          authors.count(
            ours === theirs,
            `${name}: ${paper.authors[0]}, not ${truth.authors[0]}, in ${text.slice(0, 90)}`,
          );
        if (truth.year)
          years.count(paper.year === truth.year, `${name}: ${paper.year}, not ${truth.year}, in ${text}`);
      }
  }
  return [titles, printed, bare, authors, years];
}
