import type { Paper } from '../../paper';
import { cleanPaper } from '../clean-paper';

/** Pasted from a web page or a word processor, a tag may have no-break spaces and a dash. */
const TAGGED_LINE = /^([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s(.*))?$/;
const ENTRY_TYPES = new Map(
  Object.entries({
    article: 'JOUR EJOUR JFULL MGZN NEWS',
    inproceedings: 'CONF CPAPER',
    incollection: 'CHAP ECHAP ENCYC',
    book: 'BOOK EBOOK EDBOOK',
    phdthesis: 'THES',
    techreport: 'RPRT',
    unpublished: 'UNPB MANSCPT PCOMM',
  }).flatMap(([entryType, types]) => types.split(' ').map((type) => [type, entryType] as const)),
);

interface RisItem {
  line: number;
  key?: string;
  paper: Paper;
}

function itemOf(line: number, tags: Map<string, string[]>): RisItem {
  const all = (names: string): string[] | undefined =>
    names
      .split(' ')
      .map((name) => tags.get(name))
      .find((values) => values?.[0]);
  const first = (names: string): string | undefined => all(names)?.[0];
  const paper = cleanPaper({
    title: first('TI T1 CT BT'),
    // People are written "Last, First", so a name without a comma is an organisation's, or a medical "Smith JA".
    authors: all('AU A1 ED A2')?.map((name) =>
      / \p{Lu}{1,2}$/u.test(name) ? name : { whole: name.replace(/,\s*/g, ', ').replace(/, $/, '') },
    ),
    year: first('PY Y1 DA'),
    type: ENTRY_TYPES.get(first('TY') ?? '') ?? 'misc',
    venue: first('JF T2 JO JA J2 C3') ?? (first('TI T1') && first('BT')),
    abstract: first('AB N2'),
    keywords: all('KW')?.join(', '),
    doi: first('DO M3'),
    url: first('UR'),
    volume: first('VL'),
    number: first('IS'),
    pages: [first('SP'), first('EP')].filter(Boolean).join('–'),
    publisher: first('PB'),
  });
  return { line, key: first('ID'), paper };
}

/** The references of an RIS export. One runs from its TY line to the next, so a missing ER costs nothing. */
export function readRis(text: string): RisItem[] {
  const items: { line: number; tags: Map<string, string[]> }[] = [];
  let values: string[] = [];
  text.split(/\r\n?|\n/).forEach((line, position) => {
    // Exports that were joined into one file keep their byte order marks.
    const [, tag, value = ''] = TAGGED_LINE.exec(line.replace(/^\uFEFF/, '').trimEnd()) ?? [];
    if (tag === 'TY') items.push({ line: position + 1, tags: new Map() });
    const tags = items.at(-1)?.tags;
    if (!tags) return;
    if (!tag) values[values.length - 1] += ` ${line}`;
    else {
      tags.set(tag, (values = tags.get(tag) ?? []));
      values.push(value);
    }
  });
  return items.map(({ line, tags }) =>
    itemOf(line, new Map([...tags].map(([tag, list]) => [tag, list.map((value) => value.trim())]))),
  );
}
