// From a Manuscript and a Cursor to what the ranking takes.
import type { Citation, Cursor, Manuscript } from '../project/manuscript';
import { Catalogue } from './catalogue';
import { bibCacheFile } from './index/bib-cache';
import type { LibraryIndex } from './index/library-index';
import type { Draft, Mention, Place, Question } from './question';
import { NO_PASSAGE } from './wording';

const STOCK_HEADING =
  /^(\W|and|of|the|related|prior|previous|future|works?|research|literature|review|state|art|introduction|background|overview|motivation|preliminaries|methods?|experiments?|results|discussion|conclusions?|summary)+$/i;
const FEWEST_MENTIONS = 3;
const catalogues = new WeakMap<Manuscript['entries'], Catalogue>();
const knownMentions = new WeakMap<Citation, { catalogue: Catalogue; mention: Mention }>();

function catalogueOf({ entries, root }: Manuscript, library: LibraryIndex, cache?: string): Catalogue {
  const cacheFile = cache && bibCacheFile(cache, root, 'shelf');
  let catalogue = catalogues.get(entries);
  if (catalogue?.library !== library)
    catalogues.set(entries, (catalogue = new Catalogue([...new Set(entries.values())], library, cacheFile)));
  return catalogue;
}

export function slotsOfKeys(manuscript: Manuscript, catalogue: Catalogue, keys: readonly string[]): number[] {
  return keys.flatMap((key) => catalogue.slotOfKey(manuscript.entries.get(key)?.key ?? key) ?? []);
}

function mentionOf(citation: Citation, manuscript: Manuscript, catalogue: Catalogue): Mention {
  const known = knownMentions.get(citation);
  if (known?.catalogue === catalogue) return known.mention;
  const { keys, passage, form, section } = citation;
  const slots = slotsOfKeys(
    manuscript,
    catalogue,
    keys.map(({ key }) => key),
  );
  const mention = {
    slots,
    passage: form === 'silent' ? undefined : passage,
    textual: form === 'textual',
    section,
  };
  knownMentions.set(citation, { catalogue, mention });
  return mention;
}

/** `cache` is a folder in which a large .bib's index may be kept. */
export function draftOf(manuscript: Manuscript, library: LibraryIndex, cache?: string): Draft {
  const catalogue = catalogueOf(manuscript, library, cache);
  const mentions = manuscript.citations.map((citation) => mentionOf(citation, manuscript, catalogue));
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
export function sectionQuestion({ sections }: Manuscript, draft: Draft, section: number): Question {
  const next = sections.findIndex(({ level }, i) => i > section && level <= sections[section].level);
  const end = next < 0 ? sections.length : next;
  const mentions = draft.mentions.filter((mention) => mention.section >= section && mention.section < end);
  const headings = sections.slice(section, end).map((heading) => heading.title);
  // "Related Work" is about whatever its chapter and its manuscript are about.
  const above = sections.slice(0, section).findLast(({ level }) => level < sections[section].level)?.title;
  const title =
    [headings, [above ?? ''], [draft.paper.title]]
      .map((titles) => titles.filter((text) => text && !STOCK_HEADING.test(text)).join('. '))
      .find(Boolean) ?? '';
  if (mentions.length < FEWEST_MENTIONS) {
    // So few references say little about a section, and its heading is asked about as if it were a sentence.
    const mentionsBefore = draft.mentions.filter((mention) => mention.section < end).length;
    const passage = { ...NO_PASSAGE, before: title, heading: title };
    return { draft, place: { passage, textual: false, section, mentionsBefore, neighbours: [] } };
  }
  const prose = mentions
    .slice(0, 20)
    .map(({ passage }) => `${passage?.before ?? ''} ${passage?.after ?? ''}`);
  return {
    draft: {
      ...draft,
      mentions,
      paper: { ...draft.paper, title, abstract: [draft.paper.title, ...prose].join(' ') },
    },
  };
}
