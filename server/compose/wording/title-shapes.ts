// What one part of a title says, by its shape: a claim, a question, an activity, an artefact, a survey or a topic.
import {
  headOf,
  isBalanced,
  isGerund,
  isNounPhrase,
  isParticiple,
  KINDS_OF_WORK,
  mainVerb,
  withArticle,
} from '../english/grammar';
import { inflect } from '../english/inflection';
import { isOpen, parse, spell, tokenOf, wordSet, type Phrase, type Token } from '../english/tokens';
import type { Statement } from './contribution';
import {
  ARTEFACTS,
  COMPUTING,
  CONTENTS,
  DEVICES,
  FINDINGS,
  isTool,
  METHODICAL,
  NOT_ACTIVITIES,
  ORGANISM,
  singularOf,
  SURVEYS,
  TASKS,
  THINKING,
} from './title-words';

/** Undefined where "and" may join two heads or only their modifiers. */
function isPlural(phrase: Phrase): boolean | undefined {
  const head = headOf(phrase);
  return (
    phrase[head].plural ||
    (phrase.slice(head).find((token) => !isOpen(token))?.kind === 'preposition' ||
    phrase.slice(head).every(isOpen)
      ? false
      : undefined)
  );
}

export function topic(phrase: Phrase): Statement[] {
  // "Engineering a protein" without its article is neither an activity nor a noun phrase.
  const clipped = isGerund(phrase[0]) && /^an? /.test(withArticle(phrase));
  return isNounPhrase(phrase) && !clipped
    ? [{ shape: 'topic', text: withArticle(phrase), plural: isPlural(phrase) }]
    : [];
}

/** "Is economics research replicable?" has no mark at the end of its subject, so only some questions turn. */
export function readQuestion(phrase: Phrase): Statement[] {
  const ask = (text: string): Statement[] => [{ shape: 'action', verb: 'ask', text }];
  const asks = /^(?:how|why|when|what|where)$/.test(phrase[0].lower);
  const [auxiliary, ...rest] = phrase.slice(Number(asks));
  const opener = asks ? phrase[0].lower : 'whether';
  if (asks && auxiliary?.lower === 'to') return [{ shape: 'action', verb: 'discuss', text: spell(phrase) }];
  if (asks && auxiliary?.verb?.form === 's' && !auxiliary.noun) return ask(spell(phrase));
  if (auxiliary?.kind !== 'auxiliary') {
    return /^(?:how|why)$/.test(opener) && mainVerb(phrase.slice(1)) > 0 && !auxiliary.adjective
      ? [{ shape: 'action', verb: 'examine', text: spell(phrase) }]
      : [];
  }
  const copula = /^(?:is|are)$/.test(auxiliary.lower);
  const split = rest.findIndex((token, i) => {
    if (!rest[i - 1]?.noun && rest[i - 1]?.text !== '”') return false;
    if (copula)
      return (
        token.kind === 'determiner' ||
        ((token.adjective || token.adverb) && !token.noun && !rest[i + 1]?.noun)
      );
    return token.lower === 'be' || (token.verb?.form === 'base' && token.verbness >= 4);
  });
  if (split < 0 || !isNounPhrase(rest.slice(0, split))) return [];
  const verb = auxiliary.lower === 'does' ? inflect(rest[split].lower, 's') : rest[split].text;
  const kept = /^(?:do|does)$/.test(auxiliary.lower) ? '' : `${auxiliary.lower} `;
  return ask(
    `${opener} ${withArticle(rest.slice(0, split))} ${kept}${spell([tokenOf(verb), ...rest.slice(split + 1)])}`,
  );
}

export function readActivity(phrase: Phrase): Statement[] | undefined {
  const start = Number(phrase[0].adverb && phrase[0].lower.endsWith('ly'));
  const doubled = phrase[start + 1]?.lower === 'and' && isGerund(phrase[start + 2]);
  const [gerund, next] = [phrase[start], phrase[start + (doubled ? 3 : 1)]];
  if (!isGerund(gerund) || !next) return undefined;
  const object = phrase.slice(phrase.indexOf(next, start + 1));
  const verb = gerund.verb!.lemma;
  const whole: Statement = {
    shape: 'topic',
    text: `the problem of ${spell(phrase)}`,
    verb: 'address',
    plural: false,
  };
  if (verb === 'learn' && next.lower === 'to')
    return [{ shape: 'action', verb, text: spell(object), method: true }, whole];
  const takesObject = next.kind === 'determiner' || (isOpen(next) && !NOT_ACTIVITIES.has(gerund.lower));
  if (!takesObject || (!isNounPhrase(object) && next.kind !== 'determiner')) return undefined;
  if (doubled || start) return [{ shape: 'thing', text: `an approach to ${spell(phrase)}` }, whole];
  if (THINKING.has(verb)) {
    const said = /^(?:understand|elucidate|uncover|unravel|dissect|demystify|decipher)$/.test(verb)
      ? 'examine'
      : verb;
    return [{ shape: 'action', verb: said, text: spell(object) }];
  }
  // "Learning rates for" and "mapping class groups" are nouns, which only a bare one-word object gives away.
  if (
    !isOpen(object[1] ?? tokenOf('.')) &&
    /^(?:rate|curve|law|block|system|theory|method|algorithm|strategy|technique|model)$/.test(
      singularOf(next),
    )
  )
    return undefined;
  if (/^(?:use|exploit|apply|leverage|employ|utilize|introduce)$/.test(verb))
    return [{ shape: 'action', verb, text: spell(object) }];
  const link = object.findIndex(
    ({ lower }) =>
      /^(?:using|via)$/.test(lower) ||
      (lower === 'with' && !/^(?:combine|integrate|align|compare)$/.test(verb)),
  );
  const means = object.slice(link + 1);
  if (link > 0 && isNounPhrase(means) && (object[link].lower !== 'with' || isTool(means))) {
    const [goal, way] = [spell(object.slice(0, link)), withArticle(means)];
    return [
      { shape: 'action', verb: 'use', text: `${way} to ${verb} ${goal}` },
      { shape: 'topic', verb: 'explore', text: `the use of ${way} to ${verb} ${goal}` },
      { shape: 'thing', text: `a method for ${gerund.lower} ${goal} that is based on ${way}` },
    ];
  }
  if (TASKS.has(verb)) return [{ shape: 'action', verb, text: spell(object), method: true }, whole];
  // With a means or an aim it is what the authors did; without, it may be anybody's doing, as in "Making a murderer".
  const technical = object.some(({ lower }) => /^(?:for|with|by|through|to)$/.test(lower));
  return [
    technical
      ? { shape: 'action', verb, text: spell(object) }
      : { shape: 'action', verb: 'discuss', text: `how to ${verb} ${spell(object)}` },
  ];
}

function readClaim(phrase: Phrase, verb: number): Statement[] {
  const subject = phrase.slice(0, verb);
  const sound =
    isBalanced(phrase) &&
    !/^\d/.test(phrase[verb + 1]?.text ?? '') &&
    verb < phrase.length - 1 &&
    isOpen(phrase.at(-1)!) === (phrase.at(-1)!.kind !== 'mark');
  if (!sound || (headOf(subject) < 0 && !isGerund(subject[0]))) return [];
  const text = `${isGerund(subject[0]) ? spell(subject) : withArticle(subject)} ${spell(phrase.slice(verb))}`;
  const claim: Statement = { shape: 'claim', text };
  const [, finding, organism] = ORGANISM.exec(text) ?? [];
  const located: Statement[] = organism
    ? [{ shape: 'claim', text: finding, setting: `in a study of ${organism}` }]
    : [];
  const reporting = /^(?:reveal|identify|uncover|show|demonstrate|suggest|indicate)$/.exec(
    phrase[verb].verb?.lemma ?? '',
  );
  if (!reporting) return [claim, ...located];
  // "A screen reveals X" says what the authors found, and how.
  const found = spell(phrase.slice(verb + 1));
  const means = `${/^an? /.test(withArticle(subject)) ? 'in' : 'through'} ${withArticle(subject)}`;
  const isMeans =
    /(?:analys[ie]s|survey|comparison|assays?|experiments?|screens?|screening|sequencing|profiling|stud(?:y|ies)|approach|mapping|imaging|omics|modell?ing|simulations?)$/.test(
      subject[headOf(subject)]?.lower ?? '',
    );
  const verbs =
    /^(?:reveal|identify|uncover)$/.test(reporting[0]) && !found.startsWith('that ') ? 'identify' : 'report';
  const goesOn = phrase
    .slice(verb + 2)
    .some((token) => token.verb?.form === 's' && token.verbness > 6 && !found.startsWith('that '));
  return isMeans && !goesOn
    ? [{ shape: 'action', verb: verbs, text: found, setting: means }]
    : [{ ...claim, verb: 'report' }];
}

function readTask(phrase: Phrase): Statement[] {
  const head = headOf(phrase);
  const isTask =
    COMPUTING.test(phrase[head].lower) &&
    METHODICAL.test(spell(phrase.slice(0, head))) &&
    !/^(?:neural|deep|joint) \S+$/.test(spell(phrase.slice(0, head + 1)));
  if (!isTask) return topic(phrase);
  const text = withArticle(phrase);
  return [
    { shape: 'topic', text },
    { shape: 'thing', text: `an approach to ${text}` },
    { shape: 'thing', text: `a method for ${text}` },
  ];
}

/** "X using Y" and "Y for X" both put a tool to work on a task. */
function readMeans(phrase: Phrase): Statement[] {
  const link = phrase.findIndex(({ lower }) => /^(?:using|via|with|for)$/.test(lower));
  const sides = [phrase.slice(0, link), phrase.slice(link + 1)];
  const [task, means] = phrase[link]?.lower === 'for' ? sides.reverse() : sides;
  if (
    link < 1 ||
    !isNounPhrase(task) ||
    !isNounPhrase(means) ||
    means.some(({ lower }) => /^(?:for|to|in|and|of)$/.test(lower))
  )
    return [];
  const tool = singularOf(means[headOf(means)]);
  if ((phrase[link].lower !== 'using' && !isTool(means)) || !COMPUTING.test(task[headOf(task)].lower))
    return [];
  const [work, way] = [withArticle(task), withArticle(means)];
  const use: Statement = {
    shape: 'topic',
    verb: 'explore',
    text: `the use of ${way} for ${work}`,
    plural: false,
  };
  if (
    /^(?:algorithm|method|approach|technique|model|strategy|tool|system)$/.test(tool) &&
    phrase[link].lower === 'for'
  )
    return [];
  return [
    { shape: 'action', verb: 'use', text: `${way} for ${work}` },
    { shape: 'action', verb: 'use', text: way, setting: `to address the problem of ${spell(task)}` },
    use,
    { shape: 'thing', text: `an approach to ${work} that is based on ${way}` },
  ];
}

/** "A Y for X" with its purpose put first. */
function readPurpose(phrase: Phrase): Statement[] {
  const link = headOf(phrase) + 1;
  const [thing, task] = [phrase.slice(0, link), phrase.slice(link + 1)];
  const described = thing.filter(isOpen).length > 2 && phrase[link]?.lower === 'for';
  if (!described || task.some(({ lower }) => /^(?:using|with|via|based|by|from|through|,)$/.test(lower)))
    return [];
  const said = { shape: 'thing', text: withArticle(thing) } as const;
  if (TASKS.has(task[0]?.verb?.lemma ?? '') && isGerund(task[0]) && isNounPhrase(task.slice(1))) {
    return [{ ...said, setting: `to ${task[0].verb!.lemma} ${spell(task.slice(1))}` }];
  }
  if (!isNounPhrase(task) || !COMPUTING.test(task[headOf(task)].lower)) return [];
  return ['to address the problem of', 'in the context of'].map((opening) => ({
    ...said,
    setting: `${opening} ${spell(task)}`,
  }));
}

export function readNounPhrase(phrase: Phrase): Statement[] {
  if (!isNounPhrase(phrase)) return [];
  const position = headOf(phrase);
  const [head, link, ...rest] = phrase.slice(position);
  const noun = singularOf(head);
  const text = withArticle(phrase);
  const plural = head.plural;
  const indefinite = !/^the /.test(text);
  const observational =
    /^(?:survey|review)$/.test(noun) &&
    position > 1 &&
    !/literature|systematic|brief|short|critical|comprehensive|comparative/.test(text);
  if (
    SURVEYS.has(noun) &&
    !plural &&
    !observational &&
    !phrase.slice(0, position).some(({ name }) => name) &&
    /^(?:of|on|to|in)$/.test(link?.lower ?? '') &&
    (isNounPhrase(rest) || isGerund(rest[0]))
  ) {
    const kind = spell(phrase.slice(Number(phrase[0].kind === 'determiner'), position + 2));
    return [
      {
        shape: 'survey',
        text: spell(rest),
        genre: withArticle([...parse(kind).slice(0, -2), { ...head, countable: true }]) + ` ${link.lower}`,
      },
    ];
  }
  const [, surveyed] =
    /^(?:an? )?(.+?) (?:literature survey|literature review|tutorial)$/.exec(spell(phrase)) ?? [];
  if (surveyed && surveyed.includes(' '))
    return [
      { shape: 'survey', text: surveyed, genre: noun === 'tutorial' ? 'a tutorial on' : `a ${noun} of` },
    ];
  if (/^(?:principles|foundations|fundamentals|elements|essentials|basics) of /.test(spell(phrase)))
    return [{ shape: 'survey', text, genre: 'an account of' }];
  if (
    /^(?:notes?|remarks?|comments?|thoughts|reflections|lectures?|essays?)$/.test(head.lower) &&
    link?.lower === 'on'
  ) {
    return isNounPhrase(rest) ? [{ shape: 'action', verb: 'discuss', text: spell(rest) }] : [];
  }
  if (CONTENTS.has(head.lower)) return [{ shape: 'action', verb: 'present', text: spell(phrase) }];
  if (noun === 'search' && link?.lower === 'for')
    return [{ shape: 'action', verb: 'search', text: spell([link, ...rest]) }];
  if (noun === 'role' && link?.lower === 'for') return [{ shape: 'action', verb: 'describe', text }];
  if (
    FINDINGS.has(noun) &&
    /^(?:of|for|that|on|from|and)$/.test(link?.lower ?? '') &&
    (position === 0 || !/ion$/.test(noun))
  ) {
    return [{ shape: 'action', verb: 'report', text }];
  }
  if (KINDS_OF_WORK.has(noun) && noun !== 'model' && !plural && /^an? /.test(text)) {
    const inner =
      /^(?:study|analysis|investigation|examination|exploration)$/.test(noun) &&
      /^(?:of|on|into)$/.test(link?.lower ?? '');
    const compared =
      noun === 'comparison' &&
      link?.lower === 'of' &&
      rest.some((token) => token.plural || token.lower === 'and');
    return [
      { shape: 'action', verb: 'present', text },
      ...(inner && noun !== 'analysis'
        ? topic(rest)
        : compared
          ? [{ shape: 'action' as const, verb: 'compare', text: spell(rest) }]
          : []),
    ];
  }
  const purpose = /^(?:for|to)$/.test(link?.lower ?? '') || isParticiple(link);
  const made = ARTEFACTS.has(noun)
    ? plural
      ? purpose
      : indefinite || purpose || phrase.some(({ name }) => name)
    : DEVICES.has(noun) && link?.lower === 'for';
  if (made && (head.countable || plural || phrase[0].kind === 'determiner')) {
    return plural || !indefinite
      ? [{ shape: 'thing', text, plural, verb: 'describe' }, ...readMeans(phrase)]
      : [{ shape: 'thing', text }, ...readPurpose(phrase)];
  }
  if (
    /^(?:guide|manual|notes?|report|tutorials?|documentation|homepage|website|card|page|review)$/.test(
      head.lower,
    )
  ) {
    return /^an? /.test(spell(phrase)) ? [{ shape: 'action', verb: 'provide', text }] : [];
  }
  if (
    /^(?:recent|current) (?:advances|progress|concepts|developments|trends)|^(?:advances|progress) in /.test(
      text,
    )
  ) {
    return [{ shape: 'action', verb: 'review', text }];
  }
  if (/^(?:task|challenge|campaign)$/.test(noun) && phrase.slice(0, position).some(({ name }) => name)) {
    return [{ shape: 'action', verb: 'describe', text: `the ${text.replace(/^(?:an?|the) /, '')}` }];
  }
  if (/^(?:new|novel|improved) /.test(text)) return [{ shape: 'action', verb: 'present', text }];
  if (/^an? /.test(spell(phrase))) return [{ shape: 'action', verb: 'describe', text }];
  return [...readTask(phrase), ...readMeans(phrase)];
}

/** Nothing where the part is no English phrase that a sentence can be built on. */
export function readPart(phrase: Phrase): Statement[] {
  const [first, ...rest] = phrase;
  if (
    first.text === 'I' ||
    phrase.some(({ text }) => /^['`"#]$|^#/.test(text)) ||
    phrase.some(({ lower }) => /^(?:we|you|your|my|me|our|us|let's|you're|we're)$/.test(lower))
  )
    return [];
  if (/^(?:on|about|concerning)$/.test(first.lower) && rest.length) {
    return isGerund(rest[0]) && isBalanced(rest)
      ? [{ shape: 'action', verb: 'discuss', text: spell(rest) }]
      : topic(rest);
  }
  if (/^towards?$/.test(first.lower) && rest.length) {
    return isNounPhrase(rest) || isGerund(rest[0])
      ? [{ shape: 'action', verb: 'work', text: `${first.lower} ${spell(rest)}` }]
      : [];
  }
  if (first.kind === 'auxiliary' || first.kind === 'subordinator') return readQuestion(phrase);
  if (/^(?:revisited|re-examined|reconsidered)$/.test(phrase.at(-1)!.lower)) {
    const subject = phrase.slice(0, phrase.at(-2)?.text === ',' ? -2 : -1);
    return topic(subject).map((statement) => ({ ...statement, verb: 'revisit' }));
  }
  if (first.lower === 'using')
    return isBalanced(phrase) && rest.length ? [{ shape: 'action', verb: 'use', text: spell(rest) }] : [];
  // An imperative, as in "Align before fuse" or "Show and tell", is a slogan.
  if (
    first.verb?.form === 'base' &&
    (rest[0]?.kind === 'determiner' ||
      (!first.noun && !first.adjective) ||
      phrase.some(
        (token, i) => phrase[i - 1]?.text === ',' && token.verb?.form === 'base' && token.verbness > 5,
      ))
  )
    return [];
  const verb = mainVerb(phrase);
  return verb > 0 ? readClaim(phrase, verb) : (readActivity(phrase) ?? readNounPhrase(phrase));
}
