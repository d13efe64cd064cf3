// The decoder's own sentences. It is fluent for a few words at a time, and will as readily have authors "propose
// a signaling network" as a parser, so each sentence is held to the evidence phrase by phrase.
import { CITE } from '../../model/text/markers';
import type { Networks, WritingQuery } from '../../model/types';
import { isMethod } from './contribution';
import { proseCase } from './english/casing';
import { isGerund, isNounPhrase } from './english/grammar';
import { indefiniteArticle } from './english/inflection';
import { isOpen, spell, type Phrase } from './english/tokens';
import { isComputing } from './titles/words';
import type { Source } from './wording/dossier';
import type { Frame } from './wording/frames';
import type { Material } from './wording/material';
import { specificTerms } from './wording/short-phrases';

const DOUBT = 0.1;

/** A source that has these very words, and in which they end a phrase too. */
function sourceWith(
  words: Phrase,
  sources: readonly Source[],
): { source: Source; spelling: Phrase } | undefined {
  for (const source of sources) {
    const { phrase } = source;
    const start = phrase.findIndex((_, at) => words.every(({ lower }, i) => phrase[at + i]?.lower === lower));
    const next = phrase[start + words.length];
    if (start >= 0 && !(next && isOpen(next)))
      return {
        source,
        spelling: proseCase(spell(phrase.slice(start, start + words.length)), '', source.source === 'Title'),
      };
  }
  return undefined;
}

/** Accepts "[CITE] proposed a METHOD for TASK" where the evidence has both, and puts it in the manuscript's voice. */
function grounded(sentence: string, { dossier, say }: Material): Frame | undefined {
  const [subject, verb, ...object] = proseCase(sentence.replace(/\s*\.$/, ''));
  const lemma = verb?.verb?.lemma ?? '';
  if (
    subject?.text !== CITE ||
    !/^(?:propose|present|introduce|describe|develop|use)$/.test(lemma) ||
    !isNounPhrase(object)
  )
    return undefined;
  const link = object.findIndex(({ lower }) => lower === 'for');
  const [method, task] = link < 0 ? [object.slice(1), []] : [object.slice(1, link), object.slice(link + 1)];
  const isTask = link < 0 || isGerund(task[0]) || isComputing(task);
  // A method that a citing sentence names may be anybody's, unless the sentence cites this paper alone.
  const sources = dossier.all.filter(
    ({ phrase }) => phrase.filter(({ kind }) => kind === 'marker').length <= 1,
  );
  const found = [method, task].filter(({ length }) => length).map((words) => sourceWith(words, sources));
  if (!isTask || found.includes(undefined) || !isMethod({ shape: 'thing', text: spell(object) }))
    return undefined;
  const words = found.map((one) => spell(one!.spelling)).join(' for ');
  const text = `${indefiniteArticle(words)} ${words}`;
  if (specificTerms(text).length < 3) return undefined;
  return {
    text: `${CITE} ${say(lemma)} ${text}`,
    textual: true,
    doubt: DOUBT,
    grounds: found.map((one) => one!.source),
  };
}

export function decodedFrames(networks: Networks, query: WritingQuery, material: Material): Frame[] {
  // From a title alone, the decoder can only say again what the frames say better.
  if (material.dossier.all.length === 1) return [];
  return networks.write(query, [CITE]).flatMap(({ text }) => grounded(text, material) ?? []);
}
