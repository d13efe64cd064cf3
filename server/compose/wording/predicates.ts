// The ways to say one contribution.
import { CITE } from '../../../model/text/markers';
import type { GraphNode } from '../../../model/types';
import type { Paper } from '../../paper';
import { isGerund, mainVerb } from '../english/grammar';
import { inflect, type VerbForm } from '../english/inflection';
import { parse, spell, tokenOf } from '../english/tokens';
import { isMethod, type Contribution } from '../contribution';
import { TASKS } from '../titles/words';
import { specificTerms } from './short-phrases';

const LONGEST_SUBJECT = 14;
/** Conjugates a verb whose subject is the paper's authors. */
export type Voice = (verb: string) => string;

/** The form of the verb in each of the manuscript's sentences that has cited authors as its subject. */
export function reportingForms({ contexts }: GraphNode): VerbForm[] {
  return contexts.flatMap((sentence) => {
    const [, verb] =
      /(?:^|^[\w ]{1,20}, | et al\.? )\[(?:CITE|OTHER)\] (?:also )?([a-z]+)/.exec(sentence) ?? [];
    return (verb && tokenOf(verb).verb?.form) || [];
  });
}

/** In the tense that the manuscript uses for what others have done. */
export function voiceOf({ authors }: Paper, forms: readonly VerbForm[]): Voice {
  const past = forms.filter((form) => form === 'past').length > forms.length / 2;
  return (verb) => inflect(verb, past ? 'past' : authors.length === 1 ? 's' : 'base');
}

/** "Adam, a method for ..." or "GloVe, which provides global vectors". */
function namedThing({ name, text }: Contribution): string {
  // A bare "a framework" says nothing beside the name.
  if (name && !specificTerms(text).length) return name;
  return name
    ? `${name}, ${/^(?:an?|the) /.test(text) || isPlural(name) ? '' : 'which provides '}${text}`
    : text;
}

export function isPlural(name: string): boolean {
  return /[ -]\p{L}*[^su]s$|[A-Z]s$/u.test(name);
}

/** A claim that its authors put forward as a result, and not as an opinion or a guess. */
function isShown(contribution: Contribution): boolean {
  return (
    contribution.shape === 'claim' &&
    /^(?:show|find|demonstrate)$/.test(contribution.verb ?? 'show') &&
    !/\b(?:should|must|may|might)\b/.test(contribution.text)
  );
}

/** What follows the authors as subject, the plainest first. */
export function predicatesOf(contribution: Contribution, say: Voice): string[] {
  const { text, name } = contribution;
  switch (contribution.shape) {
    case 'thing': {
      const offered =
        /^an? /.test(text) &&
        /\b(?:approach|method|algorithm|model|framework|technique|scheme|architecture)\b/.test(text);
      const verbs = contribution.verb
        ? [contribution.verb]
        : name
          ? ['introduce', 'present']
          : offered
            ? ['propose', 'present']
            : ['present', 'describe'];
      return verbs.map((verb) => `${say(verb)} ${namedThing(contribution)}`);
    }
    case 'topic':
      if (contribution.verb) return [`${say(contribution.verb)} ${text}`];
      // A title of a few words is as often a review's as a study's.
      if (specificTerms(text).length < 4) return [`${say('examine')} ${text}`, `${say('discuss')} ${text}`];
      return [`${say('study')} ${text}`, `${say('examine')} ${text}`];
    case 'survey':
      return [
        `${say('provide')} ${contribution.genre} ${text}`,
        ...(/survey|review|overview/.test(contribution.genre) ? [`${say('review')} ${text}`] : []),
      ];
    case 'claim':
      return (
        contribution.verb
          ? [contribution.verb]
          : isShown(contribution)
            ? ['show', 'report', 'find']
            : ['argue']
      ).map((verb) => `${say(verb)} that ${text}`);
    case 'action': {
      const { verb, method } = contribution;
      const ways = method
        ? [
            `${say('propose')} a method to ${verb} ${text}`,
            `${say('present')} an approach to ${inflect(verb, 'ing')} ${text}`,
          ]
        : [];
      return [...ways.slice(0, 1), `${say(verb)} ${text}`, ...ways.slice(1)];
    }
  }
}

/** "X regulates Y" as "X has been shown to regulate Y". */
function raisedClaim(claim: string): string[] {
  const phrase = parse(claim);
  const position = mainVerb(phrase);
  const { lower = '', verb } = phrase[position] ?? {};
  const base = /^(?:is|are)$/.test(lower) ? 'be' : verb?.lemma;
  const simple =
    !phrase.slice(position + 1).some(({ kind }) => kind === 'conjunction' || kind === 'auxiliary') &&
    !phrase[position - 1]?.adverb;
  if (!base || !simple) return [];
  const have = lower === 'is' || verb?.form === 's' ? 'has' : 'have';
  return [
    `${spell(phrase.slice(0, position))} ${have} been shown to ${base} ${spell(phrase.slice(position + 1))} ${CITE}`,
  ];
}

/** Clauses in which the citation stands beside the words, so that they need no authors. */
export function statementsOf(contribution: Contribution): string[] {
  const { text, name } = contribution;
  if (name && (isPlural(name) || !specificTerms(text).length)) return [];
  if (name) return [`${name} ${CITE} ${/^(?:an?|the) /.test(text) ? 'is' : 'provides'} ${text}`];
  if (contribution.shape === 'topic')
    return [`previous work has ${inflect(contribution.verb ?? 'examine', 'past')} ${text} ${CITE}`];
  return isShown(contribution) ? [`it has been shown that ${text} ${CITE}`, ...raisedClaim(text)] : [];
}

/** Clauses that name the authors, but not as their subject. */
export function mentionsOf(contribution: Contribution): string[] {
  const { text, name } = contribution;
  // A long subject keeps the reader waiting for the verb.
  const short = text.split(' ').length <= LONGEST_SUBJECT && !/,| (?:that|which) /.test(text);
  switch (contribution.shape) {
    case 'thing':
      return short && !name && /^an? /.test(text)
        ? ['in', 'by'].map(
            (link) =>
              `${text} is ${contribution.verb === 'describe' ? 'described' : 'presented'} ${link} ${CITE}`,
          )
        : [];
    case 'topic': {
      const passive = `${text} ${contribution.plural ? 'are' : 'is'} ${inflect(contribution.verb ?? 'examine', 'past')}`;
      return short && contribution.plural !== undefined && specificTerms(text).length > 2
        ? [`${passive} in ${CITE}`, `${passive} by ${CITE}`]
        : [];
    }
    case 'survey':
      return [
        `for ${contribution.genre} ${text}, see ${CITE}`,
        ...(short ? [`${contribution.genre} ${text} can be found in ${CITE}`] : []),
      ];
    case 'claim':
      return isShown(contribution) ? [`the results of ${CITE} show that ${text}`] : [];
    case 'action':
      return [];
  }
}

/** Clauses that put a contribution to its `task`, each with whether CITE stands for the authors. */
export function solutionsOf(contribution: Contribution, say: Voice): [text: string, textual: boolean][] {
  const { text, name, task = '' } = contribution;
  const [first, ...object] = parse(task);
  const isVerbal = isGerund(first) && object[0]?.lower !== 'of' && TASKS.has(first.verb!.lemma);
  const aim = isVerbal ? `to ${first.verb!.lemma} ${spell(object)}` : `for ${task}`;
  const byAuthors = (...texts: string[]): [string, boolean][] => texts.map((one) => [one, true]);
  const led = byAuthors(`${aim}, ${CITE} ${predicatesOf(contribution, say)[0]}`);
  const addressed = `${CITE} ${say('address')} the ${isVerbal ? 'problem' : 'task'} of ${task}`;
  if (contribution.shape === 'action')
    return contribution.verb === 'use'
      ? [
          ...led,
          ...byAuthors(`${addressed} with ${text}`),
          [`${isVerbal ? `one way ${aim}` : `one approach to ${task}`} is to use ${text} ${CITE}`, false],
        ]
      : [...led, ...byAuthors(`${addressed} by ${inflect(contribution.verb, 'ing')} ${text}`)];
  return name || !isMethod(contribution) || / (?:for|to|of|with|in|on|using|called) |approach/.test(text)
    ? led
    : [
        ...led,
        ...byAuthors(
          `${addressed} with ${text}`,
          `one approach to ${task} is ${text.replace(/^an?/, 'the')} of ${CITE}`,
        ),
      ];
}
