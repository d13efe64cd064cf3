// What the decoder contributes. It has learnt which method authors credit a paper with, where no rule finds one. But
// it is fluent for only a few words at a time, so its phrase is kept and the rest of its sentence is not.
import { CITE } from '../../model/text/markers';
import type { Networks, WritingQuery } from '../../model/types';
import { isMethod, type Contribution } from './contribution';
import { withArticle } from './english/articles';
import { proseCase } from './english/casing';
import { isOpen, parse, spell, tokenOf, type Phrase } from './english/tokens';
import type { Dossier, Source } from './wording/dossier';
import { predicateInAbstract, predicateInCiting } from './wording/from-prose';
import { standsAlone, withoutPraise } from './wording/short-phrases';

const DOUBT = 0.1;
const OPENINGS = [`${CITE} proposed a`, `${CITE} used a`];

/** The words as a source spells them, where they end a phrase there and are said of this paper. */
function creditedIn(source: Source, words: Phrase): Phrase | undefined {
  const { phrase } = source;
  const start = phrase.findIndex((_, at) => words.every(({ lower }, i) => phrase[at + i]?.lower === lower));
  const end = start + words.length;
  if (start < 0 || (phrase[end] && isOpen(phrase[end]) && phrase[end].noun)) return undefined;
  const predicate = source.writer === 'abstract' ? predicateInAbstract(source) : predicateInCiting(source);
  // Before the object of the authors' verb stand only that verb, an article and modifiers.
  const lead = predicate.slice(0, Math.max(0, start - (phrase.length - predicate.length)));
  const isObject =
    lead.length > 1 &&
    /^an?$/.test(lead[1].lower) &&
    lead.slice(2).every((token) => isOpen(token) || token.text === ',');
  const isLabel = /^(?:of )?\[CITE\](?! \[)/.test(spell(phrase.slice(end, end + 3)));
  return isObject || isLabel ? proseCase(spell(phrase.slice(start, end)), '', true) : undefined;
}

/** The methods that the decoder's sentences name, where the evidence credits the paper with them in the same words. */
export function decodedMethods(
  networks: Networks,
  query: WritingQuery,
  { abstract, citing }: Dossier,
): Contribution[] {
  if (!abstract.length && !citing.length) return [];
  return networks.write(query, OPENINGS).flatMap(({ text: sentence }) => {
    const object = withoutPraise(parse(sentence).slice(3));
    const compound = object.slice(
      0,
      object.findIndex((token) => !isOpen(token)),
    );
    const words = compound.slice(
      0,
      compound.findLastIndex(({ lower }) => isMethod({ shape: 'thing', text: `a ${lower}` })) + 1,
    );
    if (!standsAlone([tokenOf('a'), ...words], 1) || words.length < 2) return [];
    for (const source of [...abstract, ...citing]) {
      const spelling = creditedIn(source, words);
      if (!spelling) continue;
      const text = withArticle(spelling);
      return { shape: 'thing', text, verb: 'present', doubt: DOUBT, decoded: true, grounds: [source] };
    }
    return [];
  });
}
