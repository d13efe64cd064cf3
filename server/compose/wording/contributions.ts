// Every true thing that a paper's evidence allows to be said of it, alone or joined from title and prose.
import { headOf } from '../english/grammar';
import { inflect } from '../english/inflection';
import { isOpen, parse, spell } from '../english/tokens';
import { isDeed, isMethod, type Contribution } from '../contribution';
import { usersOf, type Dossier } from './dossier';
import type { Detail } from './details';
import { fromAbstract, fromCiters } from './from-prose';
import { fromTitle } from '../titles/from-title';
import { named, ofKind } from './naming';
import type { Term } from './shared-terms';
import { openings, overlap, repeats, specificTerms } from './short-phrases';
import { isComputing, isProblem, isTool } from '../titles/words';

const MOST_METHODS = 10;
/** For each term that a statement has fewer than three. */
const THIN_DOUBT = 0.15;
const OVERVIEW = /\b[Tt]his (?:tutorial|survey|review)\b|\bTutorial/;
const isSubject = ({ shape }: Contribution): boolean => shape === 'topic' || shape === 'survey';
const INTRODUCES = /\b[Ww]e (?:propose|introduce)\b/;

/** A title that is very long, or that the abstract repeats, serves better without its end. */
function shortened(contribution: Contribution): Contribution[] {
  const phrase = parse(contribution.text);
  if (phrase.length < 9 || contribution.shape === 'claim' || contribution.shape === 'action') return [];
  return openings(phrase, phrase.length - 1)
    .map(spell)
    .filter((text) => specificTerms(text).length > 2 && !/ \p{L}$/u.test(text))
    .map((text) => ({ ...contribution, text, doubt: contribution.doubt + 0.2 }));
}

/** What others use, or its authors propose, is something that the paper makes, and no mere subject of it. */
function asTool(contribution: Contribution, dossier: Dossier): Contribution[] {
  const phrase = parse(contribution.text);
  if (contribution.shape !== 'topic' || contribution.verb || phrase[0].lower === 'the' || headOf(phrase) < 0)
    return [contribution];
  // One user may have taken anything from it; a second bears the first out.
  const proof = dossier.abstract.find(({ text }) => INTRODUCES.test(text)) ?? usersOf(dossier).at(1);
  if (!proof) return [contribution];
  const made = { ...contribution, grounds: [...contribution.grounds, proof] };
  if ((isTool(phrase) && !contribution.text.includes(' and ')) || phrase.every(isOpen))
    return [{ ...made, shape: 'thing', verb: 'describe' }];
  return isComputing(phrase)
    ? [contribution, { ...made, shape: 'thing', text: `a method for ${contribution.text}`, plural: false }]
    : [contribution];
}

/** The problem that a title sets, without its means: "sentence compression", "learning word vectors". */
function taskOf(contribution: Contribution, prose: string): string | undefined {
  const { shape, text } = contribution;
  const phrase = parse(text);
  // "Latent semantic analysis" reads like a task. It is one where somebody writes that something is for it.
  const term = spell(phrase.slice(Math.max(0, headOf(phrase) - 1), headOf(phrase) + 1)).replace(
    /[^\w -]/g,
    '.',
  );
  const isAimedAt = (): boolean =>
    new RegExp(`(?:for|to|(?:task|problem) of) (?:\\S+ ){0,2}${term}|${term} (?:task|problem)`, 'i').test(
      prose,
    );
  const task =
    contribution.task ??
    (shape === 'action' && contribution.method
      ? `${inflect(contribution.verb, 'ing')} ${text}`
      : shape === 'topic' && isProblem(phrase) && isAimedAt()
        ? text
        : undefined);
  return !task || /,|^\S+ly |\(/.test(task)
    ? undefined
    : task.replace(/ (?:using|with|via|by|through|based on) .*/, '');
}

/** The method that the prose names, put to the problem that the title names. */
function applied(
  titled: readonly Contribution[],
  described: readonly Contribution[],
  details: readonly Detail[],
  prose: string,
): Contribution[] {
  const methods = described.filter(isMethod);
  const [task] = titled.flatMap((contribution) => taskOf(contribution, prose) ?? []);
  const [proof] = [
    ...methods,
    ...described.filter(isDeed),
    ...details.filter(({ kind }) => kind === 'working' || kind === 'use'),
  ];
  if (!task || !proof || specificTerms(task).length < 2) return [];
  const fitting = described
    .filter(
      (one) =>
        (isMethod(one) || isDeed(one)) &&
        // It stands in for the title's own means, and one writer may have cited the wrong paper.
        (one.grounds.length > 1 || one.grounds[0].source === 'Abstract') &&
        !repeats(task, one.text) &&
        !/ for /.test(one.text) &&
        specificTerms(one.text).length > 1,
    )
    .slice(0, MOST_METHODS);
  const { grounds } = titled[0];
  return [
    { shape: 'thing', text: `an approach to ${task}`, doubt: 0.1, grounds: [...grounds, ...proof.grounds] },
    ...fitting.flatMap((method) => {
      const both = { ...method, grounds: [...method.grounds, ...grounds] };
      const takesFor =
        isMethod(method) &&
        !/ (?:to|of) /.test(method.text) &&
        !overlap(task, method.text) &&
        !task.includes(' for ');
      return [
        ...(takesFor ? [{ ...both, text: `${method.text} for ${task}` }] : []),
        ...(task.startsWith('the ') ? [] : [{ ...both, task }]),
      ];
    }),
  ];
}

/** Those from the title come first. `decoded` are methods that the decoder has named. */
export function contributionsOf(
  dossier: Dossier,
  details: readonly Detail[],
  decoded: readonly Contribution[],
  kind?: Term,
): Contribution[] {
  const prose = [...dossier.abstract, ...dossier.citing].map(({ text }) => text).join(' ');
  const readings = fromTitle(dossier.paper, prose);
  // It tells of other people's methods, and proposes none.
  if (OVERVIEW.test(`${dossier.paper.abstract} ${dossier.paper.venue}`) && readings.some(isSubject))
    return readings.filter(isSubject);
  const titled = readings.flatMap((contribution) => asTool(contribution, dossier));
  const described = [
    ...new Map(
      [...decoded, ...fromCiters(dossier), ...fromAbstract(dossier)].map((one) => [
        `${one.name} ${one.text}`,
        one,
      ]),
    ).values(),
  ].sort((a, b) => a.doubt - b.doubt);
  const others = [...described, ...applied(titled, described, details, prose)];
  return [
    ...titled,
    ...others,
    ...named(dossier, titled, others),
    ...titled.slice(0, 1).flatMap(shortened),
  ].map((one) => {
    // A sentence that says next to nothing is little better than a stub.
    const terms = specificTerms([one.name, one.text, one.setting, one.task].join(' '));
    return { ...ofKind(one, kind), doubt: one.doubt + THIN_DOUBT * Math.max(0, 3 - terms.length) };
  });
}
