// Derives the lexicon of server/compose/english/ from WordNet 3.0, a SCOWL word list and the citing sentences of
// libraries.
// usage: tsx scripts/build-lexicon.ts WORDNET_FOLDER WORD_LIST LIBRARY_FOLDER[@FIRST_CITING_YEAR]...
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readRows } from '../bench/rows';
import { bestBy, share } from '../server/compose/counting';
import { lemmasOf } from '../server/compose/english/inflection';
import { LEXICON_FILE } from '../server/compose/english/lexicon';

interface Counts {
  /** Each spelling's weight, from the dictionaries and from papers together. */
  spellings: Map<string, number>;
  /** Sightings in papers, in lower case, and with capitals that no neighbour explains. */
  plain: number;
  capitalised: number;
  classes: Set<string>;
  listed: boolean;
  /** WordNet has it with a capital. */
  named: boolean;
  /** For each sense as a noun, WordNet's file of its kind. */
  senses: string[];
  /** Sightings in places where only a verb, or only a noun, can stand. */
  verb: number;
  noun: number;
  /** Sightings at the head of a noun phrase, with "a", with "the" and with no determiner at all. */
  indefinite: number;
  definite: number;
  bare: number;
}

const FEWEST_SIGHTINGS = 5;
/** What a dictionary's line weighs beside a sighting. Dictionaries list many a name that papers never use. */
const LISTED = { plain: 4, name: 0.5, spelt: 0.6 };
const set = (list: string): Set<string> => new Set(list.split(' '));
/** WordNet's files of animals, artefacts, body parts, groups, places, natural objects and people. */
const CONCRETE = set('05 06 08 14 15 17 18');
/** Those of attributes, foods, phenomena, processes, states and substances. */
const MASS = set('07 13 19 22 26 27');
/** Those of natural objects, phenomena and substances, which are some science's terms. */
const NATURAL = set('17 19 27');
const BEFORE_VERB = set('we they it which who also can may could might would will should must cannot');
const AFTER_VERB = set('the a an its their our whether');
const BEFORE_NOUN = set('the a an their its our of other many two such different');
const AFTER_NOUN = set('of is are was were has have');
const PREPOSITIONS = set('of in for on with by from through during');
const ENDS_PHRASE = new Set([...PREPOSITIONS, ...set('. , ( [ is was that which to and')]);
const OPENS_PHRASE = new Set([
  ...ENDS_PHRASE,
  ...set('a an the this each its their our any one no every as or'),
]);

const words = new Map<string, Counts>();

function countsOf(word: string): Counts {
  const key = word.toLowerCase();
  let counts = words.get(key);
  if (!counts) {
    counts = {
      spellings: new Map(),
      plain: 0,
      capitalised: 0,
      classes: new Set(),
      listed: false,
      named: false,
      senses: [],
      verb: 0,
      noun: 0,
      indefinite: 0,
      definite: 0,
      bare: 0,
    };
    words.set(key, counts);
  }
  return counts;
}

function see(spelling: string, times: number): Counts {
  const counts = countsOf(spelling);
  counts.spellings.set(spelling, (counts.spellings.get(spelling) ?? 0) + times);
  return counts;
}

function readWordNet(folder: string): void {
  const rows = (name: string): string[][] =>
    readFileSync(join(folder, name), 'utf8')
      .split('\n')
      .flatMap((line) => (/^\S/.test(line) ? [line.split(' ')] : []));
  for (const [name, tag] of Object.entries({ noun: 'n', verb: 'v', adj: 'j', adv: 'r' })) {
    for (const [, file, , size, ...rest] of rows(`data.${name}`)) {
      for (let i = 0; i < parseInt(size, 16); i++) {
        const spelling = rest[2 * i].replace(/\(.*/, '').replaceAll('_', ' ');
        // Of the phrases, only two-word names such as "Milky Way" tell anything new.
        if (!/^(?:[a-zA-Z]+|[A-Z][a-z]+ [A-Z][a-z]+)$/.test(spelling)) continue;
        const counts = see(spelling, /^[a-z]/.test(spelling) ? LISTED.plain : LISTED.name);
        counts.classes.add(tag);
        counts.listed = true;
        counts.named ||= /^[A-Z][a-z]/.test(spelling);
        if (tag === 'n') counts.senses.push(file);
      }
    }
  }
  // General English counts for little beside papers, where they have the word.
  for (const [sense, , times] of rows('cntlist.rev')) {
    const [word, [part]] = sense.split('%');
    if (part === '1' || part === '2') countsOf(word)[part === '1' ? 'noun' : 'verb'] += Number(times) / 20;
  }
}

/** The rare words and the names that WordNet lacks, without those forms that a rule gives. */
function readWordList(file: string): void {
  const listed = new Set(readFileSync(file, 'utf8').match(/^[a-zA-Z][a-z]{2,}$/gm));
  for (const word of listed) {
    const isForm = lemmasOf(word.toLowerCase()).some(({ lemma }) =>
      /^[a-z]/.test(word) ? listed.has(lemma) : listed.has(word.toLowerCase()) && words.has(lemma),
    );
    if (!isForm) see(word, LISTED.spelt).listed = true;
  }
}

function readSentence(text: string): void {
  const tokens = text.match(/[\p{L}\d]+(?:-[\p{L}\d]+)*|\S/gu) ?? [];
  const lower = tokens.map((token) => token.toLowerCase());
  for (let i = 1; i < tokens.length - 1; i++) {
    if (!/^[a-zA-Z]{2,}$/.test(tokens[i]) || tokens[i - 1] === '[') continue;
    // A capital beside another may be a heading's, or a term's that the writer chose to capitalise.
    const inRun =
      /^[A-Z][a-z]/.test(tokens[i]) && [tokens[i - 1], tokens[i + 1]].some((near) => /^[A-Z.:]/.test(near));
    // "ART" is another word than "art", and says nothing of how to spell that.
    const isAcronym = /^.+[A-Z]/.test(tokens[i]) && (countsOf(lower[i]).spellings.get(lower[i]) ?? 0) >= 8;
    if (isAcronym) continue;
    const counts = see(tokens[i], inRun ? 0.3 : 1);
    if (!inRun) counts[tokens[i] === lower[i] ? 'plain' : 'capitalised']++;
    const [before, after] = [lower[i - 1], lower[i + 1]];
    if (BEFORE_NOUN.has(before) || AFTER_NOUN.has(after)) counts.noun++;
    else if (BEFORE_VERB.has(before) || AFTER_VERB.has(after)) counts.verb++;
    if (!ENDS_PHRASE.has(after)) continue;
    const opener = lower.slice(Math.max(0, i - 4), i).findLast((word) => OPENS_PHRASE.has(word)) ?? '';
    if (opener === 'a' || opener === 'an') counts.indefinite++;
    else if (PREPOSITIONS.has(opener)) counts.bare++;
    else if (opener === 'the' && !/^(?:of|that|which)$/.test(after)) counts.definite++;
  }
}

function readLibrary(source: string): void {
  const [folder, since] = source.split('@');
  const rows = (name: string): Record<string, string>[] => readRows(join(folder, `${name}.jsonl.gz`));
  const allowed =
    since && new Set(rows('papers').flatMap(({ id, year }) => (Number(year) >= Number(since) ? id : [])));
  const contexts = rows('contexts').filter(({ citing }) => !allowed || allowed.has(citing));
  new Set(contexts.map(({ text }) => text.replaceAll('[CITE]', '[OTHER]'))).forEach(readSentence);
}

function articleClass({ indefinite, definite, bare, senses }: Counts, word: string): string {
  if (indefinite >= 3 && indefinite > (/ion$/.test(word) ? 2 : 1.1) * bare) return 'c';
  if (definite >= 5 && definite > 2 * bare) return 'd';
  if (bare < 5 && senses.length && senses.every((file) => CONCRETE.has(file))) return 'c';
  if (indefinite < 3 && share(senses, (file) => MASS.has(file)) > 0.6) return 'm';
  return bare >= 2 && indefinite < 0.4 * bare ? 'm' : '';
}

/** Whether a word is written both ways, and papers do not settle which is meant. */
function isEither({ spellings, classes, plain, capitalised, named }: Counts, word: string): boolean {
  const isPlain = spellings.get(word)! > plain || plain >= FEWEST_SIGHTINGS;
  const isName = (named && plain < 2 * FEWEST_SIGHTINGS) || capitalised > 1 + plain / 3;
  // The word list's short rarities are better known as names: "haar".
  const isRarity = !classes.size && !plain && word.length < 6;
  return isPlain && (isName || isRarity) && capitalised < 5 * (plain + 3);
}

function line(word: string): string[] {
  const counts = countsOf(word);
  const { spellings, classes, listed, verb, noun, plain, senses } = counts;
  const [spelling, seen] = bestBy(spellings, ([form, count]) => (form === word ? 2 : 1) * count) ?? ['', 0];
  if (!listed && seen < FEWEST_SIGHTINGS) return [];
  const isFamiliar =
    plain + (words.get(`${word}s`)?.plain ?? 0) >= FEWEST_SIGHTINGS ||
    share(senses, (file) => NATURAL.has(file)) > 0.6;
  const marks =
    articleClass(counts, spelling) + (isEither(counts, word) ? 'e' : '') + (isFamiliar ? 'f' : '');
  const verbness = verb + noun >= 3 ? Math.round((9 * verb) / (verb + noun)) : '';
  return [`${spelling}:${[...classes].join('')}${marks}:${verbness}`];
}

const [wordNet, wordList, ...libraries] = process.argv.slice(2);
readWordNet(wordNet);
readWordList(wordList);
libraries.forEach(readLibrary);
const lines = [...words.keys()].sort().flatMap(line);
writeFileSync(LEXICON_FILE, gzipSync(lines.join('\n'), { level: 9 }));
console.log(`${lines.length} words`);
