// How a sentence comes to say more, in the order that authors say it: what else the paper does, how its method
// works, where it was tried and what it has served for. Its field and its short name go in last.
import { CITE } from '../../../model/text/markers';
import { isMethod, isTitled, type Contribution } from '../contribution';
import { isOpen, parse } from '../english/tokens';
import { isTool } from '../titles/words';
import { withAbbreviation } from './abbreviations';
import type { Detail } from './details';
import type { Frame } from './frames';
import type { Material } from './material';
import { predicatesOf } from './predicates';
import { overlap, repeats, specificTerms } from './short-phrases';

export type Addition = (frame: Frame, material: Material) => Frame[];

const MOST_TRIED = 24;
const FIELD_DOUBT = 0.2;
/** A second use makes a long sentence longer. */
const FURTHER_DOUBT = 0.4;
const STUDYING =
  /^(?:study|examine|investigate|survey|review|discuss|explore|address|analy[sz]e|consider|tackle)$/;
const USING = /^(?:use|employ|exploit|leverage|utili[sz]e|adopt)$/;

const isLabel = ({ shape, text, name }: Contribution): boolean =>
  shape === 'thing' && (!!name || (!/^an? /.test(text) && /\p{Lu}|^the (?!.* of )/u.test(text)));

function extended(
  frame: Frame,
  text: string,
  fact: Pick<Contribution, 'doubt' | 'grounds' | 'decoded'>,
  ending: Frame['ending'] = {},
): Frame {
  return {
    ...frame,
    text,
    ending,
    decoded: frame.decoded || fact.decoded,
    doubt: frame.doubt + fact.doubt,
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

/** A comma marks the end of a predicate that has an "and" or a clause of its own. */
function and({ text }: Frame): string {
  return `${text}${/,| (?:and|that) /.test(text.split(CITE).at(-1)!) ? ',' : ''} and`;
}

/** "That" would seem to go on from the last of several nouns. */
function which({ text }: Frame, thing: Contribution): string {
  const isFar =
    text.endsWith(CITE) ||
    !/^an? /.test(thing.text) ||
    / (?:for|to|of) .* (?:for|with|in|of|from|and) /.test(thing.text);
  return `${text}${isFar ? ', which' : ' that'}`;
}

/** It names no means yet, and does not end in a clause that a means would seem to belong to. */
function takesMeans({ text }: Frame): boolean {
  return !/ (?:using|use|uses|used|via|by|with|through|based on|whether|how|why|that) |\?/.test(text);
}

/** Two things that one paper offers are often one thing under two descriptions. */
function mayFollow(main: Contribution, second: Contribution): boolean {
  if (second.task || isTitled(second)) return false;
  if (specificTerms(second.text).length < 2 && !isLabel(second)) return false;
  if (second.shape !== 'thing') return second.shape !== 'action' || !STUDYING.test(second.verb);
  const isMethodical =
    main.shape === 'action' ? main.method || main.verb === 'use' : main.text.startsWith('the use of ');
  // After "a corpus of X", the corpus's own name would seem to be a second thing.
  const isOneThing = main.shape === 'thing' && /^an? (?!method for|approach to)/.test(main.text);
  return isLabel(second) ? !main.name && !isOneThing : main.shape !== 'thing' && !isMethodical;
}

/** What the prose says that the authors do, after what the title says. */
const secondPredicate: Addition = (frame, { contributions, say }) => {
  const { main, text, ending: { authors, thing: first } = {} } = frame;
  if (!main || main.shape === 'survey' || !authors) return [];
  const seconds = contributions.filter((second) => mayFollow(main, second));
  return fresh(seconds, frame).flatMap((second) => {
    const [predicate] = predicatesOf(second, say);
    const thing = second.shape === 'thing' && !/ (?:on|in|of|from) /.test(second.text) ? second : undefined;
    if (authors === 'agent') return extended(frame, `${text}, who ${predicate}`, second, { thing });
    if (text.includes(`${CITE} ${predicate.split(' ', 1)} `)) return [];
    if (second.shape !== 'action' || !USING.test(second.verb)) {
      const isStudy = main.shape === 'topic' && !main.verb && !main.setting;
      const leads = [and(frame), ...(isStudy ? [`in a study of ${main.text}, ${CITE}`] : [])];
      return leads.map((lead) => extended(frame, `${lead} ${predicate}`, second, { thing }));
    }
    if (!takesMeans(frame)) return [];
    return first && isMethod(first) && isTool(parse(second.text))
      ? extended(frame, `${which(frame, first)} uses ${second.text}`, second, {
          ...frame.ending,
          relative: true,
        })
      : extended(frame, `${text}, using ${second.text}`, second, { authors });
  });
};

const working: Addition = (frame, material) => {
  const { thing, relative } = frame.ending ?? {};
  // What is said of "the model" holds of a method, or of a title that names one thing.
  const isModel =
    thing &&
    (isMethod(thing) ||
      (thing === frame.main &&
        thing.shape === 'thing' &&
        thing.plural === false &&
        !thing.name &&
        parse(thing.text).every(isOpen)));
  // After "an approach to X in Y", a relative clause would seem to be about Y.
  const isNear = !/ (?:for|to|of|in) .* (?:for|in|of|from) /.test(thing?.text ?? '');
  return (isModel && isNear && !relative ? detailsFor(frame, material, 'working') : []).map((detail) =>
    extended(frame, `${which(frame, thing!)} ${detail.text}`, detail, { ...frame.ending, relative: true }),
  );
};

const means: Addition = (frame, material) => {
  const { authors, relative } = frame.ending ?? {};
  const fits = authors === 'subject' && !relative && takesMeans(frame) && frame.main!.shape !== 'topic';
  return (fits ? detailsFor(frame, material, 'means') : [])
    .filter(({ text }) => frame.main!.shape === 'action' || !text.startsWith('by '))
    .map((detail) => extended(frame, `${frame.text} ${detail.text}`, detail, { authors }));
};

const trial: Addition = (frame, material) => {
  const authors = frame.ending?.authors;
  const lead = authors === 'agent' ? `${frame.text}, who` : and(frame);
  return (authors ? detailsFor(frame, material, 'trial') : []).map((detail) =>
    extended(frame, `${lead} ${material.say('report')} results on ${detail.text}`, detail),
  );
};

/** Where the sentence ends in no thing, the kind that others take it for can stand as the subject. */
const uptakeOfTheirs: Addition = (frame, material) => {
  const { kind, dossier } = material;
  if (!kind || frame.ending?.authors !== 'subject' || frame.text.includes(', and ')) return [];
  const subject = `${dossier.paper.authors.length > 1 ? 'their' : 'the'} ${kind.text}`;
  return detailsFor(frame, material, 'use').map((detail) =>
    extended(
      frame,
      `${frame.text}, and ${subject} has been used ${detail.text}`,
      { ...detail, grounds: [...detail.grounds, kind.sources[0]] },
      { use: detail.text },
    ),
  );
};

const uptake: Addition = (frame, material) => {
  const { thing, relative } = frame.ending ?? {};
  if (thing?.shape !== 'thing') return uptakeOfTheirs(frame, material);
  // A paper offers several things, and a user took one other than the title's only if they say so.
  const isMeant = ({ grounds: [user] }: Detail): boolean =>
    isTitled(thing) || overlap(thing.name ?? thing.text, user.text) >= 0.5;
  const used = `${relative ? ' and' : ', which'} ${thing.plural ? 'have' : 'has'} been used`;
  return detailsFor(frame, material, 'use')
    .filter(isMeant)
    .map((detail) => extended(frame, `${frame.text}${used} ${detail.text}`, detail, { use: detail.text }));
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
        doubt: detail.doubt + FURTHER_DOUBT,
      }),
    );
};

const field: Addition = (frame, { fields }) =>
  (frame.text.startsWith(CITE) && !frame.main?.task ? fields : [])
    .filter(({ text }) => !overlap(text, frame.text))
    .map(({ text, grounds }) =>
      extended(frame, `in the context of ${text}, ${frame.text}`, { doubt: FIELD_DOUBT, grounds }),
    );

const abbreviation: Addition = (frame, { dossier }) =>
  dossier.names.flatMap((name) => {
    const text = withAbbreviation(frame.text, name);
    const grounds = dossier.all.filter((source) => source.text.includes(name)).slice(0, 1);
    return text && grounds.length ? extended(frame, text, { doubt: 0, grounds }) : [];
  });

/** Each gives the longer sentences that can be made of one. */
export const ADDITIONS: readonly Addition[] = [
  secondPredicate,
  working,
  means,
  trial,
  uptake,
  furtherUse,
  field,
  abbreviation,
];
