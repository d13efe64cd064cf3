import { action, type Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { isGerund, isNounPhrase, mainVerb } from '../english/grammar';
import { inflect } from '../english/inflection';
import { spell, tokenOf, type Phrase } from '../english/tokens';

/** Where the subject of an inverted question ends. Nothing marks the place, so only some questions give it away. */
function endOfSubject(rest: Phrase, afterCopula: boolean): number {
  return rest.findIndex((token, i) => {
    if ((!rest[i - 1]?.noun || /ly$|^better$/.test(rest[i - 1].lower)) && rest[i - 1]?.text !== '”')
      return false;
    if (afterCopula && isGerund(rest[i - 1]) && token.kind === 'determiner') return false;
    if (!afterCopula) return token.lower === 'be' || (token.verb?.form === 'base' && token.verbness >= 4);
    return (
      token.kind === 'determiner' || ((token.adjective || token.adverb) && !token.noun && !rest[i + 1]?.noun)
    );
  });
}

/** "Is economics research replicable" as "ask whether economics research is replicable". */
export function readQuestion(phrase: Phrase): Statement[] {
  const asks = /^(?:how|why|when|what|where)$/.test(phrase[0].lower);
  const [second, ...rest] = phrase.slice(Number(asks));
  const opener = asks ? phrase[0].lower : 'whether';
  if (asks && second?.lower === 'to') return [action('discuss', spell(phrase))];
  if (asks && second?.verb?.form === 's' && !second.noun) return [action('ask', spell(phrase))];
  if (second?.kind !== 'auxiliary') {
    const isClause =
      /^(?:how|why)$/.test(opener) && second?.noun && !second.adjective && mainVerb(phrase.slice(1)) > 0;
    return isClause && !rest.some(({ kind }) => kind === 'auxiliary')
      ? [action('examine', spell(phrase))]
      : [];
  }
  const end = endOfSubject(rest, /^(?:is|are)$/.test(second.lower));
  if (
    end < 0 ||
    !isNounPhrase(rest.slice(0, end)) ||
    rest.slice(end).some(({ text, kind }) => text === ',' || kind === 'subordinator') ||
    // In "does it fail or thrive", a second verb would need the ending too.
    (second.lower === 'does' &&
      rest.some((token, i) => i > end && rest[i - 1].kind === 'conjunction' && token.verbness > 4))
  )
    return [];
  const verb = tokenOf(second.lower === 'does' ? inflect(rest[end].lower, 's') : rest[end].text);
  const auxiliary = /^(?:do|does)$/.test(second.lower) ? '' : `${second.lower} `;
  return [
    action(
      'ask',
      `${opener} ${withArticle(rest.slice(0, end))} ${auxiliary}${spell([verb, ...rest.slice(end + 1)])}`,
    ),
  ];
}
