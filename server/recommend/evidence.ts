import { CITE } from '../../model/text/markers';
import { dot } from '../../model/text/vectors';
import type { LibraryPaper } from '../library/records';
import type { Paper } from '../paper';
import type { CitingSentence, Evidence } from './advisor';
import { citedNode } from './graph-nodes';
import { meaningOf, restore } from './index/meaning';
import { personTerms } from './index/names';
import { readWords } from './index/words';
import type { Draft } from './question';
import { sentenceOf } from './wording';

/** What templates and blind submissions have in place of an author. */
const NO_NAME = /anonym|\b(authors?|submission|name)\b/i;
const MOST_READ = 200;
const MOST_SENTENCES = 40;
/** "BERT [CITE]", "(GPT-3) [CITE]" or "word2vec [CITE]": a word with a capital or a digit inside it. */
const NAME_BEFORE_CITE = /(?:^|[\s(])(\p{L}[\p{L}\d]*(?:\p{Lu}|\d|-\d)[\p{L}\d+-]*)\)?[\s(]*\[CITE\]/u;

/** The names put right before the citation. One writer's habit is not enough, unless the paper uses the name too. */
function namesOf(sentences: readonly { text: string; writer: unknown }[], ownWords: string): string[] {
  const writers = new Map<string, Set<unknown>>();
  for (const { text, writer } of sentences) {
    const name = NAME_BEFORE_CITE.exec(text)?.[1];
    if (name) writers.set(name, (writers.get(name) ?? new Set()).add(writer));
  }
  const all = new Set(sentences.map(({ writer }) => writer)).size;
  return [...writers]
    .filter(([name, { size }]) => ownWords.includes(name) || (size > 1 && size >= all / 10))
    .sort((a, b) => b[1].size - a[1].size)
    .map(([name]) => name);
}

/**
 * A colleague's draft or a paper under review is not the author's to reuse, and is no evidence at all. Only a name
 * that both manuscripts bear tells them from the author's own.
 */
function isByTheAuthor({ root, authors }: LibraryPaper, manuscript: Paper): boolean {
  const ours = personTerms(manuscript.authors.filter((author) => !NO_NAME.test(author)));
  return root !== undefined && [...personTerms(authors).keys()].some((person) => ours.has(person));
}

export function evidenceOf({ catalogue, mentions, self, paper: manuscript }: Draft, slot: number): Evidence {
  const { library } = catalogue;
  const paper = catalogue.paper(slot);
  const number = catalogue.numberOf(slot);
  const profile = restore(catalogue.profile(slot));
  const edges =
    number === undefined
      ? []
      : [...library.edgesTo(number)].filter(
          (edge) => library.hasSentence(edge) && library.data.citing[edge] !== self,
        );
  const citingOf = (edge: number): LibraryPaper => library.paper(library.data.citing[edge]);
  const isDraft = (edge: number): boolean => library.data.drafts[library.data.citing[edge]] === 1;
  const own = edges.filter((edge) => isDraft(edge) && isByTheAuthor(citingOf(edge), manuscript));
  const said = [...own, ...edges.filter((edge) => !isDraft(edge)).slice(-MOST_READ)].map((edge) => {
    const sentence: CitingSentence = {
      text: library.sentence(edge),
      citing: citingOf(edge),
      own: isDraft(edge),
      postnote: library.postnote(edge) || undefined,
    };
    return { sentence, typicality: dot(profile, meaningOf(readWords(sentence.text))) };
  });
  const sentences = said.sort((a, b) => b.typicality - a.typicality).map(({ sentence }) => sentence);
  const written = mentions.flatMap(({ slots, passage }) =>
    passage && slots.length === 1 && slots[0] === slot ? [{ text: sentenceOf(passage), writer: self }] : [],
  );
  const published = sentences.filter(({ own, text }) => !own && text.includes(CITE));
  const node = citedNode(catalogue, slot);
  return {
    paper,
    names: namesOf(
      [...published.map(({ text, citing }) => ({ text, writer: citing })), ...written],
      `${paper.title} ${paper.abstract ?? ''}`,
    ),
    sentences: sentences.filter(({ own }, i) => own || i < MOST_SENTENCES),
    // The decoder reads these, and an unpublished draft's wording must not surface in another project.
    node: { ...node, contexts: published.slice(0, node.contexts.length).map(({ text }) => text) },
  };
}
