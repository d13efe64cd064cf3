import type { Piece } from './pages';

export interface Line {
  /** Raised numbers stand between ⟦ and ⟧. */
  text: string;
  page: number;
  /** Counts the columns of the whole document. */
  column: number;
  x: number;
  y: number;
  size: number;
}

const [RAISED, LOWERED] = '⟦⟧';
/** Stands for a wide space, as between the cells of a table. */
export const GAP = '\u2003';

export const withoutRaised = (text: string): string => text.replace(/⟦[^⟧]*⟧/g, '');

/** TeX's older fonts draw an accent as a character of its own, before its letter. */
const ACCENTS = new Map(
  [...'´`¨ˆ˜ˇ˘˙˚˝¯¸˛'].map((accent, index) => [
    accent,
    '\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328'[index],
  ]),
);

function composed(text: string): string {
  return text
    .replace(/([cCsS]) ?¸/g, '$1\u0327')
    .replace(/ ?([´`¨ˆ˜ˇ˘˙˚˝¯¸˛]) ?(\p{L})/gu, (whole, accent: string, letter: string) => {
      const gap = whole[0] === ' ' && /\p{Lu}/u.test(letter) ? ' ' : '';
      return gap + letter.replace('ı', 'i') + ACCENTS.get(accent);
    })
    .replace(/\p{Cc}/gu, '')
    .normalize();
}

/** The value that has the most weight, to a fifth of a point. */
export function commonest<T>(
  items: readonly T[],
  value: (item: T) => number,
  weight: (item: T) => number,
): number {
  const totals = new Map<number, number>();
  for (const item of items) {
    const rounded = Math.round(value(item) * 5) / 5;
    totals.set(rounded, (totals.get(rounded) ?? 0) + weight(item));
  }
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

export const sameSize = (a: number, b: number): boolean => Math.abs(a - b) < 0.06 * Math.max(a, b);

function lineOf(pieces: Piece[]): Pick<Line, 'text' | 'x' | 'y' | 'size'> {
  const y = commonest(
    pieces,
    (piece) => piece.y,
    (piece) => piece.text.length * piece.size ** 2,
  );
  // Small capitals are drawn smaller than the type that they are set in.
  const onBaseline = pieces.filter((piece) => Math.abs(piece.y - y) < 1);
  const size = onBaseline.reduce((largest, piece) => Math.max(largest, piece.size), 0);
  let text = '';
  let end = Infinity;
  for (const piece of pieces) {
    if (piece.x - end > 0.13 * size) text += piece.x - end > 1.5 * size ? GAP : ' ';
    const raised = piece.y - y > 0.2 * size && piece.size < 0.9 * size && /^[\d,–−\s-]+$/.test(piece.text);
    text += raised ? RAISED + piece.text + LOWERED : piece.text;
    end = Math.max(end === Infinity ? 0 : end, piece.x + piece.width);
  }
  return {
    text: composed(text.replace(/⟧ ?⟦/g, '')).trim(),
    x: pieces[0].x,
    y,
    size,
  };
}

function rowsOf(page: Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  let tallest: Piece | undefined;
  for (const piece of page.filter(({ turned }) => !turned)) {
    const last = rows.at(-1)?.at(-1);
    const size = Math.max(piece.size, tallest?.size ?? 0);
    const continues = last && Math.abs(piece.y - tallest!.y) < 0.65 * size && piece.x > last.x - 2 * size;
    if (continues) rows.at(-1)!.push(piece);
    else rows.push([piece]);
    if (!continues || piece.size > tallest!.size) tallest = piece;
  }
  return rows;
}

/** Review copies number their lines in the margins. */
function withoutLineNumbers(page: Piece[]): Piece[] {
  const words = page.filter(({ text, turned }) => !turned && /\p{L}{2}/u.test(text));
  const left = words.reduce((edge, { x }) => Math.min(edge, x), Infinity);
  const right = words.reduce((edge, { x, width }) => Math.max(edge, x + width), 0);
  const inMargin = ({ text, x, width }: Piece): boolean =>
    /^\d{1,4}$/.test(text) && (x + width < left - 4 || x > right + 4);
  const heights = page.filter(inMargin).map(({ y }) => y);
  const [low, high] = [
    heights.reduce((a, b) => Math.min(a, b), Infinity),
    heights.reduce((a, b) => Math.max(a, b), 0),
  ];
  const rows = new Set(words.map(({ y }) => Math.round(y)).filter((y) => y >= low - 1 && y <= high + 1));
  // They stand on nearly every line, unlike the labels of references and the numbers of sections.
  return heights.length > Math.max(3, 0.6 * rows.size) ? page.filter((piece) => !inMargin(piece)) : page;
}

/** Drops page numbers, and the lines at the top and bottom that recur from page to page. */
function withoutRunningHeads<T extends { text: string; y: number }>(pages: T[][]): T[][] {
  const pattern = ({ text, y }: T): string => `${Math.round(y / 4)} ${text.replace(/[\d\s]+/g, '')}`;
  const margins = pages.map((lines) => {
    const byHeight = lines.toSorted((a, b) => a.y - b.y);
    return new Set([...byHeight.slice(0, 2), ...byHeight.slice(-2)]);
  });
  const counts = new Map<string, number>();
  for (const lines of margins)
    for (const line of lines) counts.set(pattern(line), (counts.get(pattern(line)) ?? 0) + 1);
  const recurs = (line: T): boolean => counts.get(pattern(line))! >= Math.min(3, Math.max(2, pages.length));
  return pages.map((lines, page) => lines.filter((line) => !(margins[page].has(line) && recurs(line))));
}

/** The lines of a document in reading order. */
export function linesOf(pages: Piece[][]): Line[] {
  let column = 0;
  const rows = withoutRunningHeads(pages.map((page) => rowsOf(withoutLineNumbers(page)).map(lineOf)));
  return rows.flatMap((lines, page) =>
    lines.map((line, index) => {
      if (index === 0 || line.y > lines[index - 1].y + 3 * line.size) column++;
      return { ...line, page, column };
    }),
  );
}

export type Join = (lines: readonly Line[]) => string;

/** Joins lines into text. A hyphen at a line's end stays only in a compound that the document has elsewhere. */
export function joiner(document: readonly Line[]): Join {
  const compounds = new Set(
    document.flatMap(({ text }) => text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []),
  );
  const ending = (text: string, next: string): string => {
    const word = text.slice(Math.max(text.lastIndexOf(' ') + 1, text.length - 200));
    if (/(?:https?:|\b10\.\d{4}|www\.).*(?<=[/.:_=-])$/.test(word) && /^[\p{Ll}\d/]/u.test(next)) return text;
    const head = /(\p{L}*)-$/u.exec(word.slice(-40))?.[1];
    if (head === undefined) return /\d–$/.test(word) ? text : `${text} `;
    const tail = /^\p{Ll}+/u.exec(next)?.[0];
    return head && tail && !compounds.has(`${head.toLowerCase()}-${tail}`) ? text.slice(0, -1) : text;
  };
  return (lines) =>
    lines.map(({ text }, at) => (at + 1 < lines.length ? ending(text, lines[at + 1].text) : text)).join('');
}
