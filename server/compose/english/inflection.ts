import { usageOf } from './lexicon';

export type VerbForm = 'base' | 's' | 'past' | 'ing';

const IRREGULAR_PAST = new Map(
  `be:was have:had do:did make:made build:built find:found give:gave take:took teach:taught bring:brought put:put
  set:set cut:cut split:split fit:fit get:got go:went run:ran see:saw draw:drew grow:grew keep:kept lead:led feed:fed
  hold:held think:thought write:wrote break:broke choose:chose drive:drove seek:sought tell:told read:read say:said
  understand:understood bind:bound hide:hid deal:dealt send:sent meet:met beat:beat catch:caught cast:cast know:knew
  spread:spread shed:shed speak:spoke win:won lose:lost leave:left come:came overcome:overcame undertake:undertook`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
const IRREGULAR_BASE = new Map([...IRREGULAR_PAST].map(([base, past]) => [past, base]));
const DOUBLES =
  /^(?:[^aeiou]+[aeiou][bdglmnprt]|control|(?:re|in|pre|trans)fer|\w+cur|(?:sub|per|ad|com|o|e|trans)mit|embed|debug|program|equip|(?:un|re)(?:roll|map|plan))$/;

export function inflect(verb: string, form: VerbForm): string {
  // "fine-tune" inflects as "tune" does.
  const [, prefix, base] = /^(.*-)?(.*)$/.exec(verb)!;
  if (prefix) return prefix + inflect(base, form);
  if (form === 'base') return base;
  const stem = base.replace(/(?<=[^aeiou])y$/, 'i');
  if (form === 's')
    return base === 'have' ? 'has' : /(?:[sxzio]|[cs]h)$/.test(stem) ? `${stem}es` : `${base}s`;
  const doubled = DOUBLES.test(base) && !base.endsWith('ll') ? base.at(-1) : '';
  if (form === 'ing') return `${base.replace(/(?<=[^e])e$/, '')}${doubled}ing`;
  return IRREGULAR_PAST.get(base) ?? `${stem.replace(/e$/, '')}${doubled}ed`;
}

/** What a word could be an inflection of, the likeliest first. */
export function lemmasOf(word: string): { lemma: string; form: VerbForm }[] {
  const irregular = IRREGULAR_BASE.get(word);
  if (irregular && irregular !== word) return [{ lemma: irregular, form: 'past' }];
  const [, stem, ending] = /^(.{2,}?)(ing|ed|(?<![sui])s)$/.exec(word) ?? [];
  if (!ending) return [];
  const form = ending === 'ed' ? 'past' : (ending as VerbForm);
  const guesses =
    form === 's'
      ? [stem, stem.replace(/ie$/, 'y'), stem.replace(/e$/, '')]
      : [stem.replace(/i$/, 'y'), `${stem}e`, stem.replace(/(.)\1$/, '$1')];
  // "coding" comes from "code", since "cod" would give "codding".
  const fits = (lemma: string): number => Number(inflect(lemma, form) === word && !lemma.endsWith('mme'));
  return [...new Set(guesses)].sort((a, b) => fits(b) - fits(a)).map((lemma) => ({ lemma, form }));
}

export function verbOf(word: string): { lemma: string; form: VerbForm } | undefined {
  const isVerb = (lemma: string): boolean => !!usageOf(lemma)?.classes.includes('v');
  return (
    lemmasOf(word).find(({ lemma }) => isVerb(lemma)) ??
    (isVerb(word) ? { lemma: word, form: 'base' } : undefined) ??
    // Papers coin verbs freely: "modularizing", "sparsifying".
    (/(?:i[sz]|ify)ing$/.test(word)
      ? { lemma: word.replace(/ing$/, /fying$/.test(word) ? '' : 'e'), form: 'ing' }
      : undefined)
  );
}

/** "a" or "an", by the sound that the phrase opens with. */
export function indefiniteArticle(phrase: string): string {
  // "An LSTM", "an mRNA" and "an MNIST", but "a NASA" and "a FORTRAN".
  const spelt =
    /^(?![^AEIOU][AEIOU][A-Z]{2})(?:[A-Z]{2,4}(?![A-Z])|[FHLMNRX][^AEIOULRY\Wa-z]|[a-z](?![a-z])|[A-Z](?![a-zA-Z]))/.test(
      phrase,
    );
  const vowel = spelt
    ? /^[aefhilmnorsx]/i
    : /^(?!uni(?![nm]|d[e])|us[aeu]|ut[ie]|ubi|ur[aie]|eu|one\b|once)(?:[aeiou]|hour|honest|8|1[18](?!\d))/i;
  return vowel.test(phrase) ? 'an' : 'a';
}
