// Terms of a few words on which several writers agree: what they call the paper's work, and
// the subject under which they cite it.
import { CITE } from '../../../model/text/markers';
import { bestBy } from '../counting';
import { isTitleCase, proseCase } from '../english/casing';
import { isGerund, isParticiple } from '../english/grammar';
import { isOpen, spell, splitAt, wordSet, type Phrase } from '../english/tokens';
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
  article: string;
  /** The words on each side. */
  before: string;
  after: string;
  source: Source;
}

/** Words that make a phrase a remark and not a term. */
const VAGUE =
  wordSet(`previous prior recent other many more most various different similar same new novel related future
  work works study studies result results example order case addition particular general contrast fig figure table section
  paper detail details term terms part number one two three first second high low large small good better best important
  standard popular common current existing original following present further experiment experiments comparison evaluation
  training testing instance review reviews data use well approach approaches method methods task tasks et al`);

const DISEASE = /(?:cancer|[oa]sis|itis|genesis|malaria|immunity)$/;

function sightingsIn(source: Source): Sighting[] {
  const phrase = [...proseCase(source.phrase[0]?.text ?? ''), ...source.phrase.slice(1)];
  const found: Sighting[] = [];
  for (let start = 0, end = 0; start < phrase.length; start = ++end) {
    while (
      phrase[end] &&
      isOpen(phrase[end]) &&
      !(
        phrase[end].verbness >= 5 &&
        !isGerund(phrase[end]) &&
        !(isParticiple(phrase[end]) && phrase[end].text.includes('-'))
      ) &&
      (phrase[end].noun || phrase[end].adjective)
    )
      end++;
    // A footnote's number often stands between a name and its citation.
    const words = phrase.slice(start, /^\d$/.test(phrase[end - 1]?.text ?? '') ? end - 1 : end);
    if (
      !words.at(-1)?.noun ||
      words.length > 4 ||
      /^(?:information|function|distribution|version|section|condition|attention|representation|setting|learning|engineering|processing|embedding)$/.test(
        words.at(-1)!.lower,
      ) ||
      words.some(({ text }) => /^\d|-$|\$/.test(text))
    )
      continue;
    const article = phrase[start - 1]?.kind === 'determiner' ? phrase[start - 1].lower : '';
    const before = phrase[start - (article ? 2 : 1)]?.lower ?? '';
    const shared = phrase[end + 1]?.kind === 'marker';
    found.push({ words, article, before, after: shared ? '' : (phrase[end]?.text ?? ''), source });
  }
  return found;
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
      const definite = group.filter(({ article }) => article === 'the').length > group.length / 2;
      return {
        text: `${definite || (head.countable && !head.plural) ? 'the ' : ''}${text}`,
        sources: [...new Set(group.map(({ source }) => source))],
      };
    })
    .sort((a, b) => voices(b.sources) - voices(a.sources));
}

export interface SharedTerms {
  /** What stands right before its citation: "the Adam optimizer". */
  labels: Term[];
  /** What it is discussed under: "machine translation". */
  subjects: Term[];
}

export function sharedTerms({ abstract, citing }: Dossier): SharedTerms {
  const sightings = [...abstract, ...citing]
    .flatMap(sightingsIn)
    .filter(({ words }) => !words.some(({ lower }) => VAGUE.has(lower)));
  const agreed = (terms: Term[], least: number): Term[] =>
    terms.filter(({ sources }) => voices(sources) >= Math.max(2, least * voices(citing)));
  const isLabel = ({ words, after }: Sighting): boolean =>
    after === CITE &&
    (words.some(({ name }) => name) || (words.length > 1 && ARTEFACTS.has(singularOf(words.at(-1)!))));
  const isSubject = ({ words, article, before, after }: Sighting): boolean =>
    !article &&
    /^(?:in|for|of|on|to|)$/.test(before) &&
    !/^(?:of|and|or)$/.test(after) &&
    !isGerund(words[0]) &&
    (DISEASE.test(words.at(-1)!.lower) || (words.length > 1 && ACTIVITY.test(words.at(-1)!.lower)));
  return {
    labels: agreed(gather(sightings.filter(isLabel)), 0.1),
    // Writers also cite a paper under their own subject, which says nothing of the paper's.
    subjects: agreed(gather(sightings.filter(isSubject)), 0.15).filter(
      ({ sources }) => !abstract.length || sources.some(({ writer }) => writer === 'abstract'),
    ),
  };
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
