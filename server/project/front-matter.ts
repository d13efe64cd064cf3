import { MATH, OTHER } from '../../model/text/markers';
import { namesInByline } from '../bibtex/names';
import type { Paper } from '../paper';
import type { Walk } from './walk';

/** The manuscript's own title, authors, abstract and year, as far as it states them. */
export function frontMatter(properties: Walk['properties']): Paper {
  const plain = (text = ''): string =>
    text.replaceAll(MATH, '').replaceAll(OTHER, '').replace(/ {2,}/g, ' ').trim();
  const first = (name: Parameters<typeof properties.get>[0]): string =>
    plain(properties.get(name)?.find(Boolean));
  const year = /\b(?:19|20)\d\d\b/.exec(first('date'))?.[0];
  const [abstract, keywords] = [first('abstract'), first('keywords')];
  return {
    title: first('title'),
    authors: namesInByline((properties.get('author') ?? []).flatMap((line) => line.split(MATH))),
    ...(year && { year: Number(year) }),
    ...(abstract && { abstract }),
    ...(keywords && { keywords }),
  };
}
