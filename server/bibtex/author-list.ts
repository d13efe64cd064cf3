import { lastFirst } from './names';

const PARTICLES = String.raw`(?:(?:[vV][ao]n|[dD][aeiou]s?|de[lnr]|della|las|te[nr]|l[ae]|[ae]l|bin|zu[mr]?|St\.) ){0,3}`;
const WORD = String.raw`(?:[dl][’']|[ae]l-)?\p{Lu}[\p{L}\p{M}\p{S}’'-]{1,30}`;
const INITIAL = String.raw`\p{Lu}\.(?:-\p{Ll}\.)?`;
const INITIALS = String.raw`(?:\p{Lu}-)?(?:${INITIAL}|(?:Yu|Ya|[CKPSTZ]h|Md)\.)(?:[ -]{0,2}(?:${INITIAL}|[dlv]\.)){0,4}`;
const BARE_INITIALS = String.raw`\p{Lu}(?:[ -]?\p{Lu}){0,2}(?![\p{L}’'])`;
const SURNAME = `${PARTICLES}${WORD}(?: ${PARTICLES}${WORD}){0,2}`;
const SUFFIX = String.raw`(?:,? (?:Jr\.?|II+\b))?`;
const GIVEN = String.raw`(?:(?:Md\.|${WORD}|\p{Lu}(?:\.(?:-?\p{Lu}\.){0,3}|-\p{Lu}\.)?|\(${WORD}\)|(?!and|und|et )\p{Ll}{2,3}) ){1,4}`;
const GROUP = String.raw`(?:[Tt]he )?(?:[\p{L}\d-]{1,20} ){1,4}(?:Collaboration|Consortium|Team)`;
const ENDS = String.raw`(?=[,;:.]| ?\(| (?:and|&|und|et|\d{4})| ?$)`;

type Name = () => RegExp;

/** Made on first use, since each takes milliseconds and most projects have no formatted reference. */
function name(pattern: string): Name {
  let made: RegExp | undefined;
  return () => (made ??= new RegExp(`(?:${GROUP}|${pattern})${ENDS}|${pattern}(?<=\\.)`, 'uy'));
}

const FULL = name(`${GIVEN}${PARTICLES}(?!${BARE_INITIALS})${WORD}${SUFFIX}`);
const INITIALS_FIRST = name(`${INITIALS} ?${SURNAME}${SUFFIX}`);
const INITIALS_LAST = name(`${SURNAME}${SUFFIX},? ${INITIALS}(?: (?:van|von|de|der)(?=[,.]))?${SUFFIX}`);
const MEDICAL = name(`${SURNAME},? ${BARE_INITIALS}${SUFFIX}`);
const INVERTED = name(String.raw`${PARTICLES}${WORD}, ${WORD}(?: ${WORD}){0,2}(?: \p{Lu}\.?){0,3}`);
/** How the first name and the later ones are written. Of two that read equally far, the earlier wins. */
const STYLES = [
  [INITIALS_FIRST, INITIALS_FIRST],
  [INITIALS_LAST, INITIALS_LAST],
  [INITIALS_LAST, INITIALS_FIRST],
  [MEDICAL, MEDICAL],
  [FULL, FULL],
  [INVERTED, INVERTED],
  [INVERTED, FULL],
];
const ODD = /(?:[^\s,.;:“"]{1,20}(?: \p{Lu}\.)? ){0,3}?[^\s,.;:“"]{1,20}(?=[,;] | and )/uy;
const SEPARATOR = /[,;]? (and|&|und|\. \. \.|…) |[,;](?: ,)? /y;
const ET_AL = /,? (?:and |& )?(?:et\.? al\b\.?|others|\d+ others)/y;
const EDITORS = /,? \(?(?:[eE]ds?\.|editors?\b)\)?/y;

interface AuthorList {
  authors: string[];
  /** The offset after the list. */
  end: number;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Anything short, such as "OpenAI" or a misprint, is a name if the list plainly goes on after it. */
function oddName(text: string, at: number, later: Name): RegExpExecArray | null {
  const odd = matchAt(ODD, text, at);
  let end = at + (odd?.[0].length ?? 0);
  for (let names = 0; odd && names < 2; names++) {
    const separator = matchAt(SEPARATOR, text, end);
    const next = separator && matchAt(later(), text, end + separator[0].length);
    if (!next) return null;
    if (separator[1]) break;
    end = next.index + next[0].length;
  }
  return odd;
}

function readStyle(text: string, first: Name, later: Name): AuthorList {
  const list: AuthorList = { authors: [], end: 0 };
  let isLast = false;
  for (let at = 0; ;) {
    const match =
      matchAt(at === 0 ? first() : later(), text, at) ?? (isLast ? null : oddName(text, at, later));
    if (!match) break;
    list.authors.push(match[0]);
    list.end = at + match[0].length;
    const separator = matchAt(SEPARATOR, text, list.end);
    if (!separator || isLast) break;
    isLast = separator[1] !== undefined;
    at = list.end + separator[0].length;
  }
  const etAl = list.end > 0 && matchAt(ET_AL, text, list.end);
  // After "A. Smith, B. Lee," come the words of a title, unless an "and" shows them to be a name.
  if (first === FULL && !isLast && !etAl && /^\p{Lu}\./u.test(text)) return { authors: [], end: 0 };
  if (etAl) [list.authors, list.end] = [[...list.authors, 'others'], list.end + etAl[0].length];
  list.end += matchAt(EDITORS, text, list.end)?.[0].length ?? 0;
  return list;
}

const normalised = (author: string): string => lastFirst(author.replace(/, (Jr\.?|II+)$/, ' $1'));

/** The names with which a formatted reference starts, in whichever style reads furthest. */
export function leadingAuthors(text: string): AuthorList {
  const lists = STYLES.map(([first, later]) => readStyle(text, first, later));
  const best = lists.reduce((a, b) => (b.end > a.end ? b : a));
  return { authors: best.authors.map(normalised), end: best.end };
}

/** The names in a text that holds nothing else, however odd some of them are. */
export function allAuthors(text: string): string[] {
  const { authors, end } = leadingAuthors(text);
  if (end >= text.length - 2) return authors;
  const names = text
    .replace(/,? et al\.?$/, ', others')
    .split(/[,;]? (?:and|&) |[,;] (?!(?:\p{Lu}\.[ -]*)+(?:[,;]|and|$))/u);
  return names.map((author) => normalised(author.replace(/(?<=\p{L}{2})\.$/u, ''))).filter(Boolean);
}
