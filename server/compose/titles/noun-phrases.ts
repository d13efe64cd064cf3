// Most titles are noun phrases, and their head tells what kind of work they name.
import { action, type Statement } from '../contribution';
import { ABSTRACT_ENDING, KINDS_OF_WORK, withArticle } from '../english/articles';
import { headOf, isGerund, isNounPhrase, isParticiple } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, spell, wordSet, type Phrase, type Token } from '../english/tokens';
import { asMeans } from './means';
import {
  ARTEFACTS,
  COMPUTING,
  DEVICES,
  DOCUMENTS,
  isComputing,
  isFacility,
  isProblem,
  singularOf,
  TASKS,
} from './words';

interface Title {
  phrase: Phrase;
  /** With its article. */
  text: string;
  modifiers: Phrase;
  head: Token;
  /** The head in the singular. */
  noun: string;
  /** The word after the head, and all that follows that. */
  link: string;
  rest: Phrase;
}

/** Undefined passes the title on to the next rule; an empty list says that nothing can be made of it. */
type Rule = (title: Title) => Statement[] | undefined;

const SURVEYS = wordSet('survey review summary overview introduction tutorial primer guide handbook course');
const FINDINGS = wordSet(
  'observation discovery detection evidence result measurement identification isolation elucidation demonstration confirmation',
);
/** Heads that name what a paper contains, and not its subject. */
const CONTENTS =
  wordSet(`studies trials experiments recommendations guidelines observations investigations analyses
  comparisons simulations calculations estimates results findings considerations constraints bounds tables case-study guidance essays`);
/** What authors do with these, which they do not describe. */
const STANCES = new Map(
  Object.entries({ look: 'take', case: 'make', perspective: 'present', view: 'present' }),
);
/** What authors say of their own work, and others need not repeat. */
const PRAISE =
  /^(?:(?:better|effective|powerful|simple|fast|accurate),? (?:and )?)*(?:better|effective|powerful) (?!and )/;
/** These promise a way of doing something, where "recombination in HIV" promises none. */
const METHODICAL =
  /\b(?:automatic|automated|efficient|fast|accurate|robust|scalable|(?:un|semi-|weakly )?supervised|neural|statistical|probabilistic|Bayesian|discriminative|generative|joint|incremental|end-to-end|real-time|multilingual|cross-lingual|\w+-based|deep|online|practical)\b/;

export function topicOf(phrase: Phrase): Statement[] {
  if (!isNounPhrase(phrase)) return [];
  const head = headOf(phrase);
  // Where "and" may join two heads or only their modifiers, the number stays open.
  const next = phrase.slice(head).find((token) => !isOpen(token));
  const plural =
    phrase[head].plural ||
    ((!next || next.kind === 'preposition') && !phrase[head].lower.endsWith('ics') ? false : undefined);
  return [{ shape: 'topic', text: withArticle(phrase), plural }];
}

const survey: Rule = ({ phrase, text, modifiers, head, noun, link, rest }) => {
  // Astronomers and pollsters make surveys of another kind.
  const observes =
    /^(?:survey|review)$/.test(noun) &&
    modifiers.length > 1 &&
    !/literature|systematic|brief|short|critical|comprehensive|comparative|state-of|recent/.test(text);
  const [, field] = /^(?:an? )?(.+) literature (?:survey|review)$/.exec(spell(phrase)) ?? [];
  if (field && isNounPhrase(modifiers.slice(0, -1)) && !/systematic$/.test(field))
    return [{ shape: 'survey', text: field, genre: 'a survey of' }];
  const subject = isNounPhrase(rest) || isGerund(rest[0]);
  if (
    SURVEYS.has(noun) &&
    !head.plural &&
    !observes &&
    !modifiers.some(({ name }) => name) &&
    /^(?:of|on|to|in)$/.test(link) &&
    subject
  ) {
    const genre = spell([...modifiers.filter(({ kind }) => kind !== 'determiner'), head]);
    const isBookReview = rest[0].name && rest.some((token) => token.text === ',');
    return isBookReview
      ? []
      : [{ shape: 'survey', text: spell(rest), genre: `${indefiniteArticle(genre)} ${genre} ${link}` }];
  }
  if (
    /^(?:the )?(?:principles|foundations|fundamentals|elements|essentials|basics) of /.test(spell(phrase))
  ) {
    return [{ shape: 'survey', text, genre: 'an account of' }];
  }
  return /^(?:(?:recent|current) (?:advances|progress|concepts|developments|trends)|advances|progress) (?:in|on) /.test(
    text,
  )
    ? [action('review', text)]
    : undefined;
};

const contents: Rule = ({ phrase, text, modifiers, head, noun, link, rest }) => {
  if (/^(?:note|remark|comment|thought|reflection|lecture|essay)$/.test(noun) && link === 'on') {
    return isNounPhrase(rest) ? [action('discuss', spell(rest))] : [];
  }
  if (/^(?:search|call)$/.test(noun) && link === 'for' && !modifiers.some(isOpen))
    return [action(noun, `for ${spell(rest)}`)];
  // "Liquidity constraints" are a subject, where "constraints on" are a result.
  const isSubject = /^(?:constraints|bounds|tables)$/.test(head.lower) && !/^(?:on|for|of|from)$/.test(link);
  if (CONTENTS.has(head.lower) && !isSubject && /^(?:of|on|for|in|from|under|with|)$/.test(link))
    return [action('present', head.countable && !head.plural ? text : spell(phrase))];
  const isFinding =
    FINDINGS.has(noun) &&
    (/^(?:of|on|for|that|from)$/.test(link) || (link === 'and' && noun === 'discovery')) &&
    (modifiers.every(({ lower }) => /^(?:direct|first|experimental)$/.test(lower)) || !noun.endsWith('ion'));
  // "The measurement of X" is as often a way of measuring as a result.
  if (isFinding) return [action(text.startsWith('the measurement') ? 'describe' : 'report', text)];
  if (
    /^(?:release|development|design|creation)$/.test(noun) &&
    /^(?:of|and)$/.test(link) &&
    text.startsWith('the ')
  )
    return [action('describe', text)];
  if (isFacility(phrase)) return [{ shape: 'thing', text, verb: 'describe' }];
  if (DOCUMENTS.has(noun)) return /^an? /.test(spell(phrase)) && link ? [action('provide', text)] : [];
  if (/^(?:task|challenge|campaign)$/.test(noun) && modifiers.some(({ name }) => name)) {
    return [action('describe', `the ${text.replace(/^(?:an?|the) /, '')}`)];
  }
  return undefined;
};

const pieceOfWork: Rule = ({ phrase, text, head, noun, link, rest }) => {
  if (!KINDS_OF_WORK.has(noun) || noun === 'model' || head.plural || /^(?:automat|unsupervised)/.test(text))
    return undefined;
  // "Image description using X" is a task, and no description that the authors made.
  const isWork = phrase[0].kind === 'determiner' || /^(?:of|on|into|between)$/.test(link);
  if (!isWork || !/^an? /.test(text))
    return [{ shape: 'topic', verb: 'discuss', text: isWork ? text : spell(phrase) }];
  const studies =
    /^(?:study|investigation|examination|exploration)$/.test(noun) && /^(?:of|on|into)$/.test(link);
  const compares =
    noun === 'comparison' && link === 'of' && rest.some((token) => token.plural || token.lower === 'and');
  return [
    action('present', text),
    ...(studies ? topicOf(rest) : []),
    ...(compares ? [action('compare', spell(rest))] : []),
  ];
};

/** "A Y for X" with its purpose put first. */
function purposeFirst({ modifiers, head, link, rest }: Title): Statement[] {
  const hasMeans = rest.some(({ lower }) => /^(?:using|with|via|based|by|from|through|,)$/.test(lower));
  if (link !== 'for' || hasMeans || modifiers.filter(isOpen).length < 2) return [];
  const thing = { shape: 'thing', text: withArticle([...modifiers, head]) } as const;
  const isTask = isGerund(rest[0])
    ? TASKS.has(rest[0].verb!.lemma) && isNounPhrase(rest.slice(1))
    : isNounPhrase(rest) && isProblem(rest);
  return isTask ? [{ ...thing, task: spell(rest) }] : [];
}

const artefact: Rule = (title) => {
  const { phrase, text, modifiers, head, noun, link } = title;
  const definite = text.startsWith('the ');
  const hasPurpose = /^(?:for|to)$/.test(link) || isParticiple(phrase[modifiers.length + 1]);
  const isMade = ARTEFACTS.has(noun)
    ? hasPurpose || (!head.plural && (!definite || link !== 'of' || modifiers.some(({ name }) => name)))
    : DEVICES.has(noun) && link === 'for';
  if (!isMade || (noun === 'system' && link === 'of')) return undefined;
  if (/^an? /.test(text)) return [{ shape: 'thing', text }, ...purposeFirst(title)];
  if (link === 'of' && !head.plural && !definite)
    return [{ shape: 'thing', text: `${indefiniteArticle(text)} ${text}` }];
  return [
    {
      shape: 'thing',
      text: text.replace(PRAISE, ''),
      plural: head.plural,
      verb: 'describe',
      rough: !head.plural && !definite,
    },
    ...asMeans(phrase),
  ];
};

const novelty: Rule = ({ phrase, text, head, link }) => {
  // "New generation of" lacks an article that "new evidence" does not need.
  if (/^(?:new|novel|improved) /.test(text))
    return [
      { ...action('present', text), rough: !head.plural && link === 'of' && head.lower !== 'evidence' },
    ];
  if (!/^an? /.test(text)) return undefined;
  const verb = link === 'of' && head.lower === 'case' ? undefined : STANCES.get(head.lower);
  if (verb) return [action(verb, text)];
  // An article that the title lacks is a guess, and "a tour of X" is seldom something that its authors describe.
  return phrase[0].kind === 'determiner'
    ? [{ ...action('describe', text), rough: /^an? \S+ of /.test(text) }]
    : [
        {
          shape: 'topic',
          text: ABSTRACT_ENDING.test(head.lower) ? spell(phrase) : text.replace(/^an?/, 'the'),
          rough: true,
        },
      ];
};

const subject: Rule = ({ phrase, text, modifiers, head, link, rest }) => {
  // "Statistical machine translation" alone may as well be a survey of it.
  const isMethod =
    COMPUTING.test(head.lower) &&
    METHODICAL.test(spell(modifiers)) &&
    phrase.filter(isOpen).length > 3 &&
    !phrase.some(({ kind }) => kind === 'subordinator') &&
    // Neither "recognition by enzymes" nor "programming and linear transformers" is one task.
    (link !== 'by' || rest.some(isGerund)) &&
    (link !== 'and' || isComputing(rest));
  const methods = isMethod
    ? ['an approach to', 'a method for'].map((kind): Statement => ({
        shape: 'thing',
        text: `${kind} ${text}`,
      }))
    : [];
  return [...topicOf(phrase), ...methods, ...asMeans(phrase)];
};

export function readNounPhrase(phrase: Phrase): Statement[] {
  if (!isNounPhrase(phrase)) return [];
  const position = headOf(phrase);
  const [head, link, ...rest] = phrase.slice(position);
  const title = {
    phrase,
    text: withArticle(phrase),
    modifiers: phrase.slice(0, position),
    head,
    noun: singularOf(head),
    link: link?.lower ?? '',
    rest,
  };
  return (
    survey(title) ??
    contents(title) ??
    pieceOfWork(title) ??
    artefact(title) ??
    novelty(title) ??
    subject(title) ??
    []
  );
}
