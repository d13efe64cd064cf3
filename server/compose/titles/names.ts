// A title that names what its authors made, and then describes it.
import type { Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { headOf, isGerund, isNounPhrase } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, parse, spell } from '../english/tokens';
import { nounOf, sizeOf, type Part } from './parts';
import { readPart } from './shapes';
import { AFTERTHOUGHT, ARTEFACTS, COMPUTING, isAuthorsVerb, isFacility, isTool, TASKS } from './words';

/** A journal's word for a kind of paper. */
const LABELS =
  /^(?:perspective|viewpoint|commentary|communication|letter|note|review|tutorial|poster|demo|keynote|introduction)$/i;
const COLLECTED = /^(?:questions|annotations|images|utilities|routines)$/;

/** "BERT", "Llama 2" or "Cubical Agda", but not the subject in "Protein folding: new methods". */
function isName(main: Part, sub: Part): boolean {
  const phrase = main.phrase[0].lower === 'the' ? main.phrase.slice(1) : main.phrase;
  if (LABELS.test(main.source) || / (?:19|20)\d\d$/.test(main.source)) return false;
  if (isFacility(main.phrase)) return /^an? /.test(spell(sub.phrase));
  const [only] = phrase.length === 1 ? phrase : [];
  if (!phrase.length || phrase.length > 3 || !phrase.every(isOpen) || isGerund(phrase[0])) return false;
  // "CNN features off-the-shelf" and "DINO Meets Text" are slogans.
  if (phrase.slice(1, -1).some(({ plural, name }) => plural && !name)) return false;
  const coined = phrase.some(({ text }) =>
    /^\D.*\p{Lu}|\p{L}-?\d/u.test(text.replace(/-\p{Lu}(?=\p{Ll})/gu, '')),
  );
  const unheardOf = only && !only.known && !/(?:ae|sis|ia|us|ins?|ism|ases?|es|ogy|ics)$/.test(only.text);
  if (coined || unheardOf) return phrase.length < 3 || ARTEFACTS.has(nounOf(sub));
  if (sub.phrase.length < 4) return false;
  // "Bowtie: a fast aligner for genomes".
  if (only)
    return (
      !only.plural &&
      (ARTEFACTS.has(nounOf(sub)) ||
        /^an? (?:\S+ ){0,3}(?:language|\w{4,}[eo]r) (?:and|for) /.test(spell(sub.phrase)) ||
        ((only.countable || !only.noun) && COMPUTING.test(nounOf(sub))))
    );
  return (
    ARTEFACTS.has(nounOf(sub)) &&
    !/^(?:approach|model|framework)$/.test(nounOf(sub)) &&
    /^an? /.test(spell(sub.phrase)) &&
    !phrase.at(-1)!.plural
  );
}

/** A name keeps the title's capitals, unless it has only the one that any title opens with. */
function nameOf({ source, phrase }: Part): string {
  return /^\S+(?: [a-z-]+)+$/.test(source) ? spell(phrase) : source.replace(/^The /, 'the ');
}

/** Undefined where the subtitle does not describe what is named. */
function described(name: string, sub: Part): Statement | undefined {
  const { phrase } = sub;
  const [reading] = readPart(sub);
  const thing = (text: string): Statement & { shape: 'thing' } => ({ shape: 'thing', text, name });
  if (!reading || reading.shape === 'survey' || reading.shape === 'claim' || sizeOf(sub) < 2)
    return undefined;
  if (
    isGerund(phrase[0]) &&
    phrase[1].lower !== 'of' &&
    (phrase[0].verbness > 3 || isAuthorsVerb(phrase[0]) || !isTool(phrase.slice(0, 3)))
  )
    return TASKS.has(phrase[0].verb!.lemma) ? thing(`an approach to ${spell(phrase)}`) : undefined;
  if (!isNounPhrase(phrase)) return undefined;
  const position = headOf(phrase);
  const [text, head] = [withArticle(phrase), phrase[position]];
  if (isGerund(phrase[0]) && head.plural && !(phrase[0].adjective && isTool(phrase))) return undefined;
  // "Construction of a dataset" is what its authors did, and nothing that it does.
  if (COMPUTING.test(head.lower) && !/^an? /.test(text))
    return /^the \S+ of an? /.test(text) ? undefined : thing(`an approach to ${text}`);
  const isGoods = isTool(phrase) || (head.verbness < 3 && !AFTERTHOUGHT.test(nounOf(sub)));
  const isOffered =
    head.plural && (COLLECTED.test(head.lower) || (isGoods && phrase[position + 1]?.lower === 'for'));
  if (phrase[position + 1]?.lower === 'and' && !head.plural && !/^an?$/.test(phrase[0].lower))
    return undefined;
  // "The 90% solution" is a slogan, where "the paraphrase database" is a description.
  const isWhole = head.plural ? !/^(?:an?|the) /.test(text) : /^an? |^the (?!.*(?:solution|way)$)/.test(text);
  // A title's "the modular toolkit" boasts, where "the paraphrase database" spells the name out.
  const [, rest] = /^the (.*)/.exec(text) ?? [];
  const isOneOfMany =
    rest &&
    !head.plural &&
    (phrase[0].lower !== 'the' || ((phrase[1].adjective || phrase[1].text.includes('-')) && !phrase[1].name));
  if (isOffered || isTool(phrase))
    return isWhole ? thing(isOneOfMany ? `${indefiniteArticle(rest)} ${rest}` : text) : undefined;
  // "p53: a guardian of the genome" describes p53, and does not introduce it.
  return /^an? (?!\S+ of )/.test(spell(phrase)) && !AFTERTHOUGHT.test(nounOf(sub))
    ? { ...thing(text), verb: 'describe' }
    : undefined;
}

/** Undefined where the title is not of this kind. */
export function readNamed(main: Part, sub: Part): Statement | undefined {
  return isName(main, sub) ? described(nameOf(main), sub) : undefined;
}

/** "NAME: what it does" may name a method, a library or a corpus, and only prose about it tells which. */
export function withKind(statement: Statement, title: string, prose: string): Statement {
  const count = (words: RegExp): number => prose.match(words)?.length ?? 0;
  const isMethod =
    count(/\b(?:approach|method|model|algorithm)/g) >
    count(/\b(?:corpus|data ?set|toolkit|library|package|software|benchmark)/g);
  const [, activity] = /^an approach to (.*)/.exec(statement.text) ?? [];
  if (!statement.name || !activity || /approach to/i.test(title)) return statement;
  const resource = isMethod
    ? / (?:dataset|corpus|benchmark)$/i
    : /(?:\d\d[kKMB]?|bench|QA|eval|set|data|corpus)$/i;
  if (resource.test(statement.name)) return { ...statement, text: `a resource for ${activity}` };
  if (isMethod) return statement;
  const [first, second, third] = parse(activity);
  const isVerbal = isGerund(first) && (second?.kind !== 'conjunction' || isGerund(third));
  return {
    ...statement,
    text: isVerbal ? `a means of ${activity}` : activity.replace(/^the /, ''),
  };
}
