import { findArxiv, findDoi } from '../../bibtex/identifiers';
import { namesInByline } from '../../bibtex/names';
import { isDeposit } from '../../library/versions';
import type { Paper } from '../../paper';
import { type Join, type Line, sameSize, withoutRaised } from './lines';
import type { Piece } from './pages';

const ABSTRACT = /^(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\b[\s.:—–-]*/i;
const INTRODUCTION = /^(?:[1I]\.?\s*)?(?:introduction|key ?words|index terms)/i;
const DATED =
  /(?:©|\([cC]\)|Copyright|Published|Accepted|Proceedings|Conference|Dated:)[^\n]{0,80}?\b((?:19|20)\d\d)\b/;
/** What journals print larger than the title. */
const MASTHEAD = /^(?:(?:the )?journal of|arxiv|(?:research|original|review) (?:article|paper)|contents$)/i;
const SHORTEST_ABSTRACT = 200;

/** What a paper says about itself on its first page. `paragraphs` are those of its first pages. */
export function paperOnFirstPage(
  page: Piece[],
  paragraphs: Line[][],
  join: Join,
  hasReferences: boolean,
): Paper {
  const textOf = (lines: Line[]): string => withoutRaised(join(lines)).replace(/\s+/g, ' ');
  const lines = paragraphs.flat();
  const candidates = lines.filter(
    ({ page, text }) => page === lines[0].page && /\p{L}{3}/u.test(text) && !MASTHEAD.test(text),
  );
  const largest = candidates.slice(0, 40).reduce((a, b) => (b.size > a.size + 0.1 ? b : a), candidates[0]);
  const start = Math.max(0, lines.indexOf(largest));
  const inTitle = (line: Line, at: number): boolean =>
    at === 0 ||
    (at < 4 && sameSize(line.size, largest.size) && lines[start + at - 1].y - line.y < 2.1 * line.size);
  const length = largest ? lines.slice(start).findIndex((line, at) => !inTitle(line, at)) : 0;
  const title = textOf(lines.slice(start, start + Math.max(1, length))).replace(/[\s∗*†‡]+$/, '');

  const labelled = paragraphs.findIndex((paragraph) => paragraph.some(({ text }) => ABSTRACT.test(text)));
  const opening =
    paragraphs
      .slice(Math.max(0, labelled))
      .find(
        (paragraph) =>
          textOf(paragraph).length > SHORTEST_ABSTRACT &&
          / \p{Ll}+ \p{Ll}+ \p{Ll}+ \p{Ll}+ /u.test(textOf(paragraph)),
      ) ?? [];
  const body = opening.slice(
    Math.max(
      0,
      opening.findIndex(({ text }) => ABSTRACT.test(text)),
    ),
  );
  const stop = body.findIndex(({ text }) => INTRODUCTION.test(text));
  const afterIntroduction =
    labelled < 0 && lines.slice(0, lines.indexOf(body[0])).some(({ text }) => INTRODUCTION.test(text));
  const abstract = afterIntroduction
    ? ''
    : textOf(stop < 0 ? body : body.slice(0, stop)).replace(ABSTRACT, '');

  const byline = lines.slice(start + length, Math.min(lines.indexOf(body[0]), start + length + 30));
  const named = byline.filter(({ text, size }) => size > 0.94 * byline[0].size && !ABSTRACT.test(text));
  const authors = namesInByline(named.map(({ text }) => text.replace(/⟦[^⟧]*⟧|[\p{S}*†‡§¶\u2003]/gu, ',')));

  // Running heads hold the DOI and year too, but so would the references of a one-page paper.
  const everything = (hasReferences ? lines : page).map(({ text }) => text).join(' ');
  const arxiv = findArxiv(
    page
      .filter(({ turned }) => turned)
      .map(({ text }) => text)
      .join(' '),
  );
  const doi = findDoi(everything.replace(/10\.\d+\/\S*/g, (found) => (isDeposit(found) ? '' : found)));
  const year =
    DATED.exec(everything)?.[1] ?? (arxiv && /^\d/.test(arxiv) ? `20${arxiv.slice(0, 2)}` : undefined);
  return {
    title,
    authors,
    ...(year && { year: Number(year) }),
    ...(abstract && { abstract }),
    ...(doi && { doi }),
    ...(arxiv && { arxiv }),
  };
}
