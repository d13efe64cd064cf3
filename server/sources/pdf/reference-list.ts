import { leadingAuthors } from '../../bibtex/author-list';
import { parseReference } from '../../bibtex/reference';
import type { Paper } from '../../paper';
import { commonest, type Join, type Line, sameSize } from './lines';
import { CAPTION, follows, leadingOf } from './paragraphs';

export interface Reference {
  paper: Paper;
  /** "12" or "Knu84", where the list has labels. */
  label?: string;
  /** As author-year citations write it, such as "2019b". */
  year?: string;
  lines: Line[];
}

const HEADING =
  /^(?:[\dIVXA-Z]{1,4}\.? ?)?(?:references?(?:andnotes|cited|list)?|bibliograph(?:y|ie)|(?:literature|works)cited|literatur(?:verzeichnis)?|r[ée]f[ée]rences|refer[êe]ncias|bibliograf[íi]a|参考文献):?$/i;
const LABELS = [
  /^\[([^\],]{1,12})\]\s*/,
  /^\(?(\d{1,4})[.)]\s+/,
  /^⟦(\d{1,4})⟧\s*/,
  /^(\d{1,4})\s+(?=\p{L})/u,
];
/** Some styles repeat the citation before its reference: "[Smith and Lee, 2003]". */
const NAME_LABEL = /^\[[^\]]{1,200}\]\s*/;
const YEAR = /(?<!\d)(?:1[5-9]|20)\d\d[a-z]?(?!\w)/;
/** The list is over after this many lines that are no part of it. A table can take a whole page. */
const LONGEST_INTERRUPTION = 90;
const WIDEST_INDENT = 45;
const FEWEST_REFERENCES = 2;

const isHeading = ({ text }: Line): boolean => text.length < 40 && HEADING.test(text.replace(/\s/g, ''));

/** Tells the first lines of references from the others: by hanging indent if there is one, else by the gaps. */
function unlabelledStarts(lines: Line[], leading: number): (line: Line, previous?: Line) => boolean {
  const columns = new Map<number, Line[]>();
  for (const line of lines)
    (columns.get(line.column) ?? columns.set(line.column, []).get(line.column)!).push(line);
  const lefts = new Map([...columns].map(([column, own]) => [column, leftEdge(own)]));
  const indent = ({ column, x }: Line): number => x - lefts.get(column)!;
  const sample = lines.slice(0, 40);
  const hangs =
    sample.filter((line) => indent(line) > 3 && indent(line) < WIDEST_INDENT).length > sample.length / 10;
  if (hangs) return (line) => indent(line) <= 3;
  const namesAuthors = (text: string): boolean =>
    /^[.,] |^ ?\(?\d{4}/.test(text.slice(leadingAuthors(text).end || Infinity));
  return (line, previous) =>
    !previous ||
    (line.column === previous.column && !follows(line, previous, leading)) ||
    (/[.\d]$/.test(previous.text) && namesAuthors(line.text));
}

/** Where references start in a column. A wide table may stick out further, so the edge is near the commonest one. */
function leftEdge(column: Line[]): number {
  const usual = commonest(
    column,
    ({ x }) => x,
    ({ text }) => text.length,
  );
  const near = column.filter(
    ({ x, text }) => x > usual - WIDEST_INDENT && text.length > 20 && /^[\p{L}[—]/u.test(text),
  );
  return near.reduce((left, { x }) => Math.min(left, x), usual);
}

/** Whether a text without a label is a reference. After an interruption, it takes a plainer list of authors. */
function isReference(text: string, interrupted: boolean): boolean {
  if (!YEAR.test(text) && !/http|in press|n\.d\./.test(text)) return false;
  const { authors, end } = leadingAuthors(text);
  if (end === 0)
    return !interrupted && text.length < 400 && /^(?:[—–_-]+[ ,.]|[\p{L}\d][^.]{1,60}[.,] )/u.test(text);
  const closed = /^(?:[.,:]| ?\(?\d{4})/.test(text.slice(end)) || text[end - 1] === '.';
  const prose = /\(?\d{4}[a-z]?\)[ ,]+\p{Ll}/uy.test(text.slice(end + 1));
  return closed && !prose && (!interrupted || authors.length > 1 || /\p{Lu}\./u.test(authors[0]));
}

function referenceOf(
  text: string,
  lines: Line[],
  label: string | undefined,
  previous?: Reference,
): Reference {
  const plain = text.replace(/[⟦⟧]/g, '');
  const paper = parseReference(plain);
  if (/^[—–_-]/.test(plain) && previous) paper.authors = previous.paper.authors;
  const year = paper.year && new RegExp(`\\b${paper.year}[a-z]\\b`).exec(plain)?.[0];
  return { paper, label, year: year || paper.year?.toString(), lines };
}

/** Reads a list that starts at the first of the lines, for as long as it goes on. */
function readList(after: Line[], join: Join): Reference[] {
  const size = commonest(
    after.slice(0, 12),
    (line) => line.size,
    ({ text }) => text.length,
  );
  // The next list's heading ends this one. In smaller type, the same word is a running head.
  const end = after.findIndex((line) => isHeading(line) && (line.size > size || sameSize(line.size, size)));
  const lines = after.slice(0, end < 0 ? undefined : end).filter((line) => sameSize(line.size, size));
  const leading = leadingOf(lines.slice(0, 100));
  const labels = LABELS.find((pattern) =>
    lines.slice(0, 3).some(({ text }) => /^1$|\D/.test(pattern.exec(text)?.[1] ?? '')),
  );
  const labelOf = (line: Line): string | undefined => labels?.exec(line.text)?.[1];
  const numbered = lines.slice(0, 3).some((line) => labelOf(line) === '1');
  const isStart = labels ? undefined : unlabelledStarts(lines, leading);
  /** Whether a line opens the reference that would have this number. */
  const opens = (at: number, number: number): boolean =>
    isStart?.(lines[at], lines[at - 1]) ??
    (numbered ? labelOf(lines[at]) === String(number) : /\p{L}/u.test(labelOf(lines[at]) ?? ''));
  /** Where a reference that a column's end broke goes on: after any float, and right above the next one. */
  const resumption = (at: number, next: number): number => {
    const limit = Math.min(lines.length, at + LONGEST_INTERRUPTION);
    let end = at;
    while (labels && end < limit && !opens(end, next)) end++;
    if (end === at || end === limit) return at;
    let start = end - 1;
    while (start > at && follows(lines[start], lines[start - 1], leading)) start--;
    return follows(lines[end], lines[end - 1], 2 * leading) ? start : end;
  };

  const references: Reference[] = [];
  for (let at = 0, idle = 0; at < lines.length && idle < LONGEST_INTERRUPTION;) {
    const [number, from] = [references.length + 1, at];
    const own = opens(at, number) ? [lines[at]] : [];
    for (at++; own.length > 0 && at < lines.length; at++) {
      const last = own.at(-1)!;
      const newColumn = lines[at].column !== last.column;
      if (newColumn) at = resumption(at, number + 1);
      const goesOn = newColumn ? !CAPTION.test(lines[at].text) : follows(lines[at], last, leading);
      if (!goesOn || opens(at, number + 1)) break;
      own.push(lines[at]);
    }
    const text = join(own).replace(labels ?? NAME_LABEL, '');
    if (own.length > 0 && (labels || isReference(text, idle > 3))) {
      references.push(referenceOf(text, own, labelOf(own[0]), references.at(-1)));
      idle = 0;
    } else idle += at - from;
  }
  return references;
}

/** Every list of references: a thesis may have one for each chapter, and a paper another for its supplement. */
export function referenceLists(lines: Line[], join: Join): Reference[][] {
  const lists: Reference[][] = [];
  const taken = new Set<Line>();
  for (const [at, line] of lines.entries()) {
    const headed = isHeading(line);
    // Physics journals print no heading.
    const isFirst =
      /^(?:\[1\]\s|⟦1⟧)/.test(line.text) &&
      at > lines.length / 3 &&
      leadingAuthors(line.text.slice(3).trim()).end > 0;
    const rest = (headed || isFirst) && lines.slice(headed ? at + 1 : at);
    if (!rest || taken.has(line) || taken.has(rest[0])) continue;
    const list = readList(rest, join);
    const dated = list.filter(({ paper }) => paper.year).length;
    if (dated < Math.max(FEWEST_REFERENCES, list.length / 2) || rest.indexOf(list[0].lines[0]) > 10) continue;
    lists.push(list);
    for (const reference of list) for (const own of reference.lines) taken.add(own);
  }
  return lists;
}
