// Clauses that cite the paper and state one of its contributions.
import { CITE } from '../../../model/text/markers';
import { isTitled, type Contribution } from '../contribution';
import type { Ground } from '../draft';
import type { Material } from './material';
import { mentionsOf, predicatesOf, solutionsOf, statementsOf } from './predicates';

/** A clause with one CITE, in prose case and without a full stop. */
export interface Frame {
  text: string;
  /** CITE stands for the authors. */
  textual: boolean;
  doubt: number;
  grounds: Ground[];
  /** The decoder named its method. */
  decoded?: boolean;
  /** What it says first. */
  main?: Contribution;
  /** What further words could go on from. */
  ending?: {
    /** They are the subject of its last verb, or end it after "by". */
    authors?: 'subject' | 'agent';
    /** It ends in this thing, or in a clause about it. */
    thing?: Contribution;
    /** That relative clause is there. */
    relative?: boolean;
    /** It ends in this purpose. */
    use?: string;
  };
}

/** What each wording costs in naturalness. */
const DOUBT = { variant: 0.02, indirect: 0.1, againstHabit: 1.2, untitled: 2.6 };

function framesFor(main: Contribution, { say, leadsWithAuthors, contributions }: Material): Frame[] {
  const { grounds, setting, name, task } = main;
  // A sentence that leaves out the title's subject may be about a side issue.
  const titled = contributions.filter(isTitled);
  const isAside = !isTitled(main) && titled.some((other) => !name || other.name);
  const doubt = main.doubt + (isAside ? DOUBT.untitled : 0);
  const frames = (texts: string[], textual: boolean, cost: number): Frame[] =>
    texts.map((text, i) => {
      const endsInThing = text.endsWith(main.text) || /^one approach .* of \[CITE\]$/.test(text);
      const isSubject = text.startsWith(`${CITE} `) || text.includes(`, ${CITE} `);
      const ending: Frame['ending'] = {
        authors: isSubject ? 'subject' : text.endsWith(` by ${CITE}`) ? 'agent' : undefined,
        thing:
          main.shape === 'thing' && endsInThing && !/ (?:that|which|provides) |\)$/.test(text)
            ? main
            : undefined,
      };
      return {
        text,
        textual,
        grounds,
        main,
        ending,
        decoded: main.decoded,
        doubt: doubt + cost + i * DOUBT.variant,
      };
    });
  const indirect = leadsWithAuthors ? DOUBT.againstHabit : DOUBT.indirect;
  const led = predicatesOf(main, say).map((predicate) => `${CITE} ${predicate}`);
  if (task)
    return solutionsOf(main, say).flatMap(([text, textual]) => frames([text], textual, DOUBT.variant));
  if (setting)
    return frames(
      led.map((text) => `${setting}, ${text}`),
      true,
      0,
    );
  return [
    ...frames(led, true, 0),
    ...frames(statementsOf(main), false, name ? DOUBT.variant : indirect),
    ...frames(mentionsOf(main), true, indirect),
  ];
}

export function framesOf(material: Material): Frame[] {
  return material.contributions.flatMap((contribution) => framesFor(contribution, material));
}
