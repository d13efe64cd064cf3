// A paper's evidence, read once for everything that words, ranks or checks a draft.
import { splitSentences } from '../../latex/sentences';
import { shortAuthors, type Paper } from '../../paper';
import type { Evidence } from '../../recommend/advisor';
import { isContent, readWords } from '../../recommend/index/words';
import type { Ground } from '../draft';
import { parse, tokenOf, type Phrase } from '../english/tokens';

export interface Source extends Ground {
  /** Its text as phrases are taken from it. */
  tidy: string;
  phrase: Phrase;
  /** The stems of its content words. */
  terms: Set<number>;
  /** Sources by one writer share this, and so count as one voice. For a citing sentence, its paper's title. */
  writer: string;
}

export interface Dossier {
  paper: Paper;
  names: readonly string[];
  title: Source;
  /** A sentence each. */
  abstract: Source[];
  /** What others have published about it. */
  citing: Source[];
  /** The title, the abstract and the citing sentences. */
  all: Source[];
}

/** An abstract field sometimes holds a whole paper. */
const LONGEST_ABSTRACT = 3000;

export function termsIn(text: string): Set<number> {
  return new Set(readWords(text).flatMap((word) => (isContent(word) ? word.term : [])));
}

export function labelOf(paper: Paper): string {
  return [shortAuthors(paper) || paper.title, paper.year].filter(Boolean).join(' ');
}

/** Mends the hyphens that a PDF's line breaks left, and drops footnote numbers and bracketed abbreviations. */
function tidied(text: string): string {
  const isWord = (word: string): boolean => tokenOf(word).known;
  const isCompound = (...parts: string[]): boolean => parts.every((part) => part.length > 3 && isWord(part));
  return text
    .replace(/(?<![\w-])([A-Za-z][a-z]+)-([a-z]{2,})(?![\w-])/g, (broken, start: string, end: string) =>
      isWord(start + end) && !isCompound(start, end) && !/^(?:non|pre|re|co|multi|semi|sub)$/.test(start)
        ? start + end
        : broken,
    )
    .replace(/ ?\((?=[a-z-]*[A-Z][a-z-]*[A-Z])[\w-]{2,10} ?\)/g, '')
    .replace(/(?<=[A-Za-z+]|2vec) \d{1,2}(?= \[CITE\])/g, '');
}

function sourceOf(source: string, text: string, writer: string): Source {
  const tidy = tidied(text);
  return { source, text, tidy, writer, phrase: parse(tidy), terms: termsIn(tidy) };
}

export function dossierOf({ paper, names, sentences }: Evidence): Dossier {
  const summary = (paper.abstract ?? '').slice(0, LONGEST_ABSTRACT);
  const title = sourceOf('Title', paper.title, 'title');
  const abstract = splitSentences(summary).map(({ start, end }) =>
    sourceOf('Abstract', summary.slice(start, end), 'abstract'),
  );
  const citing = sentences
    .filter(({ own }) => !own)
    .map(({ text, citing }) => sourceOf(`Cited by ${labelOf(citing)}`, text, citing.title));
  return { paper, names, title, abstract, citing, all: [title, ...abstract, ...citing] };
}

export function voices(sources: readonly Source[]): number {
  return new Set(sources.map(({ writer }) => writer)).size;
}

/** As in "We use the Adam optimizer [CITE]" or "were aligned using Bowtie [CITE]". */
export function saysItUses({ text }: Source): boolean {
  return /(?:\b[Ww]e (?:\w+ )?(?:used?|employ(?:ed)?|appl(?:y|ied)|adopt(?:ed)?)|\b(?:[Ww]e|were|was) [^,[]{0,60}using) [^,[]{0,45}\[CITE\]/.test(
    text,
  );
}

/** One sentence from each writer who uses the paper. */
export function usersOf({ citing }: Dossier): Source[] {
  return [...new Map(citing.filter(saysItUses).map((source) => [source.writer, source])).values()];
}
