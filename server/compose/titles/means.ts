import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { headOf, isNounPhrase } from '../english/grammar';
import { spell, type Phrase } from '../english/tokens';
import { isComputing, isProblem, isTool, singularOf } from './words';

/** "X using Y" and "Y for X" both put a tool to work on a task. */
export function asMeans(phrase: Phrase): Statement[] {
  const position = phrase.findIndex(({ lower }) => /^(?:using|via|with|for)$/.test(lower));
  const link = phrase[position]?.lower;
  const sides = [phrase.slice(0, position), phrase.slice(position + 1)];
  const [task, means] = link === 'for' ? sides.reverse() : sides;
  if (
    position < 1 ||
    !isNounPhrase(task) ||
    !isNounPhrase(means) ||
    means.some(({ lower }) => /^(?:for|to|in|and|of|as)$/.test(lower))
  )
    return [];
  const isVague =
    link === 'for' &&
    /^(?:algorithm|method|approach|technique|model|strategy|tool|system|software)$/.test(
      singularOf(means[headOf(means)]),
    );
  // What has "the" is the contribution itself, and no means to another.
  const isOwn = link === 'for' && withArticle(means).startsWith('the ');
  if (isVague || isOwn || (link !== 'using' && !isTool(means)) || !isComputing(task)) return [];
  const [work, way] = [withArticle(task).replace(/^an? (?=\S+ of )/, 'the '), withArticle(means)];
  return [
    action('use', `${way} for ${work}`),
    ...(isProblem(task) ? [{ ...action('use', way), task: spell(task) }] : []),
    ...['for', 'in'].map((word): Statement => ({
      shape: 'topic',
      verb: 'explore',
      text: `the use of ${way} ${word} ${work}`,
      plural: false,
    })),
    { shape: 'thing', text: `an approach to ${work} that is based on ${way}` },
  ];
}
