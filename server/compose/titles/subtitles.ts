// What a title in two parts says: a name and its description, a subject and its genre, or a slogan and a subject.
import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { isGerund, isNounPhrase } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, spell } from '../english/tokens';
import { readNamed } from './names';
import { nounOf, sizeOf, type Part } from './parts';
import { readPart } from './shapes';
import { AFTERTHOUGHT, DOCUMENTS, isAuthorsVerb, isComputing, isFacility, isTool } from './words';

const REVIEW =
  /^(?:an? |the )?(?:[\w-]+ ){0,2}(survey|review|overview|tutorial|introduction|primer)(?: and [\w -]+| of the (?:literature|state of the art))?$/;
const STUDY_DESIGN =
  /^an? (?!.* (?:of|to|for|on|at|in|with) )(?:[\w,-]+ ){0,6}(?:study|trial|analysis|meta-analysis|evaluation|investigation|comparison|experiment)$/;

/** The doubt of half a title, where the other half says more. */
export const DOUBT = { besideWhole: 0.5, overshadowed: 0.8, subtitle: 1.2 };

const isQualified = ({ phrase }: Part): boolean => phrase.some(({ kind }) => kind === 'preposition');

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
    return [action('describe', `${main.source}${/^an? /.test(subtitle) ? ',' : ' on'} ${subtitle}`)];
  }
  if (STUDY_DESIGN.test(subtitle))
    return readings[0].flatMap((one) => (one.setting ? one : [one, { ...one, setting: `in ${subtitle}` }]));
  const named = readNamed(main, sub);
  if (named) return [named];

  const both = joined(main, readings[0], sub);
  // "A new dimension in documentation" is a remark on the subject, and no subject itself.
  const isRemark = (i: number): boolean => {
    const [reading] = readings[i];
    if (DOCUMENTS.has(nounOf(parts[i]))) return reading?.shape === 'action';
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
