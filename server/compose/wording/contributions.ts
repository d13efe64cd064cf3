import { bestBy } from '../counting';
import { parse } from '../english/tokens';
import type { Contribution } from './contribution';
import { voices, type Dossier } from './dossier';
import { fromAbstract, fromCiters } from './from-prose';
import { fromTitle } from './from-title';
import type { Term } from './shared-terms';

/** Others also put a task or a family of methods before a citation, so a name must be nearly theirs alone. */
function nicknameOf({ names, citing, title }: Dossier, labels: readonly Term[]): Term | undefined {
  const initials = title.phrase
    .flatMap(({ text }) => text.split('-').map((word) => word[0]))
    .join('')
    .toUpperCase();
  const isName = ({ text }: Term): boolean =>
    parse(text).some((token) => token.name && !initials.includes(token.text.replace(/s$/, '')));
  const label = bestBy(
    labels.filter(isName),
    ({ text, sources }) => voices(sources) * (text.includes(' ') ? 2 : 1),
  );
  const name = label && parse(label.text).find((token) => token.name)!.lower;
  const using = citing.filter(({ phrase }) => phrase.some(({ lower }) => lower === name));
  return voices(using) >= 0.5 * voices(citing) ||
    names.some((known) => known.toLowerCase() === name && title.text.includes(known))
    ? label
    : undefined;
}

/** Every true thing that the evidence allows to be said, those from the title first. */
export function contributionsOf(dossier: Dossier, labels: readonly Term[]): Contribution[] {
  const prose = [...dossier.abstract, ...dossier.citing].map(({ text }) => text).join(' ');
  const stated = [...fromTitle(dossier.paper, prose), ...fromAbstract(dossier), ...fromCiters(dossier)];
  const nickname = nicknameOf(dossier, labels);
  if (!nickname) return stated;
  const grounds = nickname.sources.slice(0, 2);
  const says = (text: string): boolean =>
    parse(nickname.text).some(({ name, lower }) => name && text.toLowerCase().includes(lower));
  const renamed = stated
    .filter(
      ({ shape, name, text }) =>
        shape === 'thing' && /^an? /.test(text) && !says(text) && (!name || says(name)),
    )
    .slice(0, 2)
    .map((thing) => ({ ...thing, name: nickname.text, grounds: [...thing.grounds, ...grounds] }));
  return [
    ...stated,
    ...renamed,
    { shape: 'thing', text: nickname.text, verb: 'describe', doubt: 0.1, grounds },
  ];
}
