// The short name by which others know a term of the sentence.
import { isOpen, parse } from '../english/tokens';

/** The text with `name` in brackets after the words that it abbreviates; undefined when there are none. */
export function withAbbreviation(text: string, name: string): string | undefined {
  // Each capital begins one word, in "MERT" as in "PropBank".
  const beginnings = name.replace(/(?<=\p{Lu})s$/u, '').split(/(?=\p{Lu})/u);
  if (
    beginnings.length < 2 ||
    /\P{L}/u.test(name) ||
    text.toLowerCase().includes(beginnings.join('').toLowerCase())
  )
    return undefined;
  const words = beginnings.map((beginning) => `${beginning}\\p{L}*`).join('[ -]');
  const term = new RegExp(String.raw`(?<![\p{L}-])${words}(?= [^(]|,|$)`, 'iu').exec(text)?.[0];
  if (!term || !parse(term).every(isOpen)) return undefined;
  const plural = /\p{Lu}$/u.test(name) && parse(term).at(-1)!.plural ? 's' : '';
  return text.replace(term, () => `${term} (${name}${plural})`);
}
