import { z } from 'zod';
import type { Paper } from '../paper';
import { cleanPaper } from './clean-paper';

/** Crossref gives some fields as lists. A field of the wrong shape costs only itself. */
const text = z
  .union([z.string(), z.number().transform(String), z.array(z.string()).transform((list) => list.at(0))])
  .optional()
  .catch(undefined);
const names = z
  .array(
    z.object({
      family: text,
      given: text,
      literal: text,
      name: text,
      'non-dropping-particle': text,
      'dropping-particle': text,
    }),
  )
  .optional()
  .catch(undefined);
const date = z
  .union([
    z.string(),
    z.object({ 'date-parts': z.array(z.array(text)).optional(), raw: text, literal: text }),
  ])
  .transform((when) =>
    typeof when === 'string' ? when : (when['date-parts']?.[0]?.[0] ?? when.raw ?? when.literal),
  )
  .optional()
  .catch(undefined);

const itemSchema = z.object({
  id: text,
  'citation-key': text,
  type: z.string(),
  title: text,
  subtitle: text,
  author: names,
  editor: names,
  issued: date,
  'published-print': date,
  'container-title': text,
  abstract: text,
  keyword: text,
  DOI: text,
  URL: text,
  volume: text,
  issue: text,
  number: text,
  page: text,
  'article-number': text,
  publisher: text,
});

/** CSL's types, and those that Crossref puts in their place. */
const ENTRY_TYPES = new Map(
  Object.entries({
    article: 'article-journal journal-article article-magazine article-newspaper',
    inproceedings: 'paper-conference proceedings-article',
    incollection: 'chapter book-chapter book-section entry-encyclopedia reference-entry',
    book: 'book monograph edited-book reference-book',
    phdthesis: 'thesis dissertation',
    techreport: 'report',
    unpublished: 'manuscript personal_communication',
  }).flatMap(([entryType, types]) => types.split(' ').map((type) => [type, entryType] as const)),
);

/** One item of CSL JSON. Undefined when the value is none, or has no title. */
export function readCslItem(value: unknown): { key?: string; paper: Paper } | undefined {
  const item = itemSchema.safeParse(value).data;
  if (!item?.title) return undefined;
  const { title, subtitle } = item;
  const paper = cleanPaper({
    title: subtitle && !title.includes(subtitle) ? `${title}: ${subtitle}` : title,
    authors: (item.author ?? item.editor)?.map((name) => {
      const family = [name['dropping-particle'], name['non-dropping-particle'], name.family]
        .filter(Boolean)
        .join(' ');
      return { whole: name.literal ?? name.name ?? [family, name.given].filter(Boolean).join(', ') };
    }),
    // Volume and pages belong to the printed issue, which may be a year later than the online date.
    year: item['published-print'] ?? item.issued,
    type: ENTRY_TYPES.get(item.type) ?? 'misc',
    venue: item['container-title'],
    abstract: item.abstract,
    keywords: item.keyword,
    doi: item.DOI,
    url: item.URL,
    volume: item.volume,
    number: item.issue ?? item.number,
    pages: item.page ?? item['article-number'],
    publisher: item.publisher,
  });
  return { key: item['citation-key'] ?? item.id, paper };
}
