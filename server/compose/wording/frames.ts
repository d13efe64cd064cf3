// Clauses that cite the paper, built from its contributions: one alone, two together, or one in its setting.
import { CITE } from '../../../model/text/markers';
import type { Ground } from '../draft';
import { isMethod, type Contribution } from '../contribution';
import type { Detail } from './details';
import type { Material } from './material';
import { mentionsOf, predicatesOf, statementsOf } from './predicates';
import { overlap, repeats, specificTerms } from './short-phrases';

/** A clause with one CITE, in prose case and without a full stop. */
export interface Frame {
  text: string;
  /** CITE stands for the authors. */
  textual: boolean;
  doubt: number;
  grounds: Ground[];
}

/** What each wording costs in naturalness. A second fact is a gain. */
const DOUBT = { variant: 0.02, indirect: 0.1, againstHabit: 1.2, pair: -0.2, detail: -0.3, subject: 0.25 };
const MOST_PAIRED = 16;
const MOST_SUBJECTS = 4;
const MOST_DETAILS = 4;

const STUDYING = /^(?:study|examine|investigate|survey|review|discuss|explore|address|analy[sz]e)$/;

const wordsOf = ({ name = '', text, setting = '' }: Contribution): string => `${name} ${text} ${setting}`;

function alone(contribution: Contribution, { say, leadsWithAuthors }: Material): Frame[] {
  const { grounds, setting } = contribution;
  // A sentence that says next to nothing is little better than a stub.
  const doubt = contribution.doubt + 0.15 * Math.max(0, 3 - specificTerms(wordsOf(contribution)).length);
  const frames = (texts: string[], textual: boolean, cost: number): Frame[] =>
    texts.map((text, i) => ({ text, textual, grounds, doubt: doubt + cost + i * DOUBT.variant }));
  const indirect = leadsWithAuthors ? DOUBT.againstHabit : DOUBT.indirect;
  const led = predicatesOf(contribution, say).map((predicate) => `${CITE} ${predicate}`);
  if (setting)
    return frames(
      led.filter((text) => !text.includes(' a study of ')).map((text) => `${setting}, ${text}`),
      true,
      0,
    );
  return [
    ...frames(led, true, 0),
    ...frames(statementsOf(contribution), false, contribution.name ? DOUBT.variant : indirect),
    ...frames(mentionsOf(contribution), true, indirect),
  ];
}

function paired(first: Contribution, second: Contribution, { say }: Material): Frame[] {
  if (
    specificTerms(wordsOf(second)).length < 2 ||
    repeats(wordsOf(second), wordsOf(first)) ||
    first.text.includes(',')
  )
    return [];
  const [one, two] = [first, second].map((contribution) => predicatesOf(contribution, say)[0]);
  const texts: string[] = [];
  if (first.shape === 'topic' && !first.setting && !isMethod(second)) {
    if (first.verb === 'address' && second.shape === 'action' && !STUDYING.test(second.verb))
      texts.push(`to address ${first.text}, ${CITE} ${two}`);
    else if (!first.verb && !(second.shape === 'action' && STUDYING.test(second.verb)))
      texts.push(`in a study of ${first.text}, ${CITE} ${two}`);
  }

  // Two things that one paper offers are often one thing under two descriptions.
  const same =
    second.shape === 'thing' &&
    (first.shape === 'thing' ||
      (first.shape === 'action' && (first.method || first.verb === 'use')) ||
      /^the (?:problem|use) of /.test(first.text));
  if (
    !same &&
    !(second.shape === 'action' && STUDYING.test(second.verb)) &&
    first.shape !== 'claim' &&
    one.split(' ')[0] !== two.split(' ')[0]
  ) {
    texts.push(
      `${first.setting ? `${first.setting}, ` : ''}${CITE} ${one}${/,| (?:and|that) /.test(one) ? ',' : ''} and ${two}`,
    );
  }
  const doubt = first.doubt + second.doubt + DOUBT.pair;
  return texts.map((text) => ({
    text,
    textual: true,
    doubt,
    grounds: [...first.grounds, ...second.grounds],
  }));
}

/** A thing with one or two details. */
function elaborated(thing: Contribution, { say, details }: Material): Frame[] {
  if (thing.shape !== 'thing' || / (?:that|which) /.test(thing.text)) return [];
  const opening = `${thing.setting ? `${thing.setting}, ` : ''}${CITE} ${predicatesOf(thing, say)[0]}`;
  const extend = (frame: Frame, kind: Detail['kind'], ending: (detail: string) => string): Frame[] =>
    details
      .filter((detail) => detail.kind === kind && !repeats(detail.text, frame.text))
      .slice(0, MOST_DETAILS)
      .map(({ text, grounds }) => ({
        ...frame,
        text: frame.text + ending(text),
        doubt: frame.doubt + DOUBT.detail,
        grounds: [...frame.grounds, ...grounds],
      }));
  const bare: Frame = { text: opening, textual: true, doubt: thing.doubt, grounds: thing.grounds };
  if (opening.endsWith(')')) return [];

  const explained = isMethod(thing)
    ? extend(
        bare,
        'working',
        (text) =>
          `${/ (?:for|to|of) .* (?:for|with|in|of|from|using) /.test(thing.text) ? ', which' : ' that'} ${text}`,
      )
    : [];
  const tried = isMethod(thing)
    ? [bare, ...explained].flatMap((frame) =>
        extend(frame, 'trial', (text) => `, and ${say('evaluate')} it on ${text}`),
      )
    : [];
  return [
    ...explained,
    ...tried,
    ...extend(bare, 'use', (text) => `, which ${thing.plural ? 'have' : 'has'} been used ${text}`),
  ];
}

export function framesOf(material: Material): Frame[] {
  const { contributions } = material;
  const simple = contributions.filter(({ setting, shape }) => !setting && shape !== 'survey');
  const leading = contributions.filter(
    (one) =>
      one.shape !== 'survey' &&
      (one.grounds.some(({ source }) => source === 'Title') || (isMethod(one) && !one.doubt)),
  );
  const others = simple
    .filter(({ grounds }) => grounds.every(({ source }) => source !== 'Title'))
    .sort((a, b) => a.doubt - b.doubt);
  return [
    ...contributions.flatMap((contribution) => [
      ...alone(contribution, material),
      ...elaborated(contribution, material),
    ]),
    ...leading.flatMap((first) =>
      others.slice(0, MOST_PAIRED).flatMap((second) => paired(first, second, material)),
    ),
  ];
}

/** Opens frames with the subject that the paper is cited under. */
export function placed(frames: readonly Frame[], { terms }: Material): Frame[] {
  return frames
    .filter(({ text }) => !/^(?:in|to|for|through) /.test(text))
    .flatMap((frame) =>
      terms.subjects
        .filter(({ text }) => !overlap(text, frame.text))
        .slice(0, MOST_SUBJECTS)
        .map(({ text, sources }) => ({
          ...frame,
          text: `in the context of ${text}, ${frame.text}`,
          doubt: frame.doubt + DOUBT.subject,
          grounds: [...frame.grounds, ...sources.slice(0, 2)],
        })),
    );
}
