// Terms of a few words on which several writers agree: what they call a paper's work, and what titles are about.
import { CITE } from '../../../model/text/markers';
import { bestBy } from '../counting';
import { isTitleCase, proseCase } from '../english/casing';
import { isGerund, isParticiple } from '../english/grammar';
import { isOpen, spell, splitAt, wordSet, type Phrase, type Token } from '../english/tokens';
import { voices, type Dossier, type Source } from './dossier';
import { specificTerms } from './short-phrases';
import { ACTIVITY, ARTEFACTS, singularOf } from '../titles/words';

export interface Term {
  /** With "the" where its writers put it. */
  text: string;
  sources: Source[];
}

interface Sighting {
  words: Phrase;
  definite: boolean;
  source: Source;
}

/** Words that make a phrase a remark and not a term. */
const VAGUE =
  wordSet(`previous prior recent other many more most various different similar same new novel related future
  work works study studies result results example order case addition particular general contrast fig figure table section
  paper detail details term terms part number one two three first second high low large small good better best important
  standard popular common current existing original following present further experiment experiments comparison evaluation
  training testing instance review reviews data use well approach approaches method methods task tasks et al`);

const LOOSE_HEAD =
  /^(?:information|function|distribution|version|section|condition|attention|representation|setting|learning|engineering|processing|embedding)$/;

/** The compound that ends at the citation, where that cites this paper alone. */
function sightingsIn(source: Source): Sighting[] {
  const phrase = [...proseCase(source.phrase[0]?.text ?? ''), ...source.phrase.slice(1)];
  const end = phrase.findIndex(({ text }) => text === CITE);
  const isModifier = (token: Token): boolean =>
    (token.noun || token.adjective) &&
    (token.verbness < 5 || isGerund(token) || (isParticiple(token) && token.text.includes('-')));
  const start = phrase.slice(0, Math.max(0, end)).findLastIndex((token) => !isModifier(token)) + 1;
  const words = phrase.slice(start, Math.max(0, end));
  const isTerm =
    words.at(-1)?.noun &&
    words.length <= 4 &&
    !LOOSE_HEAD.test(words.at(-1)!.lower) &&
    !words.some(({ text }) => /^\d|-$|\$/.test(text)) &&
    phrase[end + 1]?.kind !== 'marker';
  return isTerm ? [{ words, definite: phrase[start - 1]?.lower === 'the', source }] : [];
}

function gather(sightings: readonly Sighting[]): Term[] {
  const groups = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    const key = spell(sighting.words).toLowerCase();
    groups.set(key, [...(groups.get(key) ?? []), sighting]);
  }
  return [...groups.values()]
    .map((group) => {
      const { words } = bestBy(group, (one) => -one.words.filter(({ name }) => name).length)!;
      const head = words.at(-1)!;
      const text = spell(ACTIVITY.test(head.lower) ? proseCase(spell(words), '', true) : words);
      const definite = group.filter(({ definite }) => definite).length > group.length / 2;
      return {
        text: `${definite || (head.countable && !head.plural) ? 'the ' : ''}${text}`,
        sources: [...new Set(group.map(({ source }) => source))],
      };
    })
    .sort((a, b) => voices(b.sources) - voices(a.sources));
}

/** What several writers put right before its citation, the commonest first: "the Adam optimizer". */
export function labelsOf({ citing }: Dossier): Term[] {
  const isLabel = ({ words }: Sighting): boolean =>
    !words.some(({ lower }) => VAGUE.has(lower)) &&
    (words.some(({ name }) => name) || (words.length > 1 && ARTEFACTS.has(singularOf(words.at(-1)!))));
  const fewest = Math.max(2, 0.1 * voices(citing));
  return gather(citing.flatMap(sightingsIn).filter(isLabel)).filter(
    ({ sources }) => voices(sources) >= fewest,
  );
}

const KINDS =
  wordSet(`algorithm method model toolkit tool package program library dataset corpus treebank benchmark
  database lexicon metric parser tagger aligner optimizer`);

/** What kind of thing most writers take it for, by the noun beside its citation: "dataset" in "the SNLI dataset [CITE]". */
export function kindOf({ citing }: Dossier): Term | undefined {
  const sightings = citing.flatMap((source) => {
    const at = source.phrase.findIndex(({ text }) => text === CITE);
    const [before, after] = [source.phrase[at - 1], source.phrase[at + 1]];
    const noun = before?.name && after ? after : after?.kind === 'marker' ? undefined : before;
    return noun && KINDS.has(noun.lower) ? { words: [noun], definite: false, source } : [];
  });
  const [kind] = gather(sightings);
  return kind && voices(kind.sources) >= Math.max(2, 0.1 * voices(citing))
    ? { ...kind, text: kind.text.replace(/^the /, '').toLowerCase() }
    : undefined;
}

/** The ends of a title's noun compounds that can stand without an article: "machine translation", "word vectors". */
export function termsOfTitle(title: string): Set<string> {
  const compounds = splitAt(
    proseCase(title, '', isTitleCase(title)),
    (token) => !isOpen(token) || token.verbness > 6,
  );
  const whole = compounds.filter(
    (words) => words.at(-1)!.noun && (words.at(-1)!.plural || !words.at(-1)!.countable),
  );
  const ends = whole.flatMap((words) => words.slice(0, -1).map((_, i) => words.slice(i)));
  return new Set(
    ends
      .filter(([first]) => !isGerund(first))
      .map(spell)
      .filter((text) => specificTerms(text).length > 0),
  );
}
