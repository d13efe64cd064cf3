// What can be added once a paper's work has been named: how it works, where it was tried, what it has served for.
import { CITE } from '../../../model/text/markers';
import type { Ground } from '../draft';
import { isGerund } from '../english/grammar';
import { inflect } from '../english/inflection';
import { spell, tokenOf, type Phrase } from '../english/tokens';
import { isTool } from '../titles/words';
import type { Dossier, Source } from './dossier';
import { complementsOf, isPlainVerb } from './complements';
import { after, MAKING, predicateInAbstract, predicateInCiting, witness } from './from-prose';
import { MOST_WORDS, openings, overlap, specificTerms, standsAlone, withoutPraise } from './short-phrases';
import { fieldsOfUse, usesIn } from './uses';

export interface Detail {
  /**
   * `working`: "uses a tree kernel". `means`: "by sampling trees". `trial`: "the Penn Treebank".
   * `use`: "to parse tweets".
   */
  kind: 'working' | 'means' | 'trial' | 'use';
  text: string;
  doubt: number;
  grounds: Ground[];
}

type Found = Pick<Detail, 'kind' | 'text'>;

const METHOD = /^(?:model|method|approach|system|algorithm|framework|parser|technique|architecture)$/;
const RESULT = /\b(?:[Ee]xperiments?|[Rr]esults|[Ee]valuat\w+|outperforms?|achieves?|improve\w*|test)\b/;
const TESTBED = /(?:data ?sets?|corpus|corpora|tasks?|benchmarks?|[Tt]reebanks?|languages|data|pairs)$/;
/** What only one writer says may be their slip, or our misreading. */
const UNWITNESSED = 0.2;

const as = (kind: Detail['kind'], texts: string[]): Found[] => texts.map((text) => ({ kind, text }));

/** `predicate` has the method as its subject. */
function workings(predicate: Phrase): Found[] {
  const [, link] = /^(is based on|relies on|consists of|builds on) /.exec(spell(predicate.slice(0, 4))) ?? [];
  if (link) {
    const ends = openings(withoutPraise(predicate.slice(link.split(' ').length)), MOST_WORDS - 2);
    return as(
      'working',
      ends.filter((words) => standsAlone(words)).map((end) => `${link} ${spell(end)}`),
    );
  }
  const modal = predicate[0]?.lower === 'can';
  const clause = modal ? after(predicate, 0) : predicate;
  const { verb, verbness = 0 } = clause[0] ?? {};
  // ", which shows" is as often said of a result as of the method before it.
  if (
    !verb ||
    /^(?:show|suggest|indicate|mean|demonstrate|confirm|explain)$/.test(verb.lemma) ||
    (!modal && (verb.form !== 's' || verbness < 2))
  )
    return [];
  const says = modal ? `can ${verb.lemma}` : inflect(verb.lemma, 's');
  return as(
    'working',
    complementsOf(clause).map((object) => `${says} ${object}`),
  );
}

/** What the sentence that introduces a method says of it. `predicate` has the authors as its subject. */
function introduced(predicate: Phrase): Found[] {
  const link = predicate.findIndex(({ lower }) => /^(?:that|which|based|using|by)$/.test(lower));
  const [word, rest] = [predicate[link]?.lower, after(predicate, link)];
  const lead = predicate.slice(1, link).filter(({ text }) => text !== ',');
  if (link < 2 || lead.some(({ kind }) => kind === 'subordinator' || kind === 'marker')) return [];
  // In "a system along with a way of collecting data based on X", it is not the system that is based on X.
  if (lead.some(({ lower }) => /^(?:along|together|well)$/.test(lower))) return [];
  // "Report good results using X" is about an experiment.
  const verb = predicate[0].verb?.lemma ?? '';
  if (!MAKING.has(verb) && !isPlainVerb(verb)) return [];
  if (word === 'by')
    return isGerund(rest[0])
      ? as(
          'means',
          complementsOf(rest).map((object) => `by ${rest[0].lower} ${object}`),
        )
      : [];
  if (word === 'using')
    return as(
      'means',
      complementsOf([tokenOf('use'), ...rest]).map((object) => `using ${object}`),
    );
  if (!MAKING.has(verb) || !isTool(lead)) return [];
  return workings(word === 'based' ? [tokenOf('is'), ...predicate.slice(link)] : rest);
}

function trials({ phrase, text }: Source): Found[] {
  const verb = phrase.findIndex(({ lower }) =>
    /^(?:show|demonstrate|indicate|suggest|confirm|reveal)s?$/.test(lower),
  );
  return phrase.flatMap(({ lower }, on) => {
    if (
      lower !== 'on' ||
      !RESULT.test(spell(phrase.slice(0, on))) ||
      /(?:based|trained|rel\w+|focus\w*) on/.test(text)
    )
      return [];
    const ends = openings(withoutPraise(phrase.slice(on + 1, verb > on ? verb : undefined)));
    return as(
      'trial',
      ends
        // "Two text corpora" tells a reader nothing.
        .filter((words) =>
          words.some(({ name }) => name)
            ? standsAlone(words, 1)
            : /^tasks?$/.test(words.at(-1)!.lower) && standsAlone(words),
        )
        .map(spell)
        .filter((end) => TESTBED.test(end)),
    );
  });
}

/** `introduces`: it is the first sentence to say what the authors do. */
function inAbstract(source: Source, introduces: boolean, { names }: Dossier): Found[] {
  const { phrase } = source;
  const subject = phrase.findIndex(
    ({ lower, text }, i) =>
      (i === 0 && names.includes(text)) ||
      (METHOD.test(lower) &&
        /^(?:our|th(?:e|is)(?: proposed| resulting| new)?)$/i.test(spell(phrase.slice(0, i)))),
  );
  return [
    ...workings(after(phrase, subject)),
    ...(introduces ? introduced(predicateInAbstract(source)) : []),
    ...trials(source),
  ];
}

/** "CopyNet [CITE] integrates ..." and "the parser of [CITE], which uses ...". */
function inCiting(source: Source, { names, title }: Dossier): Found[] {
  const { phrase } = source;
  const cite = phrase.findIndex(({ text }) => text === CITE);
  const lead = phrase.slice(0, Math.max(0, phrase[cite - 1]?.lower === 'of' ? cite - 1 : cite));
  const isNamed =
    lead.length &&
    (METHOD.test(lead.at(-1)!.lower) ||
      names.includes(lead.at(-1)!.text) ||
      (lead.length > 1 && overlap(spell(lead), title.text) === 1));
  const isRelative = spell(phrase.slice(cite + 1, cite + 3)) === ', which';
  const isSubject = lead.every(({ kind }, i) => kind === 'open' || (i === 0 && kind === 'determiner'));
  return [
    ...(isNamed && (isRelative || isSubject) ? workings(after(phrase, isRelative ? cite + 2 : cite)) : []),
    ...introduced(predicateInCiting(source)),
    ...as('use', usesIn(source)),
  ];
}

export function detailsOf(dossier: Dossier): Detail[] {
  const introduction = dossier.abstract.find((source) => predicateInAbstract(source).length);
  const details = [
    ...fieldsOfUse(dossier).map((field) => ({ ...field, kind: 'use' as const, doubt: 3 * UNWITNESSED })),
    ...dossier.citing.flatMap((source) =>
      inCiting(source, dossier).flatMap((found) => {
        const agreeing = witness(found.text, source, dossier);
        if (agreeing) return { ...found, doubt: 0, grounds: [source, agreeing] };
        // One writer's use is an incident of their own study.
        return found.kind === 'working' && specificTerms(found.text).length > 2
          ? { ...found, doubt: UNWITNESSED, grounds: [source] }
          : [];
      }),
    ),
    ...dossier.abstract.flatMap((source) =>
      inAbstract(source, source === introduction, dossier).map((found) => ({
        ...found,
        doubt: 0,
        grounds: [source],
      })),
    ),
  ];
  return [...new Map(details.map((detail) => [detail.text, detail])).values()];
}
