// A title as its main part and subtitles, each in the case and with the articles of running prose.
import { share } from '../counting';
import { isTitleCase, proseCase } from '../english/casing';
import { withArticle } from '../english/articles';
import { isOpen, parse, splitAt, wordSet, type Phrase } from '../english/tokens';
import { isTool } from './words';

export interface Part {
  /** As the title has it. */
  source: string;
  phrase: Phrase;
}

const MOST_PARTS = 3;
const LONGEST_TITLE = 300;
const FOREIGN =
  wordSet(`der die das und von zur zum im ein eine einer des den dem über ueber für mit auf les la le du et une
  un sur dans pour el los las del y para por em da dos na um uma di della nel het een och`);
/** A volume or a notice, which has no subject of its own. */
const NOTICE =
  /^(?:proceedings|papers from|erratum|errata|corrigendum|correction(?::| to)|retract(?:ion|ed)(?::| of)|editorial|preface|foreword|reply|response to|comment on|discussion of|supplement|personal comm|private comm|in prep|untitled|special issue|book.review|welcome|lecture \d)|^(?!findings).*\b(?:conference|symposium|workshop) on\b/i;
/** An address, a repository's name or leftover markup. */
const NOT_PROSE = /https?:|www\.|[lr][sd]quo|[\\{}|=<>@[\]_~^#`]|^[\w-]+\/[a-z][\w.-]+:|(?:^|\s)'|\w"/;
const NUMBERING =
  /[,.:]? *\(?\b(?:(?:part|paper|vol(?:ume|\.)?|chapter|version) +(?:[IVX]+|\d[\d.]*|one|two)|v\d[\d.]*|(?:\d\w\w|second|third|fourth|revised) ed(?:ition|\.|n)?|extended (?:abstract|version)|abstract(?=\))|(?:invited|short|position) (?:paper|talk))\b\)?|[.:,-]? +[IVX]{1,4}(?=[.:] )/gi;
/** The last is a colon that an export has lost, as in "Actors A Model of". */
const DIVIDER =
  /\s*:\s+|(?<=[a-z]{2}):(?=[A-Z])|\s+[-–—]+\s+|\s*(?:—|--+)\s*|(?<=[\p{Ll}\d)]{3}|[A-Z]{3})[.;]\s+|(?<=[?!])\s+|(?<=[a-z]{3})[-–](?=(?:an?|[eE]vidence) )|[mn]dash|(?<=^\S+[A-Z\d]\S*), (?=an? )|(?<=[a-z]{3}[^ius]s) (?=An? [A-Z])/u;

function isEnglish(title: string): boolean {
  const words = parse(title.toLowerCase()).filter((token) => /^\p{L}+$/u.test(token.text));
  const foreign = words.filter(({ lower }) => FOREIGN.has(lower)).length;
  const english = words.filter(
    (token) => !isOpen(token) && !/^(?:a|in|an|as|do|no)$/.test(token.lower),
  ).length;
  const known = share(words, ({ known, lower }) => known && !FOREIGN.has(lower));
  return known >= (english ? 0.5 : 0.62) && foreign <= Math.max(0, english - 1) + Number(words.length > 7);
}

/** Titles often say "using neural network" for "using a neural network". */
function withInnerArticles(phrase: Phrase): Phrase {
  const compounds = splitAt(phrase, (token) => !isOpen(token));
  let position = 0;
  const articles = new Map<number, Phrase>();
  for (const words of compounds) {
    const start = phrase.indexOf(words[0], position);
    position = start + words.length;
    const governed =
      /^(?:using|with|via|on)$/.test(phrase[start - 1]?.lower ?? '') &&
      phrase[position]?.kind !== 'conjunction';
    if (governed && words.length > 1 && !words[0].verb && isTool(words))
      articles.set(start, parse(withArticle(words)).slice(0, -words.length));
  }
  return phrase.flatMap((token, i) => [...(articles.get(i) ?? []), token]);
}

/** None for a title that is not English prose. `prose` is whatever else was written about the paper. */
export function partsOf(title: string, prose: string): Part[] {
  const clean = title
    .replace(/[⟨⟩]/g, '')
    .replace(/"([^"]+)"/g, '“$1”')
    .replace(/(?<=\b[a-z]+) – (?=[a-z]+ )(?!an? |the |[a-z]+ing )/g, '–')
    .replace(/(?<=\b(?:semi|non|multi|self|pre|co)) - /gi, '-')
    .replace(/(?<=\w) ‐ (?=\w)/g, '-')
    .replace(/(?<=\d), (?=\d{3}\b)/g, ',')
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
    .map((source) => ({
      source,
      phrase: withInnerArticles(
        proseCase(source.replace(/[?!]+$/, ''), prose, titleCase || isTitleCase(source)),
      ),
    }));
}
