import { UserError } from '../../errors';
import type { Paper } from '../../paper';
import { lastAtMost } from '../../last-at-most';
import { paperOnFirstPage } from './first-page';
import { showsPublication } from './imprint';
import { joiner, linesOf } from './lines';
import { linksOf } from './links';
import { readPages } from './pages';
import { paragraphsOf } from './paragraphs';
import { referenceLists } from './reference-list';

export interface PdfPaper {
  paper: Paper;
  /** Whether its first page shows that it has appeared. */
  published: boolean;
  /** In the order printed. A title is empty where the style prints none. */
  references: Paper[];
  /** `reference` is an index into `references`; `text` has CITE for it and OTHER for other citations. */
  citations: { reference: number; text: string }[];
}

/** A scan has no text, or only a library's stamp on each page. */
const FEWEST_WORDS_A_PAGE = 15;

/** Reads a paper. A scanned, encrypted, damaged or cut-off file is a UserError, which does not name the file. */
export async function readPdf(bytes: Uint8Array): Promise<PdfPaper> {
  const pages = await readPages(bytes);
  const lines = linesOf(pages);
  const words = lines.reduce((sum, { text }) => sum + (text.match(/\p{L}{2,8}/gu)?.length ?? 0), 0);
  if (words < FEWEST_WORDS_A_PAGE * Math.max(1, pages.length))
    throw new UserError('the PDF has no text to read, as when it is scanned; run OCR on it first');
  const join = joiner(lines);
  const lists = referenceLists(lines, join);
  const references = lists.flat();
  const listed = new Set(references.flatMap((reference) => reference.lines));
  const paragraphs = paragraphsOf(lines.filter((line) => !listed.has(line)));

  // A paragraph cites from the next list. An appendix cites from the list before it.
  const order = new Map(lines.map((line, position) => [line, position]));
  const texts = lists.map((): string[] => []);
  for (const paragraph of paragraphs) {
    const before = lastAtMost(lists, order.get(paragraph[0])!, ([first]) => order.get(first.lines[0])!);
    texts[Math.min(before + 1, lists.length - 1)]?.push(join(paragraph));
  }
  const links = lists.flatMap((list, position) => linksOf(texts[position], list));
  const front = paragraphs.filter(([{ page }]) => page <= lines[0].page + 1);
  const { page: first } = lines[0];
  const hasReferences = references[0]?.lines[0].page === first;
  const paper = paperOnFirstPage(pages[first], front, join, hasReferences);
  // Read by itself, the page keeps the running heads, which is where journals print their names.
  const firstPage = hasReferences ? front.flat() : linesOf([pages[first]]);
  return {
    paper,
    published: showsPublication(paper, firstPage),
    references: references.map(({ paper }) => paper),
    citations: links.map(({ reference, text }) => ({ reference: references.indexOf(reference), text })),
  };
}
