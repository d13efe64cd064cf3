// Clauses that cite the paper, built from its contributions: one alone, two together, or one in its setting.
import { CITE } from '../../../model/text/markers';
import { share } from '../counting';
import type { Ground } from '../draft';
import { headOf } from '../english/grammar';
import { parse } from '../english/tokens';
import type { Contribution } from './contribution';
import { termsIn, voices } from './dossier';
import { predicatesOf, statementsOf, type Voice } from './predicates';
import type { SharedTerms } from './shared-terms';
import { ACTIVITY } from './title-shapes';

/** A clause with one CITE, in prose case and without a full stop. */
export interface Frame {
  text: string;
  /** CITE stands for the authors. */
  textual: boolean;
  doubt: number;
  grounds: Ground[];
}

/** What each addition costs in naturalness, so that it must say something to be chosen. */
const DOUBT = { variant: 0.02, pair: 0.1, subject: 0.2, use: 0.1 };
const MOST_PAIRED = 8;
const MOST_SUBJECTS = 4;

function repeats(addition: string, text: string): boolean {
  const said = termsIn(text);
  return [...termsIn(addition)].some((term) => said.has(term));
}

function alone(contribution: Contribution, say: Voice): Frame[] {
  const { grounds, setting } = contribution;
  // A sentence that says next to nothing is little better than a stub.
  const doubt =
    contribution.doubt +
    0.15 * Math.max(0, 3 - termsIn(`${contribution.name ?? ''} ${contribution.text}`).size);
  const frame = (textual: boolean) => (text: string, i: number) => ({
    text,
    textual,
    grounds,
    doubt: doubt + i * DOUBT.variant,
  });
  const led = predicatesOf(contribution, say).map(
    (predicate) => `${setting ? `${setting}, ` : ''}${CITE} ${predicate}`,
  );
  if (contribution.shape === 'survey')
    led.push(`for ${contribution.genre} ${contribution.text}, see ${CITE}`);
  return [...led.map(frame(true)), ...(setting ? [] : statementsOf(contribution).map(frame(false)))];
}

function paired(first: Contribution, second: Contribution, say: Voice): Frame[] {
  const known = termsIn(`${first.name ?? ''} ${first.text}`);
  if (share([...termsIn(`${second.name ?? ''} ${second.text}`)], (term) => known.has(term)) > 0.25) return [];
  const [one, two] = [first, second].map((contribution) => predicatesOf(contribution, say)[0]);
  const texts: string[] = [];
  if (first.shape === 'topic' && !first.text.includes(',')) {
    const phrase = parse(first.text);
    const isTask =
      ACTIVITY.test(phrase[headOf(phrase)]?.lower ?? '') && !/ (?:for|using|with|via) /.test(first.text);
    if (
      isTask &&
      second.shape === 'thing' &&
      /^an? /.test(second.text) &&
      !/ (?:for|to|of|that) /.test(second.text)
    )
      texts.push(`${CITE} ${two} for ${first.text}`);
    texts.push(
      first.verb === 'address'
        ? `to address ${first.text}, ${CITE} ${two}`
        : `in a study of ${first.text}, ${CITE} ${two}`,
    );
  }
  // Two things that one paper offers are often one thing under two descriptions.
  const same =
    (first.shape === 'thing' || (first.shape === 'action' && first.method)) && second.shape === 'thing';
  if (!same && first.shape !== 'claim' && one.split(' ')[0] !== two.split(' ')[0]) {
    texts.push(`${CITE} ${one}${/,| and /.test(one) ? ',' : ''} and ${two}`);
  }
  const doubt = first.doubt + second.doubt + DOUBT.pair;
  return texts.map((text) => ({
    text,
    textual: true,
    doubt,
    grounds: [...first.grounds, ...second.grounds],
  }));
}

function withUse(contribution: Contribution, say: Voice, { uses }: SharedTerms): Frame[] {
  const { shape, name, text, doubt, grounds } = contribution;
  if (shape !== 'thing' || contribution.plural) return [];
  return uses
    .filter((use) => !repeats(use.text, text))
    .slice(0, 2)
    .map((use) => ({
      text: name
        ? `${statementsOf(contribution)[0]} and has been used for ${use.text}`
        : `${CITE} ${predicatesOf(contribution, say)[0]}, which has been used for ${use.text}`,
      textual: !name,
      doubt: doubt + DOUBT.use,
      grounds: [...grounds, ...use.sources.slice(0, 2)],
    }));
}

export function framesOf(contributions: readonly Contribution[], terms: SharedTerms, say: Voice): Frame[] {
  const isTitle = ({ grounds }: Contribution): boolean => grounds[0].source === 'Title';
  const others = contributions
    .filter((contribution) => !isTitle(contribution))
    .sort((a, b) => a.doubt - b.doubt);
  const titles = contributions.filter(
    (contribution) => isTitle(contribution) && !contribution.setting && contribution.shape !== 'survey',
  );
  return [
    ...contributions.flatMap((contribution) => [
      ...alone(contribution, say),
      ...withUse(contribution, say, terms),
    ]),
    ...titles.flatMap((first) =>
      others.slice(0, MOST_PAIRED).flatMap((second) => paired(first, second, say)),
    ),
  ];
}

/** Opens frames with a subject that the paper shares with the manuscript, or that several writers cite it under. */
export function placed(frames: readonly Frame[], { subjects }: SharedTerms, manuscript: string): Frame[] {
  const fitting = subjects.filter(
    ({ text, sources }) => voices(sources) > 1 || manuscript.toLowerCase().includes(text.toLowerCase()),
  );
  return frames
    .filter(({ text }) => !/^(?:in|to|for) /.test(text))
    .flatMap((frame) =>
      fitting
        .filter(({ text }) => !repeats(text, frame.text))
        .slice(0, MOST_SUBJECTS)
        .map(({ text, sources }) => ({
          ...frame,
          text: `in the context of ${text}, ${frame.text}`,
          doubt: frame.doubt + DOUBT.subject,
          grounds: [...frame.grounds, ...sources.slice(0, 2)],
        })),
    );
}
