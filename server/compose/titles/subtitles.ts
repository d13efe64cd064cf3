// What a title in two parts says: a name and its description, a subject and its genre, or a slogan and a subject.
import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { headOf, isGerund, isNounPhrase } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, spell } from '../english/tokens';
import type { Part } from './parts';
import { readPart } from './shapes';
import {
  ARTEFACTS,
  COMPUTING,
  isAuthorsVerb,
  isComputing,
  isFacility,
  isTool,
  singularOf,
  TASKS,
} from './words';

const REVIEW =
  /^(?:an? |the )?(?:[\w-]+ ){0,2}(survey|review|overview|tutorial|introduction|primer)(?: and [\w -]+| of the (?:literature|state of the art))?$/;
const STUDY_DESIGN =
  /^an? (?!.* (?:of|to|for|on) )(?:[\w,-]+ ){0,6}(?:study|trial|analysis|meta-analysis|evaluation|investigation|comparison|experiment)$/;
/** A journal's word for a kind of paper. */
const LABELS =
  /^(?:perspective|viewpoint|commentary|communication|letter|note|review|tutorial|poster|demo|keynote|introduction)$/i;
const COLLECTED = /^(?:questions|annotations|images|utilities|routines)$/;
/** A subtitle with such a head leans on the main title. */
const AFTERTHOUGHT =
  /^(?:implication|insight|lesson|application|case|result|experience|evidence|relevance|consequence|update|story|report|look|aim|theory|practice|perspective|principle|concept|stability|issue|problem|challenge|year|summary|status|state|past|overview|study|step|method|technique|foundation|approach|algorithm|best|trend|data|revision|edition|variant|part)$/;

/** The doubt of half a title, where the other half says more. */
const DOUBT = { besideWhole: 0.5, overshadowed: 0.8, subtitle: 1.2 };

export const sizeOf = ({ phrase }: Part): number => phrase.filter(isOpen).length;
const isQualified = ({ phrase }: Part): boolean => phrase.some(({ kind }) => kind === 'preposition');
const nounOf = ({ phrase }: Part): string => (headOf(phrase) < 0 ? '' : singularOf(phrase[headOf(phrase)]));

/** "BERT", "Llama 2" or "Cubical Agda", but not the subject in "Protein folding: new methods". */
function isName(main: Part, sub: Part): boolean {
  const phrase = main.phrase[0].lower === 'the' ? main.phrase.slice(1) : main.phrase;
  if (LABELS.test(main.source)) return false;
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
  if (isGerund(phrase[0]) && phrase[1].plural) return undefined;
  if (COMPUTING.test(head.lower) && !/^an? /.test(text)) return thing(`an approach to ${text}`);
  const isOffered = head.plural && (COLLECTED.test(head.lower) || phrase[position + 1]?.lower === 'for');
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
  return /^an? (?!\S+ of )/.test(spell(phrase)) &&
    (head.countable || head.lower === 'language') &&
    !AFTERTHOUGHT.test(nounOf(sub))
    ? { ...thing(text), verb: 'describe' }
    : undefined;
}

/** A subtitle that only makes sense beside the main title's subject: "an ILP approach", "implications for therapy". */
function joined(main: Part, [reading]: readonly Statement[], sub: Part): Statement[] {
  const isActivity = isGerund(main.phrase[0]) && isAuthorsVerb(main.phrase[0]);
  if (!reading || sizeOf(main) < 2 || !(isActivity || (reading.shape === 'topic' && !reading.verb)))
    return [];
  const [subject, subtitle] = [isActivity ? spell(main.phrase) : reading.text, spell(sub.phrase)];
  if (!isNounPhrase(sub.phrase)) return [];
  const [, kind] = /^an? (?:[\w-]+ ){1,4}(approach|method|algorithm|framework|model)$/.exec(subtitle) ?? [];
  if (kind) {
    const link = kind === 'approach' ? 'to' : kind === 'model' && !isActivity ? 'of' : 'for';
    return [{ shape: 'thing', text: `${subtitle} ${link} ${subject}` }];
  }
  const link = /^an? (?:[\w-]+ ){1,2}(?:perspective|view)$/.test(subtitle)
    ? ' from'
    : /^(?:implications for|applications? (?:to|in)|evidence from|insights from|lessons from) /.test(subtitle)
      ? ', with'
      : /^the (?:role|case|effects?|impact|influence) of /.test(subtitle) && ', focusing on';
  return link && !isActivity ? [action('examine', `${subject}${link} ${subtitle}`)] : [];
}

/** Half a title is often a slogan: "Syntactic nuts", "An image is worth one word". A subject has a qualifier. */
function isPlainSubject(part: Part, { shape }: Statement): boolean {
  if (isFacility(part.phrase)) return true;
  return shape === 'claim'
    ? sizeOf(part) > 5
    : sizeOf(part) > (isComputing(part.phrase) ? 1 : isQualified(part) ? 2 : 3) && !part.source.includes(',');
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
  if (/^\S+ (?:task|track|challenge) \d+$/i.test(main.source) && readings[1].length) {
    return [action('describe', `${main.source} on ${subtitle}`)];
  }
  if (STUDY_DESIGN.test(subtitle))
    return readings[0].flatMap((one) => (one.setting ? one : [one, { ...one, setting: `in ${subtitle}` }]));
  const named = isName(main, sub) && described(nameOf(main), sub);
  if (named) return [named];

  const both = joined(main, readings[0], sub);
  // "A new dimension in documentation" is a remark on the subject, and no subject itself.
  const isRemark = (i: number): boolean => {
    const [reading] = readings[i];
    return (
      reading?.shape === 'action' &&
      /^(?:describe|present|take)$/.test(reading.verb) &&
      /^an? (?!.* for |.*(?:analysis|study|investigation|comparison|theory|evaluation) of )/.test(
        reading.text,
      )
    );
  };
  // A short main title is often a slogan or a series, and says what the work is about only when the subtitle does not.
  const standsAlone = parts.map((part, i) =>
    i
      ? sizeOf(part) > (isQualified(part) ? 2 : 3) &&
        !(
          AFTERTHOUGHT.test(nounOf(part)) &&
          !/^an? .* (?:to|for) |(?:algorithms|methods|techniques) for /.test(subtitle)
        ) &&
        !isRemark(i) &&
        !(readings[i][0]?.shape === 'survey' && sizeOf(part) < 5) &&
        !/\b(?:its|their|it|first|early)\b/.test(spell(part.phrase))
      : sizeOf(part) > 1 && !part.phrase.filter(isOpen).every(({ adjective }) => adjective),
  );
  const overshadowed =
    sizeOf(main) < 4 &&
    !isFacility(main.phrase) &&
    standsAlone[1] &&
    sizeOf(sub) >= sizeOf(main) &&
    readings[1].length > 0;
  const doubtOf = (i: number): number =>
    Math.max(
      both.length && DOUBT.besideWhole,
      i === 0 && overshadowed ? DOUBT.overshadowed : 0,
      i > 0 && sizeOf(main) > 3 && readings[0].length ? DOUBT.subtitle : 0,
    );
  const isReview = parts.some(
    (part) => /^(?:survey|review|overview)$/.test(nounOf(part)) && !isFacility(part.phrase),
  );
  const halves = readings.flatMap((statements, i) =>
    (standsAlone[i] ? statements : []).map((statement) => {
      // A short subtitle that names neither a task nor a tool mostly leans on words of the main title.
      const leans =
        i > 0 &&
        statement.shape === 'topic' &&
        !statement.verb &&
        !isComputing(parts[i].phrase) &&
        !isTool(parts[i].phrase) &&
        !(
          isQualified(parts[i]) &&
          sizeOf(parts[i]) > 3 &&
          !(readings[0].length && sizeOf(main) > 2 && !isQualified(main))
        );
      // A review does not do what the other half of its title says.
      const isReviewed =
        isReview && !/^(?:topic|survey)$/.test(statement.shape) && !isFacility(parts[i].phrase);
      const isStray =
        leans || isReviewed || (i === 0 && overshadowed) || (i > 1 && !isGerund(parts[i].phrase[0]));
      return {
        ...statement,
        doubt: doubtOf(i),
        rough: statement.rough || isStray || !isPlainSubject(parts[i], statement),
      };
    }),
  );
  return [...both, ...halves];
}
