import { LRUCache } from 'lru-cache';
import type { MacroLookup } from '../latex/macros';
import { plainText } from '../latex/plain-text';

/** Splits at the matches of a global pattern that stand outside braces. The pattern must match braces too. */
function splitOutsideBraces(text: string, separators: RegExp): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(separators)) {
    if (token === '{') depth++;
    else if (token === '}') depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      parts.push(text.slice(start, index));
      start = index + token.length;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

const GROUP = /^(?:Collaboration|Consortium|Team)$/;
const SUFFIX = /^(?:Jr|Sr|II|III|IV)\.?$/;
const PARTICLE = /^(?:\p{Ll}|(?:Von|De|Da|Del|Della|Di|Van)$)/u;
const INITIALS = /^(?:\p{Lu}\.-?){1,4}$|^\p{Lu}{1,2}$/u;

function fromWords(words: string[]): string {
  const suffix = words.length > 2 && SUFFIX.test(words.at(-1)!) ? ` ${words.pop()}` : '';
  if (words.length < 2 || GROUP.test(words.at(-1)!)) return words.join(' ');
  // Medical styles write "Smith JA".
  if (INITIALS.test(words.at(-1)!) && !INITIALS.test(words[0]) && words.length <= 3) {
    const given = words.findIndex((word) => INITIALS.test(word));
    return `${words.slice(0, given).join(' ')}, ${words.slice(given).join(' ')}`;
  }
  const particle = words.findIndex(
    (word, position) => position > 0 && position < words.length - 1 && PARTICLE.test(word),
  );
  const last = particle > 0 ? particle : /^(?:van|von|de|der)$/.test(words[0]) ? 0 : words.length - 1;
  return [words.slice(last).join(' '), words.slice(0, last).join(' ') + suffix].filter(Boolean).join(', ');
}

/** A plain name in reading order, such as "Ludwig van Beethoven", as "van Beethoven, Ludwig". */
export function lastFirst(name: string): string {
  return name.includes(',') ? name.trim() : fromWords(name.trim().split(/\s+/));
}

function parseName(latex: string, macros?: MacroLookup): string {
  const plain = (part: string): string => plainText(part, macros);
  const parts = splitOutsideBraces(latex, /[{}]|(?<!\\),/g).map(plain);
  if (/^[a-z-]+ ?=/.test(parts[0] ?? '')) {
    const named = new Map(parts.map((part) => part.split(/ ?= ?/) as [string, string]));
    const family = [named.get('prefix'), named.get('family')].filter(Boolean).join(' ');
    return [family, named.get('given')].filter(Boolean).join(', ');
  }
  if (parts.length === 3) return `${parts[0]}, ${parts[2]} ${parts[1]}`;
  if (parts.length > 1) return parts.join(', ');
  const words = splitOutsideBraces(latex, /[{}]|(?<!\\[a-zA-Z]{0,2})[\s~]+/g);
  return fromWords(
    words
      .map(plain)
      .filter(Boolean)
      .map((word) => word.replace(/,$/, '')),
  );
}

/** The same people recur throughout a bibliography. */
const known = new LRUCache<string, string>({ max: 20_000 });

/** A BibTeX name list as "Last, First" names. A name in braces is an organisation, and stays whole. */
export function parseNames(latex: string, macros?: MacroLookup): string[] {
  const list = latex
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(/,? (?:and )?\{?et\.?[ ~]al\.?\}? ?$/, ' and others');
  const names = splitOutsideBraces(list, /[{}]| and(?= )/gi).map((name) => {
    if (macros && /\\[a-zA-Z]{2}/.test(name)) return parseName(name, macros);
    let parsed = known.get(name);
    if (parsed === undefined) known.set(name, (parsed = parseName(name)));
    return parsed;
  });
  return names.filter(Boolean);
}

const NOT_A_NAME =
  /[@\d:]|\b(?:univ|institut|department|school|college|lab(?:s\b|orator)|research|cent(?:er|re)\b|science|anonymous|author|draft|google|inc\b)/i;

/** The people named in the plain lines under a title, among affiliations and addresses. */
export function namesInByline(lines: readonly string[]): string[] {
  const names = lines
    .flatMap((line) => line.split(/[,;·]|(?:^|\s)(?:and|AND|&)\s/))
    .map((name) => name.replace(/[\d*†‡]{1,9}\s?$/, '').trim())
    .filter((name) => /^\p{Lu}\S*(?: \S+){0,3} \p{Lu}\S+$/u.test(name) && !NOT_A_NAME.test(name));
  return [...new Set(names.map(lastFirst))];
}
