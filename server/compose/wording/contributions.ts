import { bestBy } from '../counting';
import { headOf } from '../english/grammar';
import { isOpen, parse, spell } from '../english/tokens';
import { isMethod, type Contribution } from '../contribution';
import { saysItUses, usersOf, voices, type Dossier } from './dossier';
import type { Detail } from './details';
import { fromAbstract, fromCiters } from './from-prose';
import { fromTitle } from '../titles/from-title';
import type { Term } from './shared-terms';
import { openings, overlap, specificTerms } from './short-phrases';
import { isComputing, isTool } from '../titles/words';

const MOST_METHODS = 6;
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
    const { shape, text, name, setting } = contribution;
    if (says(text) || setting || (name && !says(name))) return [];
    if (shape === 'thing') return /^an? /.test(text) ? [contribution] : [];
    return shape === 'topic' && isComputing(parse(text))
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
    .filter((text) => specificTerms(text).length > 2)
    .map((text) => ({ ...contribution, text, doubt: contribution.doubt + 0.2 }));
}

/** What others use, or its authors propose, is something that the paper makes, and no mere subject of it. */
function asTool(contribution: Contribution): Contribution[] {
  const phrase = parse(contribution.text);
  if (contribution.shape !== 'topic' || contribution.verb || phrase[0].lower === 'the' || headOf(phrase) < 0)
    return [contribution];
  if ((isTool(phrase) && !contribution.text.includes(' and ')) || phrase.every(isOpen))
    return [{ ...contribution, shape: 'thing', verb: 'describe' }];
  return isComputing(phrase)
    ? [
        contribution,
        { ...contribution, shape: 'thing', text: `a method for ${contribution.text}`, plural: false },
      ]
    : [contribution];
}

/** The problem that a title sets, without its means: "sentence compression", "learning word vectors". */
function taskOf({ shape, text, setting = '' }: Contribution): string | undefined {
  const stated = /^(?:to address )?the problem of (.+)/.exec(setting || text)?.[1];
  const task = stated ?? (shape === 'topic' && isComputing(parse(text)) ? text : undefined);
  return !task || /,|^\S+ly |\(/.test(task)
    ? undefined
    : task.replace(/ (?:using|with|via|by|through|based on) .*/, '');
}

/** The method that the prose names, put to the problem that the title names. */
function applied(
  titled: readonly Contribution[],
  described: readonly Contribution[],
  details: readonly Detail[],
): Contribution[] {
  const methods = described.filter((contribution) => isMethod(contribution) && !contribution.setting);
  const [task] = titled.flatMap((contribution) => taskOf(contribution) ?? []);
  const [proof] = [...methods, ...details.filter(({ kind }) => kind === 'working')];
  if (!task || !proof || specificTerms(task).length < 2) return [];
  const fitting = methods
    .filter(({ text }) => !/ (?:for|to|of) /.test(text) && !overlap(task, text))
    .slice(0, MOST_METHODS);
  const { grounds } = titled[0];
  return [
    {
      shape: 'thing',
      text: `an approach to ${task}`,
      doubt: 0.1,
      grounds: [...grounds, ...proof.grounds],
    },
    ...fitting.flatMap((method) => {
      const both = { ...method, grounds: [...method.grounds, ...grounds] };
      return [
        ...(task.includes(' for ') ? [] : [{ ...both, text: `${method.text} for ${task}` }]),
        ...(task.startsWith('the ') ? [] : [{ ...both, setting: `to address the problem of ${task}` }]),
      ];
    }),
  ];
}

/** Every true thing that the evidence allows to be said, those from the title first. */
export function contributionsOf(
  dossier: Dossier,
  labels: readonly Term[],
  details: readonly Detail[],
): Contribution[] {
  const prose = [...dossier.abstract, ...dossier.citing].map(({ text }) => text).join(' ');
  const titled = fromTitle(dossier.paper, prose).flatMap((contribution) =>
    usersOf(dossier).length > 1 || dossier.abstract.some(({ text }) => INTRODUCES.test(text))
      ? asTool(contribution)
      : contribution,
  );
  const described = [
    ...new Map(
      [...fromCiters(dossier), ...fromAbstract(dossier)].map((one) => [`${one.setting} ${one.text}`, one]),
    ).values(),
  ].sort((a, b) => a.doubt - b.doubt);
  const stated = [...titled, ...described, ...applied(titled, described, details)];
  const nickname = nicknameOf(dossier, labels);
  return [
    ...stated,
    ...(nickname ? underNickname(stated, nickname) : []),
    ...titled.slice(0, 1).flatMap(shortened),
  ];
}
