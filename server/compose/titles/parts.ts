// A title as its main part and subtitles, each in the case and with the articles of running prose.
import { share } from '../counting';
import { isTitleCase, proseCase, respelt } from '../english/casing';
import { ABSTRACT_ENDING, withArticle } from '../english/articles';
import { headOf, isGerund } from '../english/grammar';
import { isOpen, parse, tokenOf, wordSet, type Phrase, type Token } from '../english/tokens';
import { isAuthorsVerb, isTool, singularOf } from './words';

export interface Part {
  /** As the title has it. */
  source: string;
  phrase: Phrase;
  /** Each article that was put in on weak grounds, with the word after it. */
  guessed: string[];
}

export const sizeOf = ({ phrase }: Part): number => phrase.filter(isOpen).length;
export const nounOf = ({ phrase }: Part): string =>
  headOf(phrase) < 0 ? '' : singularOf(phrase[headOf(phrase)]);

const MOST_PARTS = 3;
const LONGEST_TITLE = 300;
const FOREIGN =
  wordSet(`der die das und von zur zum im ein eine einer des den dem über ueber für mit auf les la le du et une
  un sur dans pour el los las del y para por em da dos na um uma di della nel het een och`);
/** A volume or a notice, which has no subject of its own. */
const NOTICE =
  /^(?:proceedings|papers from|erratum|errata|corrigendum|correction(?::| to)|retract(?:ion|ed)(?::| of)|editorial|preface|foreword|reply|response to|comment on|discussion of|supplement|personal comm|private comm|in prep|untitled|special issue|book.review|welcome|lecture \d|minutes|introduction to the special)|\b(?:release notes?|meeting|design description|(?:test|final|progress|annual|status|technical) report|[,.] chapter)\b|^\S+ \S+, and \S+ \S+$|^(?!findings).*\b(?:conference|symposium|workshop) on\b/i;
/** An address, a repository's name or leftover markup. */
const NOT_PROSE = /https?:|www\.|[lr][sd]quo|[\\{}|=<>@[\]_~^#`]|^[\w-]+\/[a-z][\w.-]+:|(?:^|\s)'|\w"/;
const NUMBERING =
  /[,.:]? *\(?\b(?:(?:part|paper|vol(?:ume|\.)?|chapter|version) +(?:[IVX]+|\d[\d.]*|one|two)|v\d[\d.]*(?![\d.]*:)|(?:\d\w\w|second|third|fourth|revised) ed(?:ition|\.|n)?|extended (?:abstract|version)|abstract(?=\))|(?:invited|short|position) (?:paper|talk))\b\)?|[.:,-]? +[IVX]{1,4}(?=[.:] )/gi;
/** A compound whose hyphen a line break took: "largescale". */
const GLUED =
  /\b([A-Za-z]{3,})(scale|based|of(?=-)|time|level|free|specific|domain|driven|speech|English|learning|aware|grained|supervised|order)\b/g;
/** The last is a colon that an export has lost, as in "Actors A Model of". */
const DIVIDER =
  /\s*:\s+|(?<=[a-z]{2}):(?=[A-Z])|\s+[-–—]+\s+|\s*(?:—|--+)\s*|(?<=[\p{Ll}\d)]{3}|[A-Z]{3})(?<!\bspp)[.;]\s+|(?<=[?!])\s+|(?<=\w{3})[-–](?=(?:an?|the|[eE]vidence) )|(?<=\w{3})–(?=(?:An?|The) )|[mn]dash|(?<=^\S+), (?=[Aa]n? [^,]*$)|(?<=[a-z]{3}[^ius]s) (?=An? [A-Z])/u;

function isEnglish(title: string): boolean {
  const words = parse(title.toLowerCase()).filter((token) => /^\p{L}+$/u.test(token.text));
  const foreign = words.filter(({ lower }) => FOREIGN.has(lower)).length;
  const english = words.filter(
    (token) => !isOpen(token) && !/^(?:a|in|an|as|do|no)$/.test(token.lower),
  ).length;
  const known = share(words, ({ known, lower }) => known && !FOREIGN.has(lower));
  return known >= (english ? 0.5 : 0.62) && foreign <= Math.max(0, english - 1) + Number(words.length > 7);
}

/** The article that a title has left out before a compound, as in "using neural network" or "in mouse brain". */
function missingArticle(before: Token, words: Phrase): Token | undefined {
  const [first, head] = [words[0], words.at(-1)!];
  const mayBeVerb = !!first.verb && (first.verbness > 4 || isGerund(first) || before.lower === 'to');
  const mayBeBare =
    (ABSTRACT_ENDING.test(head.lower) && !/(?:ism|ure|us)$/.test(head.lower) && before.lower !== 'using') ||
    (words.length < 2 && (before.lower === 'by' || (!head.definite && !isTool(words))));
  const isCounted = headOf(words) === words.length - 1 && head.countable && !head.plural && head.verbness < 4;
  const [article] = parse(withArticle(words));
  if (first.lower === 'only' || mayBeVerb || mayBeBare || !isCounted || article === first) return undefined;
  return isTool(words) || /^(?:as|with)$/.test(before.lower) ? article : tokenOf('the');
}

function partOf(source: string, words: Phrase): Part {
  const guessed: string[] = [];
  const phrase = words.flatMap((token, start) => {
    const before = words[start - 1];
    const isGoverned =
      (start === 1 && isGerund(before) && isAuthorsVerb(before)) ||
      (before?.kind === 'preposition' && !/^(?:per|vs\.?|versus)$/.test(before.lower));
    const end = words.findIndex((word, i) => i >= start && !isOpen(word));
    if (!isGoverned || !isOpen(token) || (end >= 0 && words[end].kind !== 'preposition')) return token;
    const group = words.slice(start, end < 0 ? undefined : end);
    const article = missingArticle(before, group);
    if (!article) return token;
    const isPlain =
      group.length > 1 &&
      ((group.at(-1)!.definite && /^(?:in|of)$/.test(before.lower)) || (isTool(group) && !group[0].name));
    const isSure = isPlain || (words[end]?.lower === 'of' && article.text === 'the');
    if (!isSure) guessed.push(`${article.text} ${token.text}`);
    return [article, token];
  });
  return { source, phrase, guessed };
}

/** None for a title that is not English prose. `prose` is whatever else was written about the paper. */
export function partsOf(title: string, prose: string): Part[] {
  const clean = respelt(title, prose)
    .replace(GLUED, (word, start: string, end: string) =>
      tokenOf(word).known || !tokenOf(start).known ? word : `${start}-${end}`,
    )
    .replace(/[⟨⟩]/g, '')
    .replace(/"([^"]+)"/g, '“$1”')
    .replace(/(?<=\b[a-z]+) – (?=[a-z]+ )(?!an? |the |[a-z]+ing )/g, '–')
    .replace(/(?<=\b(?:semi|non|multi|self|pre|co)) - /gi, '-')
    .replace(/(?<=\w-)(?=(?:and|or) )/g, ' ')
    .replace(
      /(?<=\b(?:coarse|fine)) (?=grained)|(?<=(?<!\b(?:is|are|and|\w+ly))) (?=based (?!on|upon|in\b))/gi,
      '-',
    )
    .replace(/(?<=[a-z]-) (?!and |or |to |vs|versus)/g, '')
    .replace(/(?<=\w) ‐ (?=\w)/g, '-')
    .replace(/(?<=\d), (?=\d{3}\b)/g, ',')
    .replace(/\b(\w+) to (\1)\b(?= \w)/gi, '$1-to-$2')
    .replace(NUMBERING, '')
    .replace(/[\s.,*†]+$/, '');
  if (clean.length > LONGEST_TITLE || NOTICE.test(clean) || NOT_PROSE.test(clean.replace(/\$[^$]*\$/g, 'x')))
    return [];
  const sources = clean.split(DIVIDER).filter((part) => /\p{L}/u.test(part));
  if (!isEnglish(sources.filter((part) => part.includes(' ')).join(' ') || clean)) return [];
  const titleCase = isTitleCase(clean);
  return sources
    .slice(0, MOST_PARTS)
    .filter((source) => source.split(' ').length < 3 || isEnglish(source))
    .map((source) =>
      partOf(source, proseCase(source.replace(/[?!]+$/, ''), prose, titleCase || isTitleCase(source))),
    );
}
