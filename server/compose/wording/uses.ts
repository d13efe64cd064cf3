// What others say that they used a paper's work for, as purposes that hold outside their own paper.
import { CITE } from '../../../model/text/markers';
import { proseCase } from '../english/casing';
import { headOf, isGerund, isNounPhrase } from '../english/grammar';
import { inflect } from '../english/inflection';
import { isOpen, parse, spell, tokenOf, type Phrase } from '../english/tokens';
import type { Ground } from '../draft';
import { usersOf, type Dossier, type Source } from './dossier';
import { termsOfTitle } from './title-terms';
import { COMPUTING, isComputing } from '../titles/words';
import { MOST_WORDS, openings, standsAlone } from './short-phrases';

/** The words before the citation name what is used, and nothing else stands between. */
const USED = String.raw`(?:(?! (?:and|or|to|for|with|on|that|which|as) )[^,;:[]){0,60}\[CITE\](?! \[)`;
const WE_USE = String.raw`\b[Ww]e (?:also |then |first )?(?:used?|employ(?:ed)?|appl(?:y|ied)|adopt(?:ed)?|utili[sz]ed?) ${USED}`;
const OPENING = String.raw`^(?:[^,[]{0,40}, )?`;
/** Each gives a `purpose`, or a `verb` and its `object`. */
const PATTERNS = [
  `${WE_USE} (?<purpose>(?:to|for) .*)`,
  `^(?:In order )?(?<purpose>(?:[Tt]o|For) [^,[]+), ${WE_USE}`,
  `^${USED} (?:is|are|was|were) (?:used|employed|applied) (?<purpose>(?:to|for) .*)`,
  `${OPENING}(?<object>[^,[]+?) (?:is|are|was|were) (?:then |first )?(?<verb>[a-z]+ed|built|done)(?: out)? (?:using|with) ${USED}`,
  String.raw`\b[Ww]e (?:also |then |first )?(?<verb>[a-z]+) (?<object>[^,[]+?) using ${USED}`,
].map((pattern) => new RegExp(pattern));
/** "Alignment was performed using X" is a use for alignment. */
const LIGHT_VERB = /^(?:perform|do|carry|conduct|run|apply|implement)$/;

/** "Our model" as "models": what one writer did to their own is said of the kind. */
function generic(phrase: Phrase): Phrase {
  const start = phrase.findIndex(({ kind }) => kind !== 'determiner');
  if (start < 1 || /^an?$/.test(phrase[0].lower)) return phrase;
  const bare = phrase.slice(start);
  const position = headOf(bare);
  const head = bare[position];
  if (!head || head.name || bare[position + 1]?.lower === 'of') return head ? phrase : [];
  return head.countable && !head.plural
    ? bare.with(position, tokenOf(inflect(head.lower, 's').replace(/^corpuses$/, 'corpora')))
    : bare;
}

/** Without the numbers, names and definite things of the writer's own study. */
function objectsIn(phrase: Phrase): string[] {
  return openings(phrase, MOST_WORDS - 2)
    .map(generic)
    .filter(
      (words) =>
        words.length &&
        standsAlone(words, 1) &&
        // A list that was cut before its "and".
        !/,(?!.* and )/.test(spell(words)) &&
        !words.some(
          ({ text, lower }, i) => /[\d(\p{sc=Greek}]|^[A-Z]$/u.test(text) || (i > 0 && lower === 'the'),
        ) &&
        (!words[headOf(words)]?.countable || words[headOf(words)].plural || !isOpen(words[0])),
    )
    .map(spell);
}

function purposesIn(verb: string | undefined, object: Phrase): string[] {
  if (/^(?:consider|see|show|ensure|allow|make|help|get|take|give)$/.test(verb ?? '')) return [];
  if (verb && !LIGHT_VERB.test(verb)) return objectsIn(object).map((text) => `to ${verb} ${text}`);
  return objectsIn(object).flatMap((text) => {
    const words = parse(text);
    return COMPUTING.test(words[headOf(words)]?.lower ?? '') && !text.startsWith('the ') ? `for ${text}` : [];
  });
}

/** Such as "to train word embeddings" or "for word alignment". */
export function usesIn({ tidy: text }: Source): string[] {
  if (!text.includes(CITE)) return [];
  return PATTERNS.flatMap((pattern) => {
    const { purpose, verb, object } = pattern.exec(text)?.groups ?? {};
    if (purpose) {
      const [link, first, ...rest] = parse(purpose);
      const isVerb =
        link.lower === 'to' ? first?.verb?.form === 'base' : isGerund(first) && first.verbness > 4;
      if (isVerb) return purposesIn(first.verb!.lemma, rest);
      return link.lower === 'for' && first ? purposesIn(undefined, [first, ...rest]) : [];
    }
    const lemma = verb && tokenOf(verb).verb?.lemma;
    const words = lemma ? proseCase(object) : [];
    return isNounPhrase(words) ? purposesIn(lemma, words) : [];
  });
}

/** Such as "in work on machine translation", from the titles of the papers that say that they use it. */
export function fieldsOfUse(dossier: Dossier): { text: string; grounds: Ground[] }[] {
  const users = usersOf(dossier).map((source) => ({ source, terms: termsOfTitle(source.writer) }));
  const fields = new Set(users.flatMap(({ terms }) => [...terms].filter((term) => isComputing(parse(term)))));
  return [...fields].flatMap((field) => {
    const within = users.filter(({ terms }) => terms.has(field)).map(({ source }) => source);
    const grounds = within
      .slice(0, 2)
      .map(({ source, text, writer }) => ({ source: `${source}, “${writer}”`, text }));
    // A term that only one title has may be that paper's own coinage, or half of a longer one.
    return within.length > 1 ? { text: `in work on ${field}`, grounds } : [];
  });
}
