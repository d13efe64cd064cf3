// Every true thing that a paper's evidence allows to be said of it, alone or joined from title and prose.
import { bestBy } from '../counting';
import { headOf } from '../english/grammar';
import { indefiniteArticle, inflect } from '../english/inflection';
import { isOpen, parse, spell } from '../english/tokens';
import { isDeed, isMethod, isTitled, type Contribution } from '../contribution';
import { saysItUses, usersOf, voices, type Dossier } from './dossier';
import type { Detail } from './details';
import { fromAbstract, fromCiters } from './from-prose';
import { fromTitle } from '../titles/from-title';
import { isPlural } from './predicates';
import type { Term } from './shared-terms';
import { openings, overlap, repeats, specificTerms } from './short-phrases';
import { isComputing, isProblem, isTool } from '../titles/words';

const MOST_METHODS = 10;
/** For each term that a statement has fewer than three. */
const THIN_DOUBT = 0.15;
const INTRODUCES = /\b[Ww]e (?:propose|introduce)\b/;

/** Others also put a task or a family of methods before a citation, so a name must be nearly theirs alone. */
function nicknameOf({ names, citing, title }: Dossier, labels: readonly Term[]): Term | undefined {
  const initials = title.phrase
    .flatMap(({ text }) => text.split('-').map((word) => word[0]))
    .join('')
    .toUpperCase();
  const nameOf = ({ text }: Term): string | undefined =>
    parse(text).find((token) => token.name && !initials.includes(token.text.replace(/s$/, '')))?.lower;
  const label = bestBy(
    labels.filter(nameOf),
    ({ text, sources }) => voices(sources) * (text.includes(' ') ? 2 : 1),
  );
  if (!label) return undefined;
  const name = nameOf(label);
  if (names.some((known) => known.toLowerCase() === name && title.text.includes(known))) return label;
  // "Twitter" and "Chinese" stand before citations too, as what the paper is about.
  const isSubject =
    !label.text.includes(' ') && parse(label.text)[0].known && label.sources.filter(saysItUses).length < 2;
  if (isSubject) return undefined;
  const using = voices(citing.filter(({ phrase }) => phrase.some(({ lower }) => lower === name)));
  const beside = voices(labels.filter((other) => nameOf(other) === name).flatMap(({ sources }) => sources));
  return using >= 0.5 * voices(citing) &&
    beside >= Math.max(/^[A-Z]+s?$/.test(label.text) ? 3 : 2, 0.35 * using)
    ? label
    : undefined;
}

function underNickname(stated: readonly Contribution[], nickname: Term): Contribution[] {
  const grounds = nickname.sources.slice(0, 2);
  const says = (text: string): boolean =>
    parse(nickname.text).some(({ name, lower }) => name && text.toLowerCase().includes(lower));
  const things = stated.flatMap((contribution): Contribution[] => {
    const { shape, text, name, setting, task } = contribution;
    // The name is that of the paper's main work, and not of all else that it offers.
    if (
      says(text) ||
      setting ||
      task ||
      (contribution.doubt && !isTitled(contribution)) ||
      (name && !says(name))
    )
      return [];
    if (shape === 'thing')
      return /^an? /.test(text) && !text.includes(nickname.text.split(' ').at(-1)!) ? [contribution] : [];
    return shape === 'topic' && isProblem(parse(text)) && specificTerms(text).length > 2
      ? [{ ...contribution, shape: 'thing', text: `an approach to ${text}` }]
      : [];
  });
  return [
    ...things
      .slice(0, 3)
      .map((thing) => ({ ...thing, name: nickname.text, grounds: [...thing.grounds, ...grounds] })),
    {
      shape: 'thing',
      text: nickname.text,
      plural: isPlural(nickname.text),
      verb: stated.some(({ name }) => name && says(name)) ? 'introduce' : 'describe',
      doubt: 0.1,
      grounds,
    },
  ];
}

/** A title that is very long, or that the abstract repeats, serves better without its end. */
function shortened(contribution: Contribution): Contribution[] {
  const phrase = parse(contribution.text);
  if (phrase.length < 9 || contribution.shape === 'claim' || contribution.shape === 'action') return [];
  return openings(phrase, phrase.length - 1)
    .map(spell)
    .filter((text) => specificTerms(text).length > 2 && !/ \p{Lu}$/u.test(text))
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
      const takesFor = isMethod(method) && !/ (?:to|of) /.test(method.text) && !task.includes(' for ');
      return [
        ...(!takesFor ? [] : [{ ...both, text: `${method.text} for ${task}` }]),
        ...(task.startsWith('the ') ? [] : [{ ...both, task }]),
      ];
    }),
  ];
}

/** A title that is the work's name, with what the prose calls it: "extremely randomized trees, an ensemble method". */
function defined([title]: readonly Contribution[], described: readonly Contribution[]): Contribution[] {
  const phrase = parse(title?.text ?? '');
  if (title?.shape !== 'thing' || title.name || !phrase.every(isOpen) || isComputing(phrase)) return [];
  return described
    .filter((method) => isMethod(method) && !method.doubt && !repeats(method.text, title.text))
    .map((method) => ({ ...method, name: title.text, grounds: [...title.grounds, ...method.grounds] }));
}

/** A name says nothing of its kind, so a title makes it "an approach". Those who use it know better. */
function ofKind(contribution: Contribution, kind?: Term): Contribution {
  const { name, text, grounds } = contribution;
  const generic = /^(?:an approach to|a method for) /;
  if (!kind || !name || !generic.test(text) || kind.text === 'method' || text.includes(kind.text.slice(0, 6)))
    return contribution;
  return {
    ...contribution,
    text: text.replace(generic, `${indefiniteArticle(kind.text)} ${kind.text} for `),
    grounds: [...grounds, kind.sources[0]],
  };
}

/** "The skip-gram model": one of the things that it offers, by the label that several writers give it. */
function labelled(labels: readonly Term[]): Contribution[] {
  return labels
    .filter(({ text, sources }) => /^the \S+ /.test(text) && isTool(parse(text)) && voices(sources) > 2)
    .map(({ text, sources }) => ({
      shape: 'thing',
      text,
      verb: 'describe',
      doubt: 0.15,
      grounds: sources.slice(0, 2),
    }));
}

/** Those from the title come first. `decoded` are methods that the decoder has named. */
export function contributionsOf(
  dossier: Dossier,
  labels: readonly Term[],
  details: readonly Detail[],
  decoded: readonly Contribution[],
  kind?: Term,
): Contribution[] {
  const prose = [...dossier.abstract, ...dossier.citing].map(({ text }) => text).join(' ');
  const titled = fromTitle(dossier.paper, prose).flatMap((contribution) => asTool(contribution, dossier));
  const described = [
    ...new Map(
      [...decoded, ...fromCiters(dossier), ...fromAbstract(dossier)].map((one) => [
        `${one.name} ${one.text}`,
        one,
      ]),
    ).values(),
  ].sort((a, b) => a.doubt - b.doubt);
  const stated = [
    ...titled,
    ...described,
    ...applied(titled, described, details, prose),
    ...defined(titled, described),
  ];
  const nickname = nicknameOf(dossier, labels);
  return [
    ...stated,
    ...(nickname ? underNickname(stated, nickname) : labelled(labels)),
    ...titled.slice(0, 1).flatMap(shortened),
  ].map((one) => {
    // A sentence that says next to nothing is little better than a stub.
    const terms = specificTerms([one.name, one.text, one.setting, one.task].join(' '));
    return { ...ofKind(one, kind), doubt: one.doubt + THIN_DOUBT * Math.max(0, 3 - terms.length) };
  });
}
