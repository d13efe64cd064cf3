// Frames for what the author has asked: an intent, a clause, or the end of a sentence that they have begun.
import { CITE } from '../../../model/text/markers';
import { shortAuthors } from '../../paper';
import type { Intent } from '../../protocol';
import { blank } from '../draft';
import { isGerund, isParticiple, mainVerb } from '../english/grammar';
import { parse, type Phrase } from '../english/tokens';
import type { Frame } from './frames';
import type { Material } from './material';
import { predicatesOf, statementsOf } from './predicates';

/** What the authors do, without CITE before it. */
function predicates({ contributions, say }: Material): Frame[] {
  return contributions
    .filter(({ setting, task }) => !setting && !task)
    .flatMap((contribution) =>
      predicatesOf(contribution, say)
        .slice(0, 2)
        .map((text, i) => ({ ...contribution, text, textual: true, doubt: contribution.doubt + i / 20 })),
    );
}

/** The paper as a noun phrase: "Adam [CITE]", "the tree kernel of [CITE]" or "the work of [CITE] on parsing". */
function references({ contributions }: Material): Frame[] {
  return contributions.flatMap(({ shape, text, name, setting, task, doubt, grounds }): Frame[] => {
    if (name) return [{ text: `${name} ${CITE}`, textual: false, doubt: doubt - 1, grounds }];
    const frame = { textual: true, doubt, grounds };
    if (setting || task || text.includes(',')) return [];
    if (shape === 'topic') return [{ ...frame, text: `the work of ${CITE} on ${text}`, doubt: doubt + 0.3 }];
    if (shape !== 'thing') return [];
    const definite = `the ${text.replace(/^(?:an?|the) /, '')}`;
    if (!/^an? /.test(text) && parse(text).some((token) => token.name))
      return [{ ...frame, text: `${text} ${CITE}`, textual: false }];
    return [
      {
        ...frame,
        text: `${definite} ${/ (?:for|to|of|that|with) /.test(text) ? 'presented by' : 'of'} ${CITE}`,
      },
    ];
  });
}

const reworded = (frames: readonly Frame[], wording: (text: string) => string): Frame[] =>
  frames.map((frame) => ({ ...frame, text: wording(frame.text) }));

/** The author's side of the sentence is always a blank: only they know what they did. */
export function withIntent(intent: Exclude<Intent, 'background'>, material: Material): Frame[] {
  const [doings, things] = [predicates(material), references(material)];
  if (intent === 'use') {
    const purpose = blank('what you use it for');
    return [
      ...reworded(
        things,
        (thing) => `we ${thing.startsWith('the work of') ? 'build on' : 'use'} ${thing} to ${purpose}`,
      ),
      ...reworded(doings, (doing) => `following ${CITE}, who ${doing}, we ${blank('what you do')}`).map(
        (frame) => ({ ...frame, doubt: frame.doubt + 1 }),
      ),
    ];
  }
  const difference = blank('how your work differs');
  return [
    ...reworded(doings, (doing) => `${CITE} ${doing}, whereas we ${difference}`),
    ...reworded(doings, (doing) => `unlike ${CITE}, who ${doing}, we ${difference}`),
    ...reworded(things, (thing) => `in contrast to ${thing}, we ${difference}`),
  ];
}

/** Led by the paper's name where it has one, and else by its authors. */
export function clauses(material: Material): Frame[] {
  const named = material.contributions
    .filter(({ name, setting, task }) => name && !setting && !task)
    .flatMap((contribution) =>
      statementsOf(contribution).map((text) => ({
        ...contribution,
        text,
        textual: false,
        doubt: contribution.doubt - 1,
      })),
    );
  return [...named, ...reworded(predicates(material), (doing) => `${CITE} ${doing}`)];
}

const CONNECTIVE =
  /(?:[,;:]|^(?:while|whereas|although|recently|later|similarly|finally|first|then)|\b(?:but|while|whereas|because|although)|, and)$/i;

function wantsObject(lead: Phrase): boolean {
  const last = lead.at(-1)!;
  const follows =
    last.verb &&
    !isParticiple(last) &&
    (/^(?:we|i|also|to)$/.test(lead.at(-2)?.lower ?? '') ||
      /^(?:follows|uses|extends|adopts|adapts|resembles)$/.test(last.lower) ||
      (isGerund(last) && lead.length === 1));
  return (
    last.kind === 'preposition' ||
    last.lower === 'the' ||
    last.lower === 'unlike' ||
    !!follows ||
    (/^(?:see|including|following|used|adopted)$/.test(last.lower) &&
      !/^(?:is|are|was|were|been)$/.test(lead.at(-2)?.lower ?? ''))
  );
}

/** Frames whose text goes on from `typed`. `whole` are the frames that could start a sentence. */
export function continuations(typed: string, whole: readonly Frame[], material: Material): Frame[] {
  const lead = typed.trimEnd();
  const gap = lead === typed ? ' ' : '';
  const goOn = (frames: readonly Frame[], ending = ''): Frame[] =>
    reworded(frames, (text) => gap + text + ending);
  const begun = whole.filter(
    ({ text }) => text.toLowerCase().startsWith(typed.toLowerCase()) && text.length > typed.length,
  );
  if (begun.length) return reworded(begun, (text) => text.slice(typed.length));

  const beside = (frames: readonly Frame[]): Frame[] => frames.map((frame) => ({ ...frame, textual: false }));
  const phrase = parse(lead);
  const unfinished = mainVerb(parse(`${lead} the`)) < 0 ? `, ${blank('your point')}` : '';
  if (lead.includes(CITE)) {
    const isSubject =
      lead.endsWith(CITE) &&
      (lead === CITE ||
        CONNECTIVE.test(lead.slice(0, -CITE.length).trim()) ||
        / et al\.? ?\[CITE\]$/.test(lead));
    return isSubject ? goOn(predicates(material)) : [];
  }
  const authors = shortAuthors(material.dossier.paper);
  if (authors && lead.replace(/\.$/, '').endsWith(authors.replace(/\.$/, '')))
    return goOn(beside(reworded(predicates(material), (doing) => `${CITE} ${doing}`)));
  if (CONNECTIVE.test(lead)) {
    const direct = whole.filter(({ text }) => !/^(?:in|to|for) /.test(text));
    return goOn(direct, /^(?:while|whereas|although)$/i.test(lead) ? unfinished : '');
  }
  if (/\bthat$/.test(lead))
    return goOn(
      reworded(
        material.contributions
          .filter(({ shape, setting }) => shape === 'claim' && !setting)
          .map((claim) => ({ ...claim, textual: false })),
        (claim) => `${claim} ${CITE}`,
      ),
    );
  if (!wantsObject(phrase)) return [];
  if (/\bthe$/i.test(lead))
    return goOn(
      reworded(
        references(material).filter(({ text }) => text.startsWith('the ')),
        (text) => text.slice(4),
      ),
      unfinished,
    );
  const people = /\b(?:by|follows?|following|unlike|like|see)$/i.test(lead)
    ? reworded(predicates(material), (doing) => `${CITE}, who ${doing}`)
    : [];
  return goOn(people.length ? people : references(material), unfinished);
}
