import type { Span } from '../../problem';

export interface NamedWork {
  /** Of the first author, as printed. */
  surname: string;
  /** Where the citation prints one, to tell namesakes apart. */
  initial?: string;
  /** With its letter, such as "2019b". */
  year: string;
  /** The second author's surname, or "others" for "et al.". */
  second?: string;
}

/** A citation as printed. It has `numbers`, `labels` or `names`. */
export interface Marker extends Span {
  style: 'brackets' | 'parentheses' | 'raised' | 'labels' | 'names';
  numbers?: number[];
  /** Such as "Knu84". */
  labels?: string[];
  names?: NamedWork[];
}

const NUMBERS = String.raw`\d{1,4}(?: ?[,;–−-]{1,2} ?\d{1,4}){0,60}`;
const NOTE = String.raw`(?:, ?(?:p\.|pp\.|§|\p{L}{2,12}\.? )[^\][]{0,30})?`;
const NUMBERED: [Marker['style'], RegExp][] = [
  [
    'brackets',
    new RegExp(String.raw`(?<![∈=×∼] ?)\[ ?(${NUMBERS}(?:\] ?[–-] ?\[\d{1,4})?)${NOTE} ?\]`, 'gu'),
  ],
  ['parentheses', new RegExp(String.raw`(?<!(?:Eqs?\.|[eE]quations?|^) ?|\w)\((${NUMBERS})\)`, 'gu')],
  [
    'raised',
    new RegExp(
      String.raw`(?<=\p{L}{2}[.,;:)]{0,2} ?|[.,)])(?<!\b(?:[cmkn]m|cos|sin|log))⟦(${NUMBERS})⟧`,
      'gu',
    ),
  ],
];
const LABEL = String.raw`\p{L}[\p{L}+ ]{1,7}\d\d[a-z]?`;
const LABELLED = new RegExp(String.raw`\[(${LABEL}(?:[,;] ?${LABEL}){0,40})${NOTE}\]`, 'gu');

const NAME = String.raw`(?:(?:[vV][ao]n|[dD]e[lnr]?|[dD][aiou]|[lL][ae]|te[nr]) ){0,2}(?:[dl]’)?\p{Lu}[\p{L}’'-]{1,30}(?: (?:Collaboration|Team|Consortium|Jr\.?))?`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d[a-z]?(?![\p{L}\d])`;
const YEARS = String.raw`${YEAR}(?:[,;] ?(?:${YEAR}|[a-z](?=[,;)\]]))){0,10}`;
const AUTHORS = String.raw`(?:(\p{Lu})\.(?:[ -]?\p{Lu}\.){0,2} )?(${NAME})(?:(?:, (${NAME})(?=, et))?,? (et\.? ?al)\.?| (?:and|&|und|e) (${NAME})|, (${NAME})(?:, ${NAME}){0,3}(?:, and|,? &) ${NAME})?`;
const NAMED = new RegExp(
  String.raw`(?<![\p{L}’-])${AUTHORS}(?:(?:’s)?,? ?[([](${YEARS})(?:[,:] ?[^()[\]]{0,25})?[)\]]|,? (${YEARS}))`,
  'gu',
);
const NOT_A_NAME =
  /^(?:In|Since|Until|By|From|The|Of|Before|After|Jan(?:uary)?|February|March|April|June|July|August|September|October|November|December)$/;
const LONGEST_RANGE = 60;

function numbersIn(list: string): number[] {
  return list.split(/[,;]/).flatMap((part) => {
    const [first, last = first] = part.match(/\d+/g)?.map(Number) ?? [];
    return last >= first && last - first < LONGEST_RANGE
      ? Array.from({ length: last - first + 1 }, (_, step) => first + step)
      : [0];
  });
}

function namedWorks([
  ,
  initial,
  surname,
  named,
  etAl,
  other,
  listed,
  bracketed,
  bare,
]: RegExpExecArray): NamedWork[] {
  let digits = '';
  return (bracketed ?? bare).split(/[,;] ?/).map((year) => {
    digits = /^\d{4}/.exec(year)?.[0] ?? digits;
    return {
      surname,
      initial,
      year: digits + year.replace(/^\d+/, ''),
      second: named ?? (etAl ? 'others' : (other ?? listed)),
    };
  });
}

/**
 * All that looks like a citation in printed text, in order: [3, 5–7], (12), [Knu84], Smith et al. (2003), and
 * each "Lee, 2004" within parentheses. Only a list of references can tell which of them are.
 */
export function findMarkers(text: string): Marker[] {
  const markers: Marker[] = [];
  const spanOf = ({ index, 0: whole }: RegExpExecArray): Span => ({
    start: index,
    end: index + whole.length,
  });
  for (const [style, pattern] of NUMBERED)
    for (const match of text.matchAll(pattern)) {
      const numbers = numbersIn(match[1]);
      if (numbers.every((number) => number > 0 && number < 1600))
        markers.push({ ...spanOf(match), style, numbers });
    }
  for (const match of text.matchAll(LABELLED))
    markers.push({ ...spanOf(match), style: 'labels', labels: match[1].split(/[,;]/) });
  for (const match of text.matchAll(NAMED))
    if (!NOT_A_NAME.test(match[2]))
      markers.push({ ...spanOf(match), style: 'names', names: namedWorks(match) });
  return markers.sort((a, b) => a.start - b.start);
}
