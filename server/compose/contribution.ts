import type { Ground } from './draft';
import { wordSet } from './english/tokens';

/** One true thing to say of a paper. `text` is in prose case and needs no further article. */
export type Statement = Trimmings & Shaped;

type Shaped =
  /** Something that it makes: "a method for stochastic optimization". */
  | { shape: 'thing'; text: string; plural?: boolean; verb?: string }
  /** What it is about: "the stability of word embeddings". */
  | { shape: 'topic'; text: string; plural?: boolean; verb?: string }
  /** What it surveys or teaches; `genre` is as in "an introduction to". */
  | { shape: 'survey'; text: string; genre: string }
  /** What it finds, as a clause. */
  | { shape: 'claim'; text: string; verb?: string }
  /** What its authors do: "learn" with "word vectors from text". With `method`, they also offer a way to do it. */
  | { shape: 'action'; verb: string; text: string; method?: boolean };

interface Trimmings {
  /** What the thing, or the way of acting, is called. */
  name?: string;
  /** A phrase that says how or where it was found: "in a cohort study". */
  setting?: string;
  /** The problem that the thing, or what the authors use, is put to: "sentence compression". */
  task?: string;
  /** It shows signs of clipped, damaged or figurative wording. */
  rough?: boolean;
}

export type Contribution = Statement & {
  /** How much less natural than the best wording it is likely to be, from 0 to 1. */
  doubt: number;
  /** The decoder named it. */
  decoded?: boolean;
  grounds: Ground[];
};

/** A way of doing something, of which one can say how it works and what it is for. */
export function isMethod({ shape, text }: Statement): boolean {
  return (
    shape === 'thing' &&
    /^an? (?:\S+ ){0,4}(?:approach|method|model|algorithm|framework|system|architecture|parser|technique|network|scheme|tool|toolkit|tagger|aligner|classifier|metric|measure|procedure)\b/.test(
      text,
    )
  );
}

const LOOKING =
  wordSet(`study examine investigate survey review discuss explore address analyze analyse consider tackle
  evaluate compare assess test validate perform conduct provide illustrate highlight outline summarize solve handle`);

/** Something that the authors do in order to reach an aim, as opposed to what they look into. */
export function isDeed(statement: Statement): boolean {
  return statement.shape === 'action' && !LOOKING.has(statement.verb);
}

export function action(verb: string, text: string): Statement {
  return { shape: 'action', verb, text };
}

export function isTitled({ grounds }: Contribution): boolean {
  return grounds.some(({ source }) => source === 'Title');
}
