// Terms of a few words on which several writers agree: what they call a paper's work, and what they take it for.
import { CITE, OTHER } from '../../../model/text/markers';
import { bestBy, tally } from '../counting';
import { isOrdinary, proseCase } from '../english/casing';
import { isGerund, isParticiple } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, parse, spell, tokenOf, wordSet, type Phrase, type Token } from '../english/tokens';
import { voices, type Dossier, type Source } from './dossier';
import { standsAlone, withoutPraise } from './short-phrases';
import { ACTIVITY, ARTEFACTS, isTool, singularOf } from '../titles/words';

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

const KINDS =
  wordSet(`algorithm method model toolkit tool package program library dataset corpus treebank benchmark
  database lexicon metric parser tagger aligner optimizer`);

const KIND = `(?:${[...KINDS].join('|')})`;
/** "Stanford Natural Language Inference (SNLI) corpus [CITE]" is the SNLI corpus. */
const ABBREVIATED = new RegExp(String.raw`\(([A-Z]{3,})\) (${KIND}) \[CITE\]`);

/** The same for "Skip-Gram", "skipgram" and "skip grams". */
export function squashed(text: string): string {
  return text.toLowerCase().replace(/s\b|[^\p{L}\d+]/gu, '');
}

/** What is left of "the Adam optimizer" without the words that any label may have. */
export function coreOf(label: string): string {
  return squashed(label.replace(new RegExp(`^the | ${KIND}$`, 'gi'), ''));
}

/** The compound that ends at the citation, where that cites this paper alone. */
function sightingsIn(source: Source): Sighting[] {
  const [, abbreviation, kind] = ABBREVIATED.exec(source.text) ?? [];
  if (kind) return [{ words: parse(`${abbreviation} ${kind}`), definite: true, source }];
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
    const key = squashed(spell(sighting.words));
    groups.set(key, [...(groups.get(key) ?? []), sighting]);
  }
  return [...groups.values()]
    .map((group) => {
      // The commonest spelling, and of those the one with the fewest capitals.
      const spellings = tally(group.map((one) => spell(one.words).toLowerCase()));
      const { words } = bestBy(
        group,
        (one) =>
          10 * spellings.get(spell(one.words).toLowerCase())! - one.words.filter(({ name }) => name).length,
      )!;
      const head = words.at(-1)!;
      // Writers give a long term capitals in order to abbreviate it.
      const isTerm =
        ACTIVITY.test(head.lower) ||
        ((head.plural || !words[0].name) && words.length > 1 && words.every(({ text }) => isOrdinary(text)));
      const text = spell(isTerm ? proseCase(spell(words), '', true) : words);
      const noun = words.length > 1 ? tokenOf(head.lower) : head;
      const definite = group.filter(({ definite }) => definite).length > group.length / 2;
      return {
        text: `${definite || (noun.countable && !noun.plural) ? 'the ' : ''}${text}`,
        sources: [...new Set(group.map(({ source }) => source))],
      };
    })
    .sort((a, b) => voices(b.sources) - voices(a.sources));
}

/** What several writers put right before its citation, however they spell it: "the Adam optimizer". */
export function labelsOf({ citing, title }: Dossier): Term[] {
  const heading = squashed(title.text.split(':')[0]);
  const isLabel = ({ words }: Sighting): boolean =>
    !words.some(({ lower }) => VAGUE.has(lower)) &&
    (words.some(({ name }) => name) ||
      (words.length > 1 && (ARTEFACTS.has(singularOf(words.at(-1)!)) || squashed(spell(words)) === heading)));
  const leads = citing.map(({ tidy }) =>
    tidy.includes(`${CITE} ${OTHER}`) ? '' : coreOf(tidy.split(CITE)[0].trimEnd()),
  );
  return gather(citing.flatMap(sightingsIn).filter(isLabel))
    .filter(({ text, sources }) => voices(sources) > Number(text.includes(' ')))
    .map(({ text, sources }) => {
      const core = coreOf(text);
      // A few letters end other words by chance.
      const alike = core.length > 5 ? citing.filter((_, i) => leads[i].endsWith(core)) : [];
      return { text, sources: [...new Set([...sources, ...alike])] };
    })
    .filter(({ sources }) => voices(sources) >= Math.max(2, 0.1 * voices(citing)));
}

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

/** The compound that the cited thing is said to be one of: "[CITE] is a topic model", "topic models such as LDA [CITE]". */
function classIn({ phrase }: Source): Phrase {
  const cite = phrase.findIndex(({ text }) => text === CITE);
  const [, link] = /^(is (?:an?|one of the)|, an?) /.exec(spell(phrase.slice(cite + 1, cite + 6))) ?? [];
  if (link && phrase[cite - 1]?.name) {
    const rest = withoutPraise(phrase.slice(cite + 1 + link.split(' ').length));
    return rest.slice(
      0,
      rest.findIndex((token) => !isOpen(token) || isParticiple(token)),
    );
  }
  const example = phrase.slice(0, cite).findLastIndex((token) => !isOpen(token));
  if (example < 2 || spell(phrase.slice(example - 1, example + 1)) !== 'such as') return [];
  const lead = phrase.slice(0, example - (phrase[example - 2].text === ',' ? 2 : 1));
  return lead.slice(lead.findLastIndex((token) => !isOpen(token)) + 1);
}

/** The class of methods that it belongs to, in words that many of its citers use: "a topic model". */
export function classOf({ citing }: Dossier): Term | undefined {
  const texts = citing.map(({ tidy }) => squashed(tidy));
  const classes = citing.flatMap((source) => {
    const words = classIn(source);
    if (!words.length || !isTool(words.slice(-1))) return [];
    return [3, 2].flatMap((length) => {
      const term = [...words.slice(-length, -1).map(({ text }) => text), singularOf(words.at(-1)!)].join(' ');
      const cased = spell(proseCase(term, '', true));
      const text = `${indefiniteArticle(cased)} ${cased}`;
      const using = citing.filter((_, i) => texts[i].includes(squashed(term)));
      const isShared = words.length >= length && voices(using) >= Math.max(2, 0.2 * voices(citing));
      return isShared && standsAlone(parse(text), 1) && !parse(text).some(({ lower }) => VAGUE.has(lower))
        ? { text, sources: [source, ...using.filter((other) => other !== source)], length }
        : [];
    });
  });
  return bestBy(classes, ({ sources, length }) => length ** 2 * voices(sources));
}
