import { MATH, OTHER } from '../../model/text/markers';
import { lastFirst } from '../bibtex/names';
import type { Paper } from '../paper';
import type { Walk } from './walk';

const NOT_A_NAME =
  /[@\d:]|\b(?:univ|institut|department|school|college|laborator|research|anonymous|author)/i;

/** The manuscript's own title, authors, abstract and year, as far as it states them. */
export function frontMatter(properties: Walk['properties']): Paper {
  const plain = (text = ''): string =>
    text.replaceAll(MATH, '').replaceAll(OTHER, '').replace(/ {2,}/g, ' ').trim();
  const first = (name: Parameters<typeof properties.get>[0]): string =>
    plain(properties.get(name)?.find(Boolean));
  const names = (properties.get('author') ?? []).flatMap((list) =>
    list.split(/,|\[MATH\]|(?:^|\s)(?:and|&)\s/),
  );
  const authors = names
    .map((name) => name.replace(/[\d*†‡]+\s*$/, '').trim())
    .filter((name) => /^\p{L}\S*(?: \S+){1,4}$/u.test(name) && !NOT_A_NAME.test(name));
  const year = /\b(?:19|20)\d\d\b/.exec(first('date'))?.[0];
  const [abstract, keywords] = [first('abstract'), first('keywords')];
  return {
    title: first('title'),
    authors: [...new Set(authors.map(lastFirst))],
    ...(year && { year: Number(year) }),
    ...(abstract && { abstract }),
    ...(keywords && { keywords }),
  };
}
