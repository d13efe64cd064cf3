import { bestBy } from '../counting';
import { headOf } from '../english/grammar';
import { parse, spell } from '../english/tokens';
import type { Contribution } from './contribution';
import { voices, type Dossier } from './dossier';
import { fromAbstract, fromCiters } from './from-prose';
import { fromTitle } from './from-title';
import type { Term } from './shared-terms';
import { openings, specificTerms } from './short-phrases';
import { ACTIVITY } from './title-shapes';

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
    const phrase = parse(text);
    return shape === 'topic' && ACTIVITY.test(phrase[headOf(phrase)]?.lower ?? '')
      ? [{ ...contribution, shape: 'thing', text: `an approach to ${text}` }]
      : [];
  });
  return [
    ...things
      .slice(0, 3)
      .map((thing) => ({ ...thing, name: nickname.text, grounds: [...thing.grounds, ...grounds] })),
    { shape: 'thing', text: nickname.text, verb: 'describe', doubt: 0.1, grounds },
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

/** Every true thing that the evidence allows to be said, those from the title first. */
export function contributionsOf(dossier: Dossier, labels: readonly Term[]): Contribution[] {
  const prose = [...dossier.abstract, ...dossier.citing].map(({ text }) => text).join(' ');
  const titled = fromTitle(dossier.paper, prose);
  const stated = [...titled, ...fromAbstract(dossier), ...fromCiters(dossier)];
  const nickname = nicknameOf(dossier, labels);
  return [
    ...stated,
    ...(nickname ? underNickname(stated, nickname) : []),
    ...titled.slice(0, 1).flatMap(shortened),
  ];
}
