// The decoder's own sentences. It is fluent for a few words at a time, so each is held to the evidence joint by joint.
import { CITE } from '../../model/text/markers';
import type { Networks, WritingQuery } from '../../model/types';
import { proseCase } from './english/casing';
import { citesAsNoun, isNounPhrase } from './english/grammar';
import { spell, tokenOf, isOpen, type Phrase } from './english/tokens';
import { isReporting } from './gate';
import type { Source } from './wording/dossier';
import type { Frame } from './wording/frames';
import type { Material } from './wording/material';
import { specificTerms } from './wording/short-phrases';

const lowerText = (phrase: Phrase): string => ` ${phrase.map(({ lower }) => lower).join(' ')} `;

/** The sources that have each pair of neighbouring content words, with what stands between them; none if one lacks. */
function attestation(phrase: Phrase, sources: readonly Source[]): Source[] | undefined {
  const texts = sources.map((source) => lowerText(source.phrase));
  const content = [...phrase.keys()].filter((i) => isOpen(phrase[i]) && !isReporting(phrase[i]));
  const found = content
    .slice(1)
    .map((end, i) => texts.findIndex((text) => text.includes(lowerText(phrase.slice(content[i], end + 1)))));
  return found.includes(-1) ? undefined : [...new Set(found)].map((i) => sources[i]);
}

export function decodedFrames(networks: Networks, query: WritingQuery, { dossier, say }: Material): Frame[] {
  return networks.write(query, [CITE]).flatMap(({ text }) => {
    const [subject, verb, ...rest] = proseCase(text.replace(/\s*\.$/, ''));
    if (subject?.text !== CITE || !verb?.verb || !isReporting(verb) || !isNounPhrase(rest)) return [];
    const grounds = attestation(rest, dossier.all);
    const clause = spell([subject, tokenOf(say(verb.verb.lemma)), ...rest]);
    return grounds && specificTerms(spell(rest)).length > 2
      ? { text: clause, textual: citesAsNoun(clause), doubt: 0.1, grounds }
      : [];
  });
}
