// What a title in two parts says: a name and its description, a subject and its genre, or a slogan and a subject.
import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { headOf, isGerund, isNounPhrase } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, spell } from '../english/tokens';
import type { Part } from './parts';
import { readPart } from './shapes';
import { ARTEFACTS, COMPUTING, isTool, singularOf, TASKS } from './words';

const REVIEW =
  /^(?:an? |the )?(?:[\w-]+ ){0,2}(survey|review|overview|tutorial|introduction|primer)(?: and [\w -]+| of the (?:literature|state of the art))?$/;
const STUDY_DESIGN =
  /^an? (?!.* of )(?:[\w,-]+ ){0,6}(?:study|trial|analysis|meta-analysis|evaluation|investigation|comparison|experiment)$/;
const COLLECTED =
  /^(?:vectors|embeddings|representations|questions|tools|annotations|images|algorithms|methods|models|utilities|routines|benchmarks)$/;
/** A subtitle with such a head leans on the main title. */
const AFTERTHOUGHT =
  /^(?:implication|insight|lesson|application|case|result|experience|evidence|relevance|consequence|update|story|report|look|aim|theory|practice|perspective|principle|concept|stability|issue|problem|challenge|year|summary|status|past|overview|study|step|method|technique|foundation|approach|algorithm|best)$/;

export const sizeOf = ({ phrase }: Part): number => phrase.filter(isOpen).length;
const nounOf = ({ phrase }: Part): string => (headOf(phrase) < 0 ? '' : singularOf(phrase[headOf(phrase)]));

/** "BERT", "Llama 2" or "Cubical Agda", but not the subject in "Protein folding: new methods". */
function isName(main: Part, sub: Part): boolean {
  const { phrase } = main;
  const [only] = phrase.length === 1 ? phrase : [];
  if (phrase.length > 3 || !phrase.every(isOpen) || isGerund(phrase[0])) return false;
  const coined = phrase.some(({ text }) =>
    /^.+\p{Lu}|\p{L}-?\d/u.test(text.replace(/-\p{Lu}(?=\p{Ll})/gu, '')),
  );
  const unheardOf = only && !only.known && !/(?:ae|sis|ia|us|ins?|ism|ases?|es|ogy|ics)$/.test(only.text);
  if (coined || unheardOf) return phrase.length < 3 || ARTEFACTS.has(nounOf(sub));
  if (sub.phrase.length < 4) return false;
  if (only)
    return (
      ARTEFACTS.has(nounOf(sub)) ||
      (!only.plural && (only.countable || !only.noun) && COMPUTING.test(nounOf(sub)))
    );
  return (
    ARTEFACTS.has(nounOf(sub)) &&
    !/^(?:approach|model|framework)$/.test(nounOf(sub)) &&
    /^an? /.test(spell(sub.phrase))
  );
}

/** Undefined where the subtitle does not describe what is named. */
function described(name: string, sub: Part): Statement | undefined {
  const { phrase } = sub;
  const [reading] = readPart(sub);
  const thing = (text: string): Statement & { shape: 'thing' } => ({ shape: 'thing', text, name });
  if (!reading || reading.shape === 'survey' || reading.shape === 'claim' || sizeOf(sub) < 2)
    return undefined;
  if (
    phrase[0].lower.endsWith('ing') &&
    phrase[0].noun &&
    phrase[1].lower !== 'of' &&
    (phrase[0].verbness > 3 || !isTool(phrase.slice(0, 3)))
  )
    return TASKS.has(phrase[0].verb?.lemma ?? '') ? thing(`an approach to ${spell(phrase)}`) : undefined;
  if (!isNounPhrase(phrase)) return undefined;
  const [text, head] = [withArticle(phrase), phrase[headOf(phrase)]];
  if (COLLECTED.test(head.lower) && phrase[0].kind !== 'determiner' && !isGerund(phrase[0]))
    return thing(`a set of ${spell(phrase)}`);
  if (COMPUTING.test(head.lower) && !/^an? /.test(text)) return thing(`an approach to ${text}`);
  if (isTool(phrase)) return { ...thing(text), plural: head.plural };
  // "p53: a guardian of the genome" describes p53, and does not introduce it.
  const isFigurative = /^the |^an? \S+ of /.test(text) && !phrase.some((token) => token.name);
  return isFigurative || AFTERTHOUGHT.test(nounOf(sub))
    ? undefined
    : { ...thing(text), plural: head.plural, verb: 'describe' };
}

export function readSubtitled(parts: readonly Part[]): (Statement & { doubt?: number })[] {
  const [main, sub] = parts;
  const subtitle = spell(sub.phrase);
  const readings = parts.map(readPart);
  const genre = REVIEW.exec(subtitle)?.[1];
  if (genre && readings[0].length && readings[0][0].shape !== 'survey' && isNounPhrase(main.phrase)) {
    const link = genre === 'introduction' ? 'to' : /tutorial|primer/.test(genre) ? 'on' : 'of';
    const text = (isGerund(main.phrase[0]) ? spell : withArticle)(main.phrase);
    return [{ shape: 'survey', text, genre: `${indefiniteArticle(genre)} ${genre} ${link}` }];
  }
  if (/\b(?:task|track|challenge) \d+$/i.test(main.source) && readings[1].length) {
    return [action('describe', `${main.source} on ${subtitle}`)];
  }
  if (STUDY_DESIGN.test(subtitle))
    return readings[0].flatMap((one) => (one.setting ? one : [one, { ...one, setting: `in ${subtitle}` }]));
  const named = isName(main, sub) && described(main.source, sub);
  if (named) return [named];

  // A short main title is often a slogan or a series, and says what the work is about only when the subtitle does not.
  const standsAlone = parts.map((part, i) =>
    i
      ? sizeOf(part) > 3 &&
        !AFTERTHOUGHT.test(nounOf(part)) &&
        !(readings[i][0]?.shape === 'survey' && sizeOf(part) < 5) &&
        !/\b(?:its|their|it|first|early)\b/.test(subtitle)
      : sizeOf(part) > 1,
  );
  const overshadowed = sizeOf(main) < 4 && standsAlone[1] && readings[1].length > 0;
  const [first, second] = readings.map(([statement]) => statement);
  const focused =
    first?.shape === 'topic' &&
    !/^(?:the|two|three) /.test(first.text) &&
    !isName(main, sub) &&
    second?.shape === 'topic' &&
    !first.verb &&
    !second.verb &&
    standsAlone[0] &&
    standsAlone[1] &&
    sizeOf(main) + sizeOf(sub) < 12;
  return [
    ...(focused
      ? [{ ...action('examine', `${first.text}, with a focus on ${second.text}`), doubt: 0.1 }]
      : []),
    ...readings.flatMap((statements, i) =>
      standsAlone[i] && !(i === 0 && overshadowed)
        ? statements.map((statement) => ({ ...statement, doubt: sizeOf(parts[i]) > 2 ? 0 : 0.3 }))
        : [],
    ),
  ];
}
