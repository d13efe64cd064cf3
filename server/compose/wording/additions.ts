// How a sentence comes to say more, in the order that authors say it: what else the paper does, how its method
// works, where it was tried and what it has served for.
import { CITE } from '../../../model/text/markers';
import { isMethod, type Contribution } from '../contribution';
import { isOpen, parse } from '../english/tokens';
import { isTool } from '../titles/words';
import type { Detail } from './details';
import type { Frame } from './frames';
import type { Material } from './material';
import { predicatesOf } from './predicates';
import { overlap, repeats, specificTerms } from './short-phrases';

export type Addition = (frame: Frame, material: Material) => Frame[];

/** A sentence with a second fact is worth more to its author. */
const FACT_GAIN = 0.35;
const MOST_TRIED = 24;
const STUDYING = /^(?:study|examine|investigate|survey|review|discuss|explore|address|analy[sz]e)$/;
const USING = /^(?:use|employ|exploit|leverage|utili[sz]e|adopt)$/;

const isLabel = ({ shape, text, name }: Contribution): boolean =>
  shape === 'thing' && (!!name || (!/^an? /.test(text) && /\p{Lu}/u.test(text)));

function extended(
  frame: Frame,
  text: string,
  fact: Contribution | Detail,
  ending: Frame['ending'] = {},
): Frame {
  return {
    ...frame,
    text,
    ending,
    decoded: frame.decoded || ('decoded' in fact && fact.decoded),
    doubt: frame.doubt + fact.doubt - FACT_GAIN,
    grounds: [...frame.grounds, ...fact.grounds],
  };
}

function fresh<Fact extends { text: string }>(facts: readonly Fact[], { text }: Frame): Fact[] {
  return facts.filter((fact) => !repeats(fact.text, text)).slice(0, MOST_TRIED);
}

function detailsFor(frame: Frame, { details }: Material, kind: Detail['kind']): Detail[] {
  return fresh(
    details.filter((detail) => detail.kind === kind),
    frame,
  );
}

const and = (text: string): string =>
  `${text}${/,| (?:and|that) /.test(text.split(CITE).at(-1)!) ? ',' : ''} and`;

/** What the prose says that the authors do, after what the title says. */
const secondPredicate: Addition = (frame, { contributions, say }) => {
  const { main, text, ending } = frame;
  if (!main || main.shape === 'survey' || !ending?.authors) return [];
  const offers =
    main.shape === 'thing' ||
    /^the use of /.test(main.text) ||
    (main.shape === 'action' && (main.method || main.verb === 'use'));
  const seconds = contributions.filter(
    (second) =>
      !second.setting &&
      !second.task &&
      second.grounds.every(({ source }) => source !== 'Title') &&
      (specificTerms(`${second.name ?? ''} ${second.text}`).length > 1 || isLabel(second)) &&
      // Two things that one paper offers are often one thing under two descriptions.
      !(second.shape === 'thing' && offers && (main.shape === 'thing' || !isLabel(second))) &&
      !(second.shape === 'action' && STUDYING.test(second.verb)),
  );
  return fresh(seconds, frame).flatMap((second) => {
    const [predicate] = predicatesOf(second, say);
    const thing = second.shape === 'thing' && !/ (?:on|in|of|from) /.test(second.text) ? second : undefined;
    if (ending.authors === 'agent') return extended(frame, `${text}, who ${predicate}`, second, { thing });
    if (text.includes(`${CITE} ${predicate.split(' ', 1)} `)) return [];
    const isMeans = second.shape === 'action' && USING.test(second.verb);
    if (!isMeans) return extended(frame, `${and(text)} ${predicate}`, second, { thing });
    if (/ (?:using|use|uses|used|via|based on) /.test(text)) return [];
    return ending.thing && isMethod(ending.thing) && isTool(parse(second.text))
      ? extended(frame, `${relative(frame)} uses ${second.text}`, second, {
          authors: 'subject',
          relative: true,
        })
      : extended(frame, `${text}, using ${second.text}`, second, { authors: 'subject' });
  });
};

/** "That" would seem to go on from the last of several nouns. */
function relative({ text, ending }: Frame): string {
  const isFar =
    text.endsWith(CITE) ||
    !/^an? /.test(ending!.thing!.text) ||
    / (?:for|to|of) .* (?:for|with|in|of|from|and) /.test(ending!.thing!.text);
  return `${text}${isFar ? ', which' : ' that'}`;
}

/** One thing, and not a resource: what is said of "the model" can be said of it. */
const worksLikeMethod = (thing: Contribution): boolean =>
  isMethod(thing) ||
  (thing.shape === 'thing' && thing.plural === false && !thing.name && parse(thing.text).every(isOpen));

const working: Addition = (frame, material) => {
  const { thing, authors } = frame.ending ?? {};
  const explained = / (?:using|use|uses|used|via|by|with|through|based on) /.test(frame.text);
  return [
    ...(thing && worksLikeMethod(thing) ? detailsFor(frame, material, 'working') : []).map((detail) =>
      extended(frame, `${relative(frame)} ${detail.text}`, detail, { authors, relative: true }),
    ),
    ...(authors === 'subject' &&
    !explained &&
    !frame.ending?.relative &&
    /^(?:thing|action)$/.test(frame.main!.shape)
      ? detailsFor(frame, material, 'means')
      : []
    ).map((detail) => extended(frame, `${frame.text} ${detail.text}`, detail, { authors })),
  ];
};

const trial: Addition = (frame, material) => {
  const authors = frame.ending?.authors;
  const lead = authors === 'agent' ? `${frame.text}, who` : and(frame.text);
  return (authors ? detailsFor(frame, material, 'trial') : []).map((detail) =>
    extended(frame, `${lead} ${material.say('report')} results on ${detail.text}`, detail),
  );
};

const uptake: Addition = (frame, material) => {
  const { thing, relative: goesOn } = frame.ending ?? {};
  if (!thing && !goesOn) return [];
  const used = `${goesOn ? ' and' : ', which'} ${thing?.shape === 'thing' && thing.plural ? 'have' : 'has'} been used`;
  return detailsFor(frame, material, 'use').map((detail) =>
    extended(frame, `${frame.text}${used} ${detail.text}`, detail, { use: detail.text }),
  );
};

const furtherUse: Addition = (frame, material) => {
  const first = frame.ending?.use;
  return (first && !first.includes(' and ') ? detailsFor(frame, material, 'use') : [])
    .filter(
      ({ text }) => text.startsWith(first!.slice(0, 3)) && !overlap(text, first!) && !text.includes(' and '),
    )
    .map((detail) =>
      extended(frame, `${frame.text} and ${detail.text.replace(/^(?:in work on|for) /, '')}`, {
        ...detail,
        doubt: detail.doubt + FACT_GAIN,
      }),
    );
};

/** Each gives the longer sentences that can be made of one. */
export const ADDITIONS: readonly Addition[] = [secondPredicate, working, trial, uptake, furtherUse];
