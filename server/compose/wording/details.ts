// What can be added once a paper's method has been named: how it works, where it was tried, what it has served for.
import { CITE } from '../../../model/text/markers';
import type { Ground } from '../draft';
import { inflect } from '../english/inflection';
import { spell, tokenOf, type Phrase } from '../english/tokens';
import { saysItUses, type Dossier, type Source } from './dossier';
import { COMPUTING } from '../titles/words';
import { after, MAKING, objectsOf, predicateInAbstract, purposesOf, witness } from './from-prose';
import { MOST_WORDS, openings, standsAlone, withoutPraise } from './short-phrases';

export interface Detail {
  /** `working`: "uses a tree kernel". `trial`: "the Penn Treebank". `use`: "to parse tweets". */
  kind: 'working' | 'trial' | 'use';
  text: string;
  grounds: Ground[];
}

const METHOD =
  /^(?:our|the|this) (?:proposed |resulting |new )?(?:model|method|approach|system|algorithm|framework|parser|technique|architecture)$/;
const TRIAL =
  /^(?:(?:\S+ )?(?:experiments|results|evaluations?)|.*\bwe (?:\S+ )?(?:evaluate|test|validate) (?:it|(?:our|the) (?:\S+ ){0,2}?\S+))(?: conducted)? on$/i;

function workings(predicate: Phrase): string[] {
  const [, link] = /^(is based on|relies on|consists of) /.exec(spell(predicate.slice(0, 4))) ?? [];
  if (link) {
    const ends = openings(withoutPraise(predicate.slice(link.split(' ').length)), MOST_WORDS - 2);
    return ends.filter((words) => standsAlone(words)).map((end) => `${link} ${spell(end)}`);
  }
  const verb = predicate[0]?.verb;
  return verb?.form === 's'
    ? objectsOf(predicate).map((object) => `${inflect(verb.lemma, 's')} ${object}`)
    : [];
}

function trials(phrase: Phrase): string[] {
  const on = phrase.findIndex(({ lower }) => lower === 'on');
  if (on < 0 || !TRIAL.test(spell(phrase.slice(0, on + 1)))) return [];
  const verb = phrase.findIndex(
    ({ lower }, i) => i > on && /^(?:show|demonstrate|indicate|suggest|confirm|reveal)s?$/.test(lower),
  );
  return openings(phrase.slice(on + 1, verb < 0 ? undefined : verb))
    .filter((words) => standsAlone(words))
    .map(spell);
}

/** A relative clause describes the main method only in the sentence that introduces it. */
function inAbstract(source: Source, introduces: boolean): Detail[] {
  const { phrase } = source;
  const subject = [1, 2].find((end) => METHOD.test(spell(phrase.slice(0, end + 1)).toLowerCase())) ?? -1;
  const made = predicateInAbstract(source);
  const relative = introduces ? made.findIndex(({ lower }) => lower === 'that' || lower === 'which') : -1;
  const basis = introduces
    ? made.slice(0, MOST_WORDS).findIndex(({ lower }, i) => lower === 'based' && made[i + 1]?.lower === 'on')
    : -1;
  const found = [
    after(phrase, subject),
    after(made, relative),
    basis < 0 ? [] : [tokenOf('is'), ...made.slice(basis)],
  ].flatMap(workings);
  return [
    ...found.map((text): Detail => ({ kind: 'working', text, grounds: [source] })),
    ...trials(phrase).map((text): Detail => ({ kind: 'trial', text, grounds: [source] })),
  ];
}

function inCiting(source: Source, dossier: Dossier): Detail[] {
  const cite = source.phrase.findIndex(({ text }) => text === CITE);
  const [lead, rest] = [source.phrase.slice(0, cite), source.phrase.slice(cite + 1)];
  if (cite < 1 || lead.at(-1)!.kind === 'marker') return [];

  const found: Omit<Detail, 'grounds'>[] = [
    ...(spell(rest.slice(0, 2)) === ', which' && METHOD.test(`the ${lead.at(-1)!.lower}`)
      ? workings(after(rest, 1))
      : []
    ).map((text) => ({
      kind: 'working' as const,
      text,
    })),
    ...(saysItUses(source)
      ? purposesOf(rest).filter(
          (text) => (text.startsWith('to ') || COMPUTING.test(text)) && !text.includes(' the '),
        )
      : []
    ).map((text) => ({ kind: 'use' as const, text })),
  ];
  return found.flatMap((detail) => {
    const agreeing = witness(detail.text, source, dossier);
    return agreeing ? { ...detail, grounds: [source, agreeing] } : [];
  });
}

export function detailsOf(dossier: Dossier): Detail[] {
  const introduction = dossier.abstract.find((source) =>
    MAKING.has(predicateInAbstract(source)[0]?.verb?.lemma ?? ''),
  );
  return [
    ...dossier.abstract.flatMap((source) => inAbstract(source, source === introduction)),
    ...dossier.citing.flatMap((source) => inCiting(source, dossier)),
  ];
}
