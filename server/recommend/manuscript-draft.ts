// From a Manuscript and a Cursor to what the ranking takes.
import type { Cursor, Manuscript } from '../project/manuscript';
import { Catalogue } from './catalogue';
import type { LibraryIndex } from './index/library-index';
import type { Draft, Place } from './question';

const catalogues = new WeakMap<Manuscript['entries'], Catalogue>();

function catalogueOf({ entries }: Manuscript, library: LibraryIndex): Catalogue {
  let catalogue = catalogues.get(entries);
  if (catalogue?.library !== library)
    catalogues.set(entries, (catalogue = new Catalogue([...new Set(entries.values())], library)));
  return catalogue;
}

export function slotsOfKeys(manuscript: Manuscript, catalogue: Catalogue, keys: readonly string[]): number[] {
  return keys.flatMap((key) => catalogue.slotOfKey(manuscript.entries.get(key)?.key ?? key) ?? []);
}

export function draftOf(manuscript: Manuscript, library: LibraryIndex): Draft {
  const catalogue = catalogueOf(manuscript, library);
  const mentions = manuscript.citations.map(({ keys, passage, form, section }) => ({
    slots: slotsOfKeys(
      manuscript,
      catalogue,
      keys.map(({ key }) => key),
    ),
    passage: form === 'silent' ? undefined : passage,
    textual: form === 'textual',
    section,
  }));
  const self =
    library.lookUp(manuscript.root, ({ root }) => root === manuscript.root) ?? library.find(manuscript.paper);
  return { catalogue, paper: manuscript.paper, mentions, self };
}

/** The command being filled is the question, so it is no mention. */
export function questionAt(
  manuscript: Manuscript,
  draft: Draft,
  cursor: Cursor,
): { draft: Draft; place: Place } {
  const { cite, passage, section, citationsBefore } = cursor;
  const isOpen = cite && manuscript.citations[citationsBefore]?.start === cite.citation.start;
  return {
    draft: isOpen ? { ...draft, mentions: draft.mentions.toSpliced(citationsBefore, 1) } : draft,
    place: {
      passage,
      section,
      textual: cite?.citation.form === 'textual',
      mentionsBefore: citationsBefore,
      neighbours: slotsOfKeys(manuscript, draft.catalogue, cite?.otherKeys ?? []),
    },
  };
}

/** The manuscript narrowed to one section and those under it: their headings, prose and references. */
export function sectionDraft({ sections }: Manuscript, draft: Draft, section: number): Draft {
  const next = sections.findIndex(({ level }, i) => i > section && level <= sections[section].level);
  const end = next < 0 ? sections.length : next;
  const mentions = draft.mentions.filter((mention) => mention.section >= section && mention.section < end);
  const title = sections
    .slice(section, end)
    .map((heading) => heading.title)
    .join('. ');
  const prose = mentions
    .slice(0, 20)
    .map(({ passage }) => `${passage?.before ?? ''} ${passage?.after ?? ''}`);
  return {
    ...draft,
    mentions,
    paper: { ...draft.paper, title, abstract: [draft.paper.title, ...prose].join(' ') },
  };
}
