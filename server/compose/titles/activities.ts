import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { isBalanced, isGerund, isNounPhrase } from '../english/grammar';
import { isOpen, spell, type Phrase } from '../english/tokens';
import { GRASPING, isTool, MEANS, singularOf, TASKS, THINKING } from './words';

/** "Learning rates for" and "scaling laws of" are compounds. */
const COMPOUND_HEADS =
  /^(?:rate|curve|law|block|system|theory|method|algorithm|strategy|technique|problem|process|approach|environment|outcome|theorist)$/;

/** "Visualizing data using t-SNE" as "use t-SNE to visualize data". */
function readWithMeans(verb: string, gerund: string, object: Phrase): Statement[] | undefined {
  const joins = /^(?:combine|integrate|align)$/.test(verb);
  const link = object.findIndex(
    ({ lower }) => lower === 'using' || lower === 'via' || (lower === 'with' && !joins),
  );
  const means = object.slice(link + 1);
  if (
    link < 1 ||
    // "Learning senses, detecting X and identifying Y" cannot turn only its first verb.
    object.some((token, i) => isGerund(token) && /^(?:,|and)$/.test(object[i - 1]?.lower ?? '')) ||
    means.some(({ lower }) => lower === 'for' || lower === 'to') ||
    !isNounPhrase(means) ||
    (object[link].lower !== 'using' &&
      !isTool(means) &&
      (object[link].lower === 'with' || /[eo]rs$/.test(means.at(-1)!.lower)))
  )
    return undefined;
  const [goal, way] = [spell(object.slice(0, link)), isTool(means) ? withArticle(means) : spell(means)];
  return [
    action('use', `${way} to ${verb} ${goal}`),
    { ...action('use', way), task: `${gerund} ${goal}` },
    { shape: 'topic', verb: 'explore', text: `the use of ${way} to ${verb} ${goal}` },
    // After a long goal, "that" has lost its noun.
    ...(link < 8
      ? [{ shape: 'thing', text: `a method for ${gerund} ${goal} that is based on ${way}` } as const]
      : []),
  ];
}

/** A title that opens with a gerund and its object; undefined for any other. */
export function readActivity(phrase: Phrase): Statement[] | undefined {
  const start = Number(phrase[0].adverb && phrase[0].lower.endsWith('ly'));
  const doubled = phrase[start + 1]?.lower === 'and' && isGerund(phrase[start + 2]);
  const [gerund, object] = [phrase[start], phrase.slice(start + (doubled ? 3 : 1))];
  if (!isGerund(gerund) || !object.length || object[0].lower === 'of' || object[0].kind === 'conjunction')
    return undefined;
  if (!isBalanced(phrase) || /^(?:preposition|conjunction|determiner)$/.test(phrase.at(-1)!.kind)) return [];
  const verb = gerund.verb!.lemma;
  const problem: Statement = {
    shape: 'topic',
    text: `the problem of ${spell(phrase)}`,
    verb: 'address',
    plural: false,
  };
  const hasMeans = object.some(({ lower }) => /^(?:by|using|via|through|with)$/.test(lower));
  // "Measuring the rotation of X" reports a result, where "measuring rotation" offers a way.
  const isMeasurement = /^(?:measure|determine|quantify)$/.test(verb) && object[0].lower === 'the';
  const task: Statement[] = [
    { shape: 'action', verb, text: spell(object), method: !isMeasurement },
    ...(hasMeans ? [] : [problem]),
  ];
  if (verb === 'learn' && object[0].lower === 'to') return [problem];

  const isCompound =
    spell(object).startsWith('models for ') ||
    (COMPOUND_HEADS.test(singularOf(object[0])) && !THINKING.has(verb) && !(object[1] && isOpen(object[1])));
  const takesObject =
    object[0].kind === 'determiner' || (isOpen(object[0]) && !isCompound && isNounPhrase(object));
  if (takesObject && (doubled || start) && TASKS.has(verb)) return [problem];
  if (doubled && takesObject && phrase[2].verbness > 4)
    return [action('discuss', `how to ${verb} and ${phrase[2].verb!.lemma} ${spell(object)}`)];
  if (takesObject && !doubled && !start) {
    if (GRASPING.has(verb)) return [action('examine', spell(object))];
    if (THINKING.has(verb) || MEANS.has(verb)) return [action(verb, spell(object))];
    if (TASKS.has(verb)) return readWithMeans(verb, gerund.lower, object) ?? task;
    const isVerbal =
      !/(?<!^re)-/.test(verb) &&
      (object[0].kind === 'determiner' || (hasMeans && !gerund.adjective && gerund.verbness > 4));
    if (isVerbal) return [action('discuss', `how to ${verb} ${spell(object)}`)];
  }
  // "Bracketing paradoxes" may be an activity or a thing, and this is true of both.
  return takesObject || isNounPhrase(phrase)
    ? [
        {
          shape: 'topic',
          verb: 'discuss',
          text: spell(phrase),
          rough: !!start || phrase.filter(isOpen).length < 4,
        },
      ]
    : [];
}
