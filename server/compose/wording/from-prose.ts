// What a paper's abstract, or a sentence that cites it, says that it does. Only short phrases are ever taken.
import { CITE, OTHER } from '../../../model/text/markers';
import { share } from '../counting';
import { withArticle } from '../english/articles';
import { proseCase } from '../english/casing';
import { headOf, isGerund, isParticiple, mainVerb } from '../english/grammar';
import { inflect } from '../english/inflection';
import { isOpen, parse, spell, splitAt, tokenOf, wordSet, type Phrase, type Token } from '../english/tokens';
import { isMethod, type Contribution, type Statement } from '../contribution';
import { complementsOf, isPlainVerb } from './complements';
import type { Dossier, Source } from './dossier';
import { ARTEFACTS, isTool } from '../titles/words';
import {
  isIntroduced,
  MOST_WORDS,
  openings,
  specificTerms,
  standsAlone,
  withoutPraise,
} from './short-phrases';

export const MAKING = wordSet(
  'propose present introduce describe develop design build create construct release devise',
);
const FINDING = wordSet('show find demonstrate argue observe report prove conclude suggest');
const FILLER =
  /^(?:also|first|then|further|therefore|thus|have|has|recently|here|additionally|systematically|automatically|jointly|directly|effectively|successfully|explicitly|empirically|experimentally|briefly|manually|next|finally|simply|instead)$/;

function readThings(verb: string, rest: Phrase): Statement[] {
  const comma = rest.findIndex(({ name }) => !name);
  const isApposed = comma > 0 && /^, an?$/.test(`${rest[comma].text} ${rest[comma + 1]?.lower}`);
  const name = isApposed ? spell(rest.slice(0, comma)) : undefined;
  const object = withoutPraise(isApposed ? rest.slice(comma + 1) : rest);
  return openings(object).flatMap((phrase) => {
    const thing: Statement = {
      shape: 'thing',
      text: spell(phrase).replace(/(?<= approach to )[a-z]+/, (word) =>
        isPlainVerb(word) && tokenOf(word).verbness > 4 ? inflect(word, 'ing') : word,
      ),
      verb,
      plural: phrase[headOf(phrase)].plural,
      name,
    };
    return standsAlone(phrase, 2 - Number(!!name) - Number(isMethod(thing))) && isIntroduced(thing.text)
      ? thing
      : [];
  });
}

/** `phrase` starts at the verb whose subject is the authors. */
function readPredicate(phrase: Phrase): Statement[] {
  const [verb, ...rest] = phrase;
  const lemma = verb?.verb?.lemma ?? '';
  if (!rest.length) return [];
  const isProposal = /^(?:propose|suggest)$/.test(lemma);
  if (isProposal && rest[0].lower === 'to') return readPredicate(after(rest, 0));
  if (isProposal && rest[0].lower === 'using') return readPredicate(rest.with(0, tokenOf('use')));
  if (MAKING.has(lemma)) return readThings(lemma, rest);
  if (!FINDING.has(lemma) || rest[0].lower !== 'that')
    return (isPlainVerb(lemma) ? complementsOf(phrase) : []).map((text) => ({
      shape: 'action',
      text,
      verb: lemma,
    }));
  // Cutting a finding short could change what it claims.
  const clause = rest.slice(1, rest.at(-1)!.text === '.' ? -1 : undefined);
  const whole = clause.length < MOST_WORDS && mainVerb(clause) > 0 && standsAlone(clause);
  return whole ? [{ shape: 'claim', text: spell(clause), verb: lemma }] : [];
}

/** "Derive X, and evaluate Y" as two predicates. A later verb counts only before any clause with another subject. */
function coordinated(predicate: Phrase): Phrase[] {
  const form = predicate[0]?.verb?.form;
  const own = predicate.findIndex(({ kind, lower }) => kind === 'subordinator' || lower === 'to');
  const joins = ({ lower }: Token, i: number): boolean =>
    (lower === 'and' || lower === ',') &&
    i > 1 &&
    (own < 0 || i < own) &&
    predicate[i + 1]?.verb?.form === form &&
    predicate[i + 1].verbness > 6 &&
    (form !== 'past' || predicate[i + 2]?.kind === 'determiner');
  return form && form !== 'ing'
    ? splitAt(predicate, joins).map((part) => (part.at(-1)!.text === ',' ? part.slice(0, -1) : part))
    : [];
}

/** "Approach the problem by building a graph" also says that they build a graph. */
function deeds(predicate: Phrase): Phrase[] {
  const by = predicate.findIndex(({ lower }, i) => lower === 'by' && isGerund(predicate[i + 1]));
  const isTheirs = predicate
    .slice(0, by)
    .every(({ kind, lower }) => !/^(?:subordinator|auxiliary|marker)$/.test(kind) && lower !== 'to');
  // Not so in "criticise results obtained by averaging".
  const isActive = by > 1 && !isParticiple(predicate[by - 1]) && !FINDING.has(predicate[0].verb?.lemma ?? '');
  const means = isActive && isTheirs ? predicate.slice(by + 1) : [];
  return [...coordinated(predicate), ...(means.length ? [means.with(0, tokenOf(means[0].verb!.lemma))] : [])];
}

export function after(phrase: Phrase, subject: number): Phrase {
  const verb = phrase.findIndex(({ lower }, i) => i > subject && !FILLER.test(lower));
  return subject < 0 || verb < 0 ? [] : phrase.slice(verb);
}

export function predicateInAbstract({ phrase }: Source): Phrase {
  const subject = phrase.findIndex(
    ({ lower }, i) =>
      (/^(?:we|i)$/.test(lower) && !phrase.slice(0, i).some(({ kind }) => kind === 'subordinator')) ||
      (i === 1 &&
        /^this (?:paper|article|work|study|thesis)$/.test(
          `${phrase[0].lower.replace('our', 'this')} ${lower}`,
        )),
  );
  return after(phrase, subject);
}

export function predicateInCiting({ phrase }: Source): Phrase {
  const cite = phrase.findIndex(({ text }) => text === CITE);
  if (cite > 0 && spell(phrase.slice(cite + 1, cite + 3)) === ', who' && phrase[cite - 2]?.kind !== 'marker')
    return after(phrase, cite + 2);
  const opensClause =
    cite === 0 ||
    (/^(?:,|:|;|while|whereas|recently|later)$/.test(phrase[cite - 1]?.lower ?? '') &&
      phrase[cite - 2]?.kind !== 'marker');
  const predicate = opensClause ? after(phrase, cite) : [];
  return predicate[0]?.verb && !isGerund(predicate[0]) ? predicate : [];
}

/** Another writer, or the paper itself, who uses most of the same terms. */
export function witness(text: string, source: Source, { all }: Dossier): Source | undefined {
  const terms = specificTerms(text);
  return all.find(
    (other) => other.writer !== source.writer && share(terms, (term) => other.terms.has(term)) > 0.7,
  );
}

export function fromAbstract({ abstract }: Dossier): Contribution[] {
  let position = 0;
  return abstract.flatMap((source) => {
    const statements = deeds(predicateInAbstract(source)).flatMap(readPredicate);
    // Abstracts put the main contribution first.
    const doubt = statements.length && Math.min(0.4, 0.15 * position++);
    return statements.map((statement) => ({ ...statement, doubt, grounds: [source] }));
  });
}

/** "The tree kernel proposed by [CITE]", "the tree kernel of [CITE]" or "Adam [CITE], an optimizer for ...". */
function thingsAround({ phrase, text }: Source, { title }: Dossier): Statement[] {
  const cite = phrase.findIndex(({ text }) => text === CITE);
  if (phrase[cite - 1]?.kind === 'marker') return [];
  const label = phrase.slice(phrase.slice(0, cite).findLastIndex((token) => !isOpen(token)) + 1, cite);
  const isTitle = label.length > 1 && title.text.toLowerCase().startsWith(spell(label).toLowerCase());
  if (/^(?:,|is) an? /.test(spell(phrase.slice(cite + 1, cite + 4))) && (isTitle || label.at(-1)?.name)) {
    // An apposition may be the next item of a list; "is" leaves no doubt.
    const name =
      phrase[cite + 1].lower === 'is' && label.length === cite && label[0].lower !== 'a'
        ? spell(proseCase(spell(label), '', isTitle))
        : undefined;
    return name || !text.includes(OTHER)
      ? readThings('present', phrase.slice(cite + 2)).map((thing) => ({ ...thing, name }))
      : [];
  }
  const credited =
    /^(?:by|in)$/.test(phrase[cite - 1]?.lower ?? '') && MAKING.has(phrase[cite - 2]?.verb?.lemma ?? '');
  const end = credited ? cite - 2 : phrase[cite - 1]?.lower === 'of' ? cite - 1 : 0;
  const start = phrase.slice(0, end).findLastIndex((token) => !isOpen(token));
  const words = withoutPraise(phrase.slice(start + 1, end));
  const head = words.at(-1);
  const fits =
    phrase[start]?.kind === 'determiner' &&
    head &&
    ARTEFACTS.has(head.lower) &&
    words.length <= 5 &&
    standsAlone([phrase[start], ...words]);
  if (!fits) return [];
  // "The IMDB dataset" is one thing's name, where "the CNN model" is one of a kind.
  const isNamed = words.some(({ name }) => name) && !isMethod({ shape: 'thing', text: `a ${head.lower}` });
  return [
    {
      shape: 'thing',
      text: isNamed ? `the ${spell(words)}` : withArticle(words),
      plural: head.plural,
      verb: isNamed ? 'introduce' : 'propose',
    },
  ];
}

/** "Use lexical features" or "a performer on many datasets": a remark that served its writer's argument. */
function isVague({ shape, text, name }: Statement): boolean {
  if (/^an? (?:idea|concept|notion)\b/.test(text)) return true;
  return shape === 'action'
    ? specificTerms(text).length < 3
    : shape === 'thing' && !name && /^an? /.test(text) && !isTool(parse(text));
}

export function fromCiters(dossier: Dossier): Contribution[] {
  return dossier.citing.flatMap((source) =>
    [...deeds(predicateInCiting(source)).flatMap(readPredicate), ...thingsAround(source, dossier)].flatMap(
      (statement) => {
        if (isVague(statement)) return [];
        // One writer's slip is seldom another's.
        const agreeing = witness(statement.text, source, dossier);
        return {
          ...statement,
          doubt: agreeing ? 0.15 : 0.45,
          grounds: agreeing ? [source, agreeing] : [source],
        };
      },
    ),
  );
}
