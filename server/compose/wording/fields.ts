// The field in which a paper does its work, where its title does not say: "machine translation" for a paper on
// sequence-to-sequence learning. It ties the paper to the manuscript that cites it.
import { tally } from '../counting';
import type { Ground } from '../draft';
import { proseCase } from '../english/casing';
import { parse, spell } from '../english/tokens';
import { isProblem } from '../titles/words';
import { saysItUses, usersOf, voices, type Dossier } from './dossier';
import { termsOfTitle } from './title-terms';
import { overlap, specificTerms } from './short-phrases';

export interface Field {
  text: string;
  grounds: Ground[];
}

/** Of the writers who cite it. A tool is used in many fields that it is not about. */
const SHARES = { mostUsers: 0.2, fewestNaming: 0.25 };

/** Such a sentence names the field that an idea came from. */
const BORROWS = /inspired|motivated|borrow|success/i;

/** A field is what titles are about, so the terms come from the manuscript's title and those of the citing papers. */
export function fieldsOf(dossier: Dossier, manuscriptTitle: string): Field[] {
  const { title, abstract, citing } = dossier;
  const writers = voices(citing);
  if (usersOf(dossier).length > SHARES.mostUsers * writers) return [];
  const own = termsOfTitle(manuscriptTitle);
  const titles = tally(
    [...new Set(citing.map(({ writer }) => writer))].flatMap((one) => [...termsOfTitle(one)]),
  );
  return [...new Set([...own, ...titles.keys()])].flatMap((text) => {
    const isShared = own.has(text) || titles.get(text)! >= Math.min(2, writers);
    const isTask = isProblem(parse(text)) && specificTerms(text).length > 1;
    const initials = text.replace(/(\S)\S* ?/g, '$1').toUpperCase();
    const isInTitle = overlap(text, title.text) > 0 || title.text.includes(initials);
    if (!isShared || !isTask || isInTitle) return [];
    const naming = [...abstract, ...citing].filter(
      (source) => !saysItUses(source) && !BORROWS.test(source.text) && standsWhole(text, source.tidy),
    );
    const isStated = naming[0]?.writer === 'abstract';
    return naming.length && (isStated || voices(naming) >= SHARES.fewestNaming * writers)
      ? { text: spell(proseCase(text, '', true)), grounds: naming.slice(0, 2) }
      : [];
  });
}

/** Not as the end of a longer term, nor as a verb's object. */
function standsWhole(term: string, text: string): boolean {
  const at = text.toLowerCase().indexOf(term.toLowerCase());
  return at >= 0 && /(?:^|\b(?:in|for|of|to|on|as|and|,) )$/.test(text.slice(0, at));
}
