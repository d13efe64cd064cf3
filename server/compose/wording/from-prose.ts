// What a paper's abstract, or a sentence that cites it, says that it does. Only a short phrase is ever taken:
// the name of a thing, or a finding of a few words.
import { CITE } from '../../../model/text/markers';
import { share } from '../counting';
import { headOf, isBalanced, isGerund, isNounPhrase, isParticiple, mainVerb } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, parse, spell, wordSet, type Phrase } from '../english/tokens';
import type { Contribution, Statement } from './contribution';
import { termsIn, type Dossier, type Source } from './dossier';

const MOST_WORDS = 8;
const MAKING = wordSet(
  'propose present introduce describe develop design build create construct release devise',
);
const FINDING = wordSet('show find demonstrate argue observe report prove conclude suggest');
const DOING =
  wordSet(`study investigate explore examine address consider analyze analyse use apply employ exploit train learn
  extend adapt combine compare model formulate treat identify measure estimate derive evaluate incorporate leverage utilize
  encode extract generate predict collect annotate characterize`);
/** The authors' praise of their own work is not for someone else to repeat. */
const PRAISE =
  /\b(?:(?:very|conceptually|extremely|highly|surprisingly) )?(?:novel|new|simple|effective|powerful|elegant|innovative|promising|state-of-the-art)(?:,| and| yet| but)? /g;
/** These point at something outside the phrase. */
const DEPENDENT =
  wordSet(`we our us ours i my this these those such it its they their them both other another same also
  proposed latter former above previous existing further similar here respectively first second instead several`);
const GENERIC = termsIn(
  'approach method model framework system technique algorithm way task problem result set number series',
);

const isLink = (phrase: Phrase, i: number): boolean => {
  const { lower, kind } = phrase[i];
  if (/^(?:,|;|\.|:|\()$/.test(lower) || kind === 'marker') return !phrase[i - 1]?.adjective;
  if (isParticiple(phrase[i])) return phrase[i + 1]?.kind === 'preposition';
  return /^(?:that|which|where|whose|for|using|via|by|with|to|in|through)$/.test(lower);
};

/** The starts of a noun phrase that are whole phrases themselves, and say less but nothing else. */
function openings(phrase: Phrase): Phrase[] {
  const found: Phrase[] = [];
  for (let end = 1; end <= Math.min(MOST_WORDS, phrase.length); end++) {
    if (end < phrase.length && !isLink(phrase, end)) continue;
    const start = phrase.slice(0, end);
    const listed =
      phrase[end]?.text === ',' && isOpen(phrase[end + 1] ?? phrase[end]) && !isGerund(phrase[end + 1]);
    const needsMore =
      /^(?:approach|way|method|ability|solution|extension|alternative|use|problem|task)s?$/.test(
        start.at(-1)!.lower,
      ) && end < 4;
    if (isNounPhrase(start) && !listed && !needsMore) found.push(start);
    if (phrase[end] && !isOpen(phrase[end]) && phrase[end].kind !== 'preposition') break;
  }
  return found;
}

function standsAlone(phrase: Phrase): boolean {
  const specific = [...termsIn(spell(phrase))].filter((term) => !GENERIC.has(term));
  return (
    specific.length >= 2 &&
    isBalanced(phrase) &&
    !phrase.some(
      ({ lower, kind, text }) => DEPENDENT.has(lower) || kind === 'marker' || /^\d$|\w-$|\\/.test(text),
    )
  );
}

function withoutPraise(phrase: Phrase): Phrase {
  return parse(
    spell(phrase)
      .replace(PRAISE, '')
      .replace(/^an? (?=(.+))/, (_, rest: string) => `${indefiniteArticle(rest)} `),
  );
}

/** `phrase` starts at the verb whose subject is the authors. */
function readPredicate([verb, ...rest]: Phrase): (Statement & { name?: string })[] {
  const lemma = verb?.verb?.lemma ?? '';
  if (!rest.length || isGerund(verb)) return [];
  if (FINDING.has(lemma) && rest[0].lower === 'that') {
    // Cutting a finding short could change what it claims.
    const clause = rest.slice(1, rest.at(-1)!.text === '.' ? -1 : undefined);
    const whole = clause.length <= MOST_WORDS && mainVerb(clause) > 0 && standsAlone(clause);
    return whole ? [{ shape: 'claim', text: spell(clause), verb: lemma }] : [];
  }
  if (!MAKING.has(lemma) && !DOING.has(lemma)) return [];
  const named =
    MAKING.has(lemma) && rest[0].name && rest[1]?.text === ',' && /^an?$/.test(rest[2]?.lower ?? '');
  const object = withoutPraise(named ? rest.slice(2) : rest);
  return openings(object)
    .filter(standsAlone)
    .filter(
      (phrase) =>
        !/^(?:compare|combine|treat|formulate|apply|extend|adapt|incorporate|model|consider)$/.test(lemma) ||
        !/^(?:with|to|as|into)$/.test(object[phrase.length]?.lower ?? ''),
    )
    .map((phrase) =>
      MAKING.has(lemma)
        ? {
            shape: 'thing',
            text: spell(phrase),
            verb: lemma,
            plural: phrase[headOf(phrase)].plural,
            name: named ? rest[0].text : undefined,
          }
        : { shape: 'action', text: spell(phrase), verb: lemma },
    );
}

function afterSubject(phrase: Phrase, subject: number): Phrase {
  const verb = phrase.findIndex(
    ({ lower }, i) =>
      i > subject && !/^(?:also|first|then|further|therefore|thus|have|has|recently|here)$/.test(lower),
  );
  return subject < 0 || verb < 0 ? [] : phrase.slice(verb);
}

export function fromAbstract({ abstract }: Dossier): Contribution[] {
  let position = 0;
  return abstract.flatMap((source) => {
    const { phrase } = source;
    const subject = phrase.findIndex(
      ({ lower }, i) =>
        (/^(?:we|i)$/.test(lower) && !phrase.slice(0, i).some(({ kind }) => kind === 'subordinator')) ||
        (i === 1 && /^this (?:paper|article|work|study|thesis)$/.test(`${phrase[0].lower} ${lower}`)),
    );
    const statements = readPredicate(afterSubject(phrase, subject));
    // Abstracts put the main contribution first.
    const doubt = statements.length && Math.min(0.4, 0.15 * position++);
    return statements.map((statement) => ({ ...statement, doubt, grounds: [source] }));
  });
}

/** Taken only where the paper itself, or another writer, uses the same terms. */
export function fromCiters({ citing, all }: Dossier): Contribution[] {
  return citing.flatMap((source) => {
    const subject = source.phrase.findIndex(({ text }) => text === CITE);
    const before = source.phrase[subject - 1];
    if (before && !/^(?:,|while|whereas|and)$/.test(before.lower)) return [];
    if (source.phrase[subject - 2]?.kind === 'marker') return [];
    return readPredicate(afterSubject(source.phrase, subject)).flatMap((statement): Contribution[] => {
      const terms = [...termsIn(statement.text)].filter((term) => !GENERIC.has(term));
      const agreeing = all.filter(
        (other) => other.writer !== source.writer && share(terms, (term) => other.terms.has(term)) > 0.6,
      );
      return agreeing.length ? [{ ...statement, doubt: 0.15, grounds: [source, agreeing[0]] }] : [];
    });
  });
}
