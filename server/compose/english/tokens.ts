// Words with every class that they could have. The grammar rules choose among those by the words around.
import { LRUCache } from 'lru-cache';
import { FORMULA } from '../render/escape';
import { lemmasOf, verbOf, type VerbForm } from './inflection';
import { usageOf, type Usage } from './lexicon';

const CLOSED_CLASSES = {
  determiner: `a an the this these those each every some any no its their our your my his her another both either
    neither all such several`,
  preposition: `of in on for with by from to at as via into onto over under between among through during without within
    across against about after before beyond toward towards upon versus vs vs. per despite around along near behind
    beneath amongst throughout using than like inside outside since until above below off up out`,
  conjunction: 'and or but & nor yet',
  auxiliary: `is are was were be been being am has have had do does did can cannot could may might must shall should will
    would isn't aren't don't doesn't can't won't not`,
  pronoun: `i we you he she it they me us him them there one's it's let's you're we're what's that's itself themselves
    something anything everything nothing`,
  subordinator: `that which who whom whose where when while whereas whether if because although though how why what so
    unless`,
};

type Kind = keyof typeof CLOSED_CLASSES | 'open' | 'mark' | 'marker';

export interface Token {
  text: string;
  lower: string;
  kind: Kind;
  noun: boolean;
  plural: boolean;
  /** As a singular head, it needs an article. */
  countable: boolean;
  /** That article is nearly always "the": "the brain". */
  definite: boolean;
  /** As a singular head, it is known to need none. */
  bare: boolean;
  adjective: boolean;
  adverb: boolean;
  verb?: { lemma: string; form: VerbForm };
  /** From 0 to 9: how often this form is a verb and not a noun. */
  verbness: number;
  /** Written with a capital or a digit, which in the middle of a sentence makes it a name. */
  name: boolean;
  /** An English word, or a technical term that papers in English use. */
  known: boolean;
}

export type Phrase = readonly Token[];

export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

const KINDS = new Map(
  Object.entries(CLOSED_CLASSES).flatMap(([kind, list]) =>
    [...wordSet(list)].map((word) => [word, kind as Kind]),
  ),
);
const IRREGULAR_PLURALS =
  wordSet(`data people children men women mice bacteria criteria phenomena corpora spectra media
  genera loci nuclei fungi stimuli matrices indices vertices analyses hypotheses automata lemmata larvae supernovae taxa
  mitochondria lexica maxima minima`);
const ADJECTIVE_ENDING = /(?:al|ic|ive|ous|ble|less|ful|ary|lar|ian|ient|wise|ed|est)$/;
const COUNTABLE_ENDING =
  /(?:[a-z]{3}er|tor|sor|set|kit|box|base|bank|scope|gram|graph|line|mark|book|form|thm)$/;
/** Papers say "a reduction in cost", but a title's "sentence reduction" is an activity. */
const COUNTED_ACTIONS =
  /^(?:function|version|solution|extension|representation|distribution|equation|relation|formulation|implementation|application|collection|description|definition|introduction|criterion|mission|region|question)$/;
const ALWAYS_COUNTED = /^(?:(?:bi)?lstm|rnn|cnn|svm|crf|hmm|gru|gan|llm|gpu|attack)$/;
/** Often counted in papers, but a substance or a subject in titles. */
const OFTEN_BARE =
  wordSet(`software hardware middleware malware firmware matter structure code grammar protein shape mass order form scale
  size change transfer cancer disorder gender potential text art truth drive literature industry government notation
  difficulty flow consensus language search control loss bias noise work power climate choice demand supply risk space
  spacetime context error equilibrium style race weight input output dialogue speed reward charge commerce drought debt
  credit capital wealth welfare tense aspect mood voice scope focus stress tone ellipsis spin light dust
  gas ice plasma color colour redshift radio gravity motion contrast depth texture vision proof concurrency parallelism
  polymorphism turbulence slip rock marriage crime sex age lexis bandwidth throughput overhead charm thought
  transport travel touch gaze sleep play aid profit video chaos probability preference prevalence debate influence property rank
  background exercise metallicity shear cadence arbitrage dispatch`);
/** These end a compound adjective, as in "large-scale" or "model-free". */
const COMPOUND_ADJECTIVE =
  /-(?:scale|free|aware|level|time|based|like|specific|wide|shot|end|art|rich|order|term|world)$/;
const TOKEN = new RegExp(
  String.raw`\[[A-Z]+\]|\b(?:[iI]n (?:vivo|vitro|situ|silico|planta|utero)|[dD]e novo|[aA]b initio|[aA]d hoc)\b|⟨[^⟩]*⟩|(?:e\.g|i\.e|vs|(?:\p{Lu}\.)+\p{Lu})\.|(?:${FORMULA.source}|[\p{L}\p{N}\p{M}+%*@#°′]|(?<=\S)[-–/'’._&](?=[\p{L}\p{N}$])|(?<=[\dA-Z]),(?=[\dA-Z])|(?<=s)['’](?= )|(?<=\p{L})-(?=[ ,])|(?<=[\p{L}-])\([^()]{1,12}\)|\([\w+-]{1,6}\)(?=[\p{L}-])|(?<=\d)-(?=[ ,]))+|\S`,
  'gu',
);

/** Not one of the many names and rarities that only a word list vouches for. */
const isAttested = (usage?: Usage): boolean =>
  !!usage && (/[^e]/.test(usage.classes) || usage.verbness !== undefined || /^.+[A-Z]/.test(usage.spelling));

function openClass(text: string, lower: string): Omit<Token, 'text' | 'lower' | 'kind'> {
  const head = lower.replace(/^.*[-–/](?=.)/, '');
  const usage = usageOf(head.replace(/'s?$/, ''));
  const classes = usage?.classes ?? '';
  const name = /[\p{Lu}\d$]/u.test(text.slice(-head.length)) || head.length === 1;
  // "Trade-offs" and "speed-ups" end in a particle.
  const verb = name || /-(?:off|up|out|down)s?$/.test(lower) ? undefined : verbOf(head);
  const singular = lemmasOf(head).find(({ lemma, form }) => form === 's' && usageOf(lemma));
  const plural =
    IRREGULAR_PLURALS.has(head) ||
    /[A-Z]s$/.test(text) ||
    (!name && /[^sui'’]s$/.test(head) && !/(?:ics|bias|atlas|lens|news|^gas|chaos)$/.test(head)) ||
    /^(?:topic|metric|heuristic|characteristic|statistic|epidemic|antibiotic)s$/.test(head);
  const nounClasses = classes + (singular ? usageOf(singular.lemma)!.classes : '');
  const listed = /[nvjr]/.test(nounClasses) || !!verb;
  const compound = COMPOUND_ADJECTIVE.test(lower);
  const adverb = listed ? classes.includes('r') : head.endsWith('ly');
  const adjective =
    compound || verb?.form === 'past' || (listed ? classes.includes('j') : ADJECTIVE_ENDING.test(head));
  const noun =
    !compound &&
    (name ||
      nounClasses.includes('n') ||
      verb?.form === 'ing' ||
      (!listed && !adjective && !adverb) ||
      ((usage?.verbness ?? 9) < 2 && !adjective));
  return {
    noun,
    plural,
    countable:
      ALWAYS_COUNTED.test(head) ||
      (!name &&
        !head.endsWith('ing') &&
        (!head.endsWith('ion') || COUNTED_ACTIONS.test(head)) &&
        !OFTEN_BARE.has(head) &&
        (/[cd]/.test(classes) || (!classes.includes('m') && COUNTABLE_ENDING.test(head)))),
    definite: classes.includes('d'),
    bare: classes.includes('m') || head.endsWith('ing') || (!!usage && !listed) || OFTEN_BARE.has(head),
    adjective,
    adverb,
    verb: verb && { ...verb, lemma: lower.slice(0, -head.length) + verb.lemma },
    verbness: verb ? (usage?.verbness ?? usageOf(verb.lemma)?.verbness ?? (noun ? 2 : 9)) : 0,
    name,
    known: !!verb || isAttested(usage) || (!!singular && isAttested(usageOf(singular.lemma))),
  };
}

const NO_CLASS = {
  noun: false,
  plural: false,
  countable: false,
  definite: false,
  bare: false,
  adjective: false,
  adverb: false,
  verbness: 0,
  name: false,
};
const cache = new LRUCache<string, Token>({ max: 50_000 });

export function tokenOf(text: string): Token {
  let token = cache.get(text);
  if (!token) {
    const lower = text.toLowerCase().replaceAll('’', "'");
    const closed = /^[A-Z]{2,}$|^[AI]$/.test(text) ? undefined : KINDS.get(lower);
    const kind = /^[[⟨]./.test(text) ? 'marker' : /[\p{L}\p{N}]/u.test(text) ? (closed ?? 'open') : 'mark';
    token = {
      text,
      lower,
      kind,
      ...(kind === 'open' ? openClass(text, lower) : { ...NO_CLASS, known: true }),
    };
    cache.set(text, token);
  }
  return token;
}

export function parse(text: string): Token[] {
  return (text.match(TOKEN) ?? []).map(tokenOf);
}

export function spell(phrase: Phrase): string {
  return phrase
    .map(({ text }) => text)
    .join(' ')
    .replace(/ (?=[,.;:?!)”’])|(?<=[(“‘]) /g, '');
}

export function isOpen(token: Token): boolean {
  return token.kind === 'open';
}

/** The parts between the tokens that pass, without empty ones. */
export function splitAt(phrase: Phrase, divides: (token: Token, position: number) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  phrase.forEach((token, i) => (divides(token, i) ? parts.push([]) : parts.at(-1)!.push(token)));
  return parts.filter((part) => part.length);
}
