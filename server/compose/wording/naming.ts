// Contributions under the names that others know them by.
import { CITE } from '../../../model/text/markers';
import { isMethod, isTitled, type Contribution } from '../contribution';
import { bestBy } from '../counting';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, parse } from '../english/tokens';
import { isComputing, isProblem, isTool } from '../titles/words';
import { saysItUses, voices, type Dossier, type Source } from './dossier';
import { isPlural } from './predicates';
import { classOf, coreOf, labelsOf, squashed, type Term } from './shared-terms';
import { repeats, specificTerms } from './short-phrases';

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
  const core = coreOf(label.text);
  const mentions = ({ phrase, text, tidy }: Source): boolean =>
    phrase.some(({ lower }) => lower === name) ||
    text.toLowerCase().includes(`(${name})`) ||
    (core.length > 5 && squashed(tidy).includes(core));
  const using = voices(citing.filter(mentions));
  const beside = voices(labels.filter((other) => nameOf(other) === name).flatMap(({ sources }) => sources));
  const fullest = labels.find(({ text }) => text.includes(' ') && coreOf(text) === core) ?? label;
  return using >= 0.5 * voices(citing) &&
    beside >= Math.max(/^[A-Z]+s?$/.test(label.text) ? 3 : 2, 0.35 * using)
    ? fullest
    : undefined;
}

function underNickname(stated: readonly Contribution[], nickname: Term): Contribution[] {
  const grounds = nickname.sources.slice(0, 2);
  const says = (text: string): boolean =>
    parse(nickname.text).some(({ name, lower }) => name && text.toLowerCase().includes(lower));
  // A test set that comes with a method is not that method.
  const isData = nickname.sources.some(({ text }) =>
    /\b(?:data ?sets?|corpus|benchmark)\b/.test(text.split(CITE)[0].slice(-40)),
  );
  const things = stated.flatMap((contribution): Contribution[] => {
    const { shape, text, name, setting, task } = contribution;
    // The name is that of the paper's main work, and not of all else that it offers.
    if (
      says(text) ||
      setting ||
      task ||
      (contribution.doubt && !isTitled(contribution)) ||
      name ||
      (isData && (shape !== 'thing' || isMethod(contribution)))
    )
      return [];
    if (shape === 'thing' || (shape === 'action' && contribution.verb === 'describe'))
      return /^an? /.test(text) && !text.includes(nickname.text.split(' ').at(-1)!)
        ? [{ ...contribution, shape: 'thing' }]
        : [];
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

/** A title that is the work's name, with what the prose calls it: "extremely randomized trees, an ensemble method". */
function defined(title: Contribution, described: readonly Contribution[]): Contribution[] {
  const phrase = parse(title.text);
  if (title.shape !== 'thing' || title.name || !phrase.every(isOpen) || isComputing(phrase)) return [];
  return described
    .filter((method) => isMethod(method) && !method.doubt && !repeats(method.text, title.text))
    .map((method) => ({ ...method, name: title.text, grounds: [...title.grounds, ...method.grounds] }));
}

/** Ordinary words are a name where they head the title and others label the work with them: "conditional random fields". */
function underHeading(
  titled: readonly Contribution[],
  { title }: Dossier,
  labels: readonly Term[],
): Contribution[] {
  const label = labels.find(({ text }) => squashed(text) === squashed(title.text.split(':')[0]));
  if (!label || voices(label.sources) < 3 || isProblem(parse(label.text)) || titled.some(({ name }) => name))
    return [];
  const grounds = [title, label.sources[0]];
  const descriptions = titled.filter(
    ({ shape, text, task }) => shape === 'thing' && !task && !repeats(label.text, text),
  );
  return [
    { shape: 'thing', text: label.text, plural: isPlural(label.text), verb: 'describe', doubt: 0, grounds },
    ...descriptions.map((thing) => ({ ...thing, name: label.text, grounds })),
  ];
}

/** A name says nothing of its kind, so a title makes it "an approach" or "a means". Those who use it know better. */
export function ofKind(contribution: Contribution, kind?: Term): Contribution {
  const { name, text, grounds } = contribution;
  const generic = /^(?:an approach to|a method for|a means of|a resource for) /;
  // "The Newsgroups dataset [CITE]" says nothing of the system that the title names.
  const sources =
    kind?.sources.filter((source) => name && squashed(source.text).includes(coreOf(name))) ?? [];
  if (
    !kind ||
    !sources.length ||
    !generic.test(text) ||
    kind.text === 'method' ||
    text.includes(kind.text.slice(0, 6))
  )
    return contribution;
  return {
    ...contribution,
    name: name?.replace(new RegExp(`^the (.*) ${kind.text}$`), '$1'),
    text: text.replace(generic, `${indefiniteArticle(kind.text)} ${kind.text} for `),
    grounds: [...grounds, sources[0]],
  };
}

const isCoined = (word: string): boolean => /\p{Ll}[\p{Lu}\d]/u.test(word);

/** "The skip-gram model": one of the things that it offers, by the label that several writers give it. */
function labelled(labels: readonly Term[]): Contribution[] {
  return labels
    .filter(
      ({ text, sources }) =>
        voices(sources) > 2 &&
        (text.includes(' ')
          ? /^the \S+ /.test(text) && isTool(parse(text))
          : isCoined(text) && sources.some(saysItUses)),
    )
    .map(({ text, sources }) => ({
      shape: 'thing',
      text,
      plural: isPlural(text),
      verb: 'describe',
      doubt: 0.15,
      grounds: sources.slice(0, 2),
    }));
}

/** `titled` come from the title, and `others` from anywhere else. */
export function named(
  dossier: Dossier,
  titled: readonly Contribution[],
  others: readonly Contribution[],
): Contribution[] {
  const labels = labelsOf(dossier);
  const headed = underHeading(titled, dossier, labels);
  const kind = classOf(dossier);
  const classed: Contribution[] = kind
    ? [{ shape: 'thing', text: kind.text, doubt: 0, grounds: kind.sources.slice(0, 2) }]
    : [];
  const [first] = [...headed, ...titled];
  // The title's own description is the one that its authors chose.
  const isDescribed = titled.some(({ name, text }) => name && /^an? /.test(text));
  const nickname = headed.length ? undefined : nicknameOf(dossier, labels);
  return [
    ...headed,
    ...(first ? defined(first, [...classed, ...others]) : []),
    ...(nickname
      ? underNickname(isDescribed ? titled : [...titled, ...classed, ...others], nickname)
      : labelled(labels)),
  ];
}
