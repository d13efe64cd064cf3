// Whether a word, taken alone, has capitals in running prose.
import { lemmasOf } from './inflection';
import { usageOf } from './lexicon';
import { isOpen, tokenOf, wordSet } from './tokens';

const PREFIX =
  /^(?:un|non|re|pre|de|co|multi|semi|sub|super|inter|intra|hyper|meta|micro|macro|nano|neuro|bio|auto|self|over|under|poly|photo|electro|astro|geo|anti|cross|mis|bi|pseudo|quasi|hetero|exo|mega|extra|ultra|thermo|hydro|spatio|morpho|cyber|tele|proto|circum|magneto|spectro|post|omni)/;
export const ORDINARY_ENDING =
  /(?:[st]ions?|it(?:y|ies)|ings?|ed|ical|ics?|ive|ous|ble|less|wise|ness|ments?|ly|i[sz]ers?|ology|metry|graphy|gram|isms?|oids?|[a-z]{4}ary|ives|[ae]nc[ey]|scopy|ases?|[a-z]{5}al)$/;
/** Ordinary words in titles, which the lexicon lacks, finds rare or has met as names. */
const ORDINARY =
  wordSet(`table figure section chapter theorem internet medicine commerce tax tariff fishery firearm dot box delta lasso
  odd flag guest indigenous democratic oceanic western brown app pp encyclopedia compiler monad middleware mutex filesystem
  galaxy comet nova novae kilonova meteor sky halo flare blazar magnetar lightcurve parallax mantle crust fault quark axion
  qubit soliton gluino neutralino inflaton dijet diphoton`);
/** Names, whatever else a dictionary says that they are. */
const NAMES = new Map(
  [
    ...wordSet(
      'Abelian Siamese Mandarin Python GitHub Andromeda Coulomb Fermi Gauss Higgs Landau Lennard Maxwell Metropolis Rydberg',
    ),
  ].map((name) => [name.toLowerCase(), name]),
);
/** Names where they have a capital, in nearly every title. */
const CAPITAL_NAMES = wordSet(
  'Lie Polish Welsh Newton Tesla Turkey Rust Ruby Git Docker Earth Sun Moon Romance Gothic',
);

/** The lexicon knows these as ordinary words, but they also name people or programs. */
const EITHER = wordSet('born hall church curry lamb love spark swift racket lean slater stokes');

export const isPrefix = (word: string): boolean => PREFIX.exec(word)?.[0] === word;
const isListed = (word: string): boolean => word.length > 2 && usageOf(word)?.spelling === word;
const isDerived = (word: string): boolean =>
  isListed(word) || lemmasOf(word).some(({ lemma }) => isListed(lemma));

/** How running prose spells a word; undefined when nothing says. A name that is a word too keeps its own form. */
export function usualSpelling(word: string): string | undefined {
  const lower = word.toLowerCase();
  const stems = lemmasOf(lower).flatMap(({ lemma, form }) => (form === 's' ? lemma : []));
  if (!isOpen(tokenOf(lower)) || isPrefix(lower) || [lower, ...stems].some((stem) => ORDINARY.has(stem)))
    return lower;
  const listed = CAPITAL_NAMES.has(word) ? word : (NAMES.get(lower) ?? usageOf(lower)?.spelling);
  if (listed) return listed;
  if (isDerived(lower) || isDerived(lower.replace(PREFIX, '')) || ORDINARY_ENDING.test(lower)) return lower;
  // "Cepheids".
  return stems.some((stem) => usageOf(stem)?.classes.includes('n')) ? word : undefined;
}

/** Only its use tells whether it is a name: "amber", "python". */
export function isEither(lower: string): boolean {
  const isMarked = lower.length > 2 && !!usageOf(lower)?.classes.includes('e');
  return EITHER.has(lower) || (isMarked && !ORDINARY.has(lower) && !isPrefix(lower));
}

/** A plain noun that papers seldom use, as are many names and most metaphors: "phalanx", "pillars". */
export function isUnfamiliar(lower: string): boolean {
  const forms = [lower, ...lemmasOf(lower).map(({ lemma }) => lemma)];
  const classes = forms.map((form) => (ORDINARY.has(form) ? 'f' : (usageOf(form)?.classes ?? ''))).join('');
  const isPlain = classes
    ? /^[^fj]*n[^fj]*$/.test(classes) && lower.length < 9
    : isListed(lower) && !PREFIX.test(lower);
  return isPlain && !ORDINARY_ENDING.test(lower) && (!!classes || !TECHNICAL_ENDING.test(lower));
}

/** Unknown, but it ends as technical words do and names seldom: "subhalos", "circulant". */
export const TECHNICAL_ENDING = /(?:[^aeiu]s|ies|[ai]tor|ar|ate|ine|ide|ole|ium|ant|ent|[a-z]{3}al)$/;

/** It ends in another word, as a term or a name may: "typestate", "petascale". */
export function isCompound(lower: string): boolean {
  return [...lower].some(
    (_, i) => i > 2 && i < lower.length - 3 && isListed(lower.slice(i)) && tokenOf(lower.slice(i)).known,
  );
}
