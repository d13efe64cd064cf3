import { leadingAuthors } from '../../bibtex/author-list';
import { parseReference } from '../../bibtex/reference';
import type { Paper } from '../../paper';
import { commonest, type Line, sameSize } from './lines';
import { follows, leadingOf } from './paragraphs';

export interface Reference {
  paper: Paper;
  /** "12" or "Knu84", where the list has labels. */
  label?: string;
  /** As author-year citations write it, such as "2019b". */
  year?: string;
  lines: Line[];
}

type Join = (lines: readonly Line[]) => string;

const HEADING =
  /^(?:[\dIVXA-Z]{1,4}\.? ?)?(?:references?(?:andnotes|cited|list)?|bibliograph(?:y|ie)|(?:literature|works)cited|literatur(?:verzeichnis)?|r[ée]f[ée]rences|refer[êe]ncias|bibliograf[íi]a|参考文献):?$/i;
const LABELS = [
  /^\[([^\]]{1,14})\]\s*/,
  /^\(?(\d{1,4})[.)]\s+/,
  /^⟦(\d{1,4})⟧\s*/,
  /^(\d{1,4})\s+(?=\p{L})/u,
];
const YEAR = /(?<!\d)(?:1[5-9]|20)\d\d[a-z]?(?!\w)/;
/** The list is over after this many lines that are no part of it. A table can take a whole page. */
const LONGEST_INTERRUPTION = 90;
const WIDEST_INDENT = 45;
const FEWEST_REFERENCES = 2;

/** Tells the first lines of references from the others: by hanging indent if there is one, else by the gaps. */
function unlabelledStarts(lines: Line[], leading: number): (line: Line, previous?: Line) => boolean {
  const lefts = new Map<number, number>();
  const long = lines.filter(({ text }) => text.length > 30 && !text.includes('\u2003'));
  for (const { column, x } of long) lefts.set(column, Math.min(x, lefts.get(column) ?? x));
  const indent = ({ column, x }: Line): number => x - (lefts.get(column) ?? x);
  const sample = lines.slice(0, 40);
  const hangs =
    sample.filter((line) => indent(line) > 3 && indent(line) < WIDEST_INDENT).length > sample.length / 10;
  if (hangs) return (line) => indent(line) <= 3;
  return (line, previous) =>
    !previous ||
    (!follows(line, previous, leading) && line.column === previous.column) ||
    (/[.\d]$/.test(previous.text) &&
      /^[\p{Lu}][^ ]*,? \p{Lu}/u.test(line.text) &&
      leadingAuthors(line.text).end > 0 &&
      line.text.includes(','));
}

function isPlausible(text: string, labelled: boolean): boolean {
  if (labelled) return true;
  if (/^[—–_-]{1,}[ ,.]/.test(text)) return YEAR.test(text);
  const { end } = leadingAuthors(text);
  const dated = YEAR.test(text) || /http|in press|n\.d\./.test(text);
  return (
    dated &&
    (end > 0
      ? /^[.,:]| ?\(?\d{4}|(?<=\.) /y.test(text.slice(end)) || text[end - 1] === '.'
      : /^\p{Lu}[^.]{1,40}[.,] /u.test(text) && text.length < 400)
  );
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
  const lines = after.filter((line) => sameSize(line.size, size));
  const leading = leadingOf(lines.slice(0, 100));
  const labels = LABELS.find((pattern) =>
    lines.slice(0, 3).some(({ text }) => /^1$|\D/.test(pattern.exec(text)?.[1] ?? '')),
  );
  const isStart = unlabelledStarts(lines, leading);
  const references: Reference[] = [];
  const labelOf = (line: Line): string | undefined => labels?.exec(line.text)?.[1];
  const opens = (at: number, count: number): boolean => {
    const label = labelOf(lines[at]);
    if (!labels) return isStart(lines[at], lines[at - 1]);
    return /^\d+$/.test(label ?? '')
      ? Number(label) === count + 1
      : !!label && !/^1$/.test(references[0]?.label ?? '') && /\d/.test(label);
  };
  for (
    let at = 0, idle = 0;
    at < lines.length && idle < LONGEST_INTERRUPTION && !HEADING.test(lines[at].text);
  ) {
    if (!opens(at, references.length)) {
      [at, idle] = [at + 1, idle + 1];
      continue;
    }
    const own = [lines[at++]];
    const continues = (line: Line, last: Line): boolean =>
      follows(line, last, leading) ||
      (line.column !== last.column && (!/\.$/.test(last.text) || !isStart(line, last)));
    while (at < lines.length && !opens(at, references.length + 1) && continues(lines[at], own.at(-1)!))
      own.push(lines[at++]);
    const text = join(own).replace(labels ?? '', '');
    // After an interruption, it takes more than a name and a year to be sure that the list goes on.
    const plausible =
      isPlausible(text, !!labels) &&
      (labels ||
        idle < 4 ||
        (own.length > 1 &&
          leadingAuthors(text).end > 12 &&
          /\d\S*$/.test(text) &&
          YEAR.test(text.slice(-60))) ||
        /^[^.]*\., /.test(text.slice(0, 30)));
    if (plausible) references.push(referenceOf(text, own, labelOf(own[0]), references.at(-1)));
    idle = plausible ? 0 : idle + own.length;
  }
  return references;
}

/** Every list of references: a thesis may have one for each chapter, and a paper another for its supplement. */
export function referenceLists(lines: Line[], join: Join): Reference[][] {
  const lists: Reference[][] = [];
  const taken = new Set<Line>();
  for (const [at, line] of lines.entries()) {
    const isHeading = line.text.length < 40 && HEADING.test(line.text.replace(/\s/g, ''));
    // Physics journals print no heading.
    const isFirst =
      /^(?:\[1\]\s|⟦1⟧)/.test(line.text) &&
      at > lines.length / 3 &&
      leadingAuthors(line.text.slice(3).trim()).end > 0;
    const rest = (isHeading || isFirst) && lines.slice(isHeading ? at + 1 : at);
    if (!rest || taken.has(line) || taken.has(rest[0])) continue;
    const list = readList(rest, join);
    const dated = list.filter(({ paper }) => paper.year).length;
    if (dated < Math.max(FEWEST_REFERENCES, list.length / 2) || rest.indexOf(list[0].lines[0]) > 10) continue;
    lists.push(list);
    for (const reference of list) for (const own of reference.lines) taken.add(own);
  }
  return lists;
}
