// What can truly be said of a work from its title and type alone.
import type { Paper } from '../../paper';
import { share } from '../counting';
import { isTitleCase, proseCase } from '../english/casing';
import { headOf, isGerund, isNounPhrase, withArticle } from '../english/grammar';
import { isOpen, parse, spell, wordSet, type Phrase } from '../english/tokens';
import type { Contribution, Statement } from './contribution';
import { readPart } from './title-shapes';
import { ARTEFACTS, COMPUTING, isTool, singularOf } from './title-words';

const FOREIGN =
  wordSet(`der die das und von zur zum im ein eine einer des den dem über ueber für mit auf les la le du et une
  un sur dans pour el los las del y para por em da dos na um uma di della nel het een och`);
const BOOKS = wordSet('book mvbook collection');
const WEB_PAGES = wordSet('online electronic www webpage software dataset manual');
/** Not about one subject, or not the authors' own words for it. */
const NO_SUBJECT =
  /^(?:proceedings|papers from|erratum|errata|corrigendum|correction(?::| to)|retract(?:ion|ed)(?::| of)|editorial|preface|foreword|reply|response to|comment on|discussion of|supplement|personal comm|private comm|in prep|untitled|special issue)|^(?!findings).*\b(?:conference|symposium|workshop) on\b|https?:|www\.|[\\{}|=<>@[\]_~^]|^[\w-]+\/[a-z][\w.-]+:/i;
const NUMBERING =
  /[,.:]? *\(?\b(?:(?:part|paper|vol(?:ume|\.)?|chapter|version) +(?:[IVX]+|\d[\d.]*|one|two)|v\d[\d.]*|(?:\d\w\w|second|third|fourth|revised) ed(?:ition|\.|n)?|extended (?:abstract|version)|(?:invited|short|position) (?:paper|talk))\b\)?|[.:,-]? +[IVX]{1,4}(?=[.:] )/gi;
const DIVIDER =
  /\s*:\s+|(?<=[a-z]{2}):(?=[A-Z])|\s+[-–—]+\s+|\s*(?:—|--+)\s*|(?<=[\p{Ll}\d)]{3}|[A-Z]{3})[.;]\s+|(?<=[?!])\s+/u;
const REVIEW =
  /^(?:an? |the )?(?:[\w-]+ ){0,2}(survey|review|overview|tutorial|introduction|primer)(?: and [\w -]+| of the (?:literature|state of the art))?$/;
const STUDY_DESIGN =
  /^(?:an? )(?!.* of )(?:[\w,-]+ ){0,6}(?:study|trial|analysis|meta-analysis|evaluation|investigation|comparison|experiment)$/;

const COLLECTED =
  /^(?:vectors|embeddings|representations|questions|tools|annotations|images|algorithms|methods|models|utilities|routines|benchmarks)$/;
/** A subtitle with such a head leans on the main title. */
const AFTERTHOUGHT =
  /^(?:implications?|insights?|lessons?|applications?|case|results?|experiences?|evidence|relevance|consequences|update|story|report)$/;

interface Part {
  source: string;
  phrase: Phrase;
}

function isEnglish(title: string): boolean {
  const words = parse(title.toLowerCase()).filter((token) => /^\p{L}+$/u.test(token.text));
  const foreign = words.filter(({ lower }) => FOREIGN.has(lower)).length;
  const english = words.filter((token) => !isOpen(token) && token.lower.length > 2).length;
  return (
    share(words, ({ known, lower }) => known && !FOREIGN.has(lower)) > (english ? 0.5 : 0.62) &&
    foreign <= english + Number(words.length > 7)
  );
}

/** "BERT", "Llama 2" or "Swin Transformer", but not the subject in "Protein folding: a review". */
function nameIn({ source, phrase }: Part, described: boolean): string | undefined {
  const coined = phrase.some(
    ({ text, known }) =>
      (!known && phrase.length === 1 && !/(?:ae|sis|ia|us|ins?|ism|ases?|es|ogy|ics)$/.test(text)) ||
      /^.+\p{Lu}|\p{L}-?\d/u.test(text.replace(/-\p{Lu}(?=\p{Ll})/gu, '')),
  );
  const short = phrase.length <= (described ? 3 : 2) && phrase.every(isOpen);
  return short && (coined || described) && !isGerund(phrase[0]) ? source : undefined;
}

function named(name: string, { phrase }: Part, statements: Statement[]): Statement[] {
  const [first] = statements;
  if (!first) return [];
  const head = phrase[headOf(phrase)];
  if (isGerund(phrase[0]) && first.shape !== 'topic') {
    // A gene may be what is "coordinating repair".
    const way =
      !/^(?:coordinat|regulat|link|connect|maintain|driv|shap|keep|rethink|revisit|understand|explor|demystify|examin|investigat)ing$/.test(
        phrase[0].lower,
      );
    return way ? [{ shape: 'thing', text: `an approach to ${spell(phrase)}`, name }] : statements;
  }
  if (!isNounPhrase(phrase) || first.shape === 'survey') return statements;
  const text = withArticle(phrase);
  if (COLLECTED.test(head.lower) && phrase[0].kind !== 'determiner')
    return [{ shape: 'thing', text: `a set of ${spell(phrase)}`, name }];
  // "p53: a guardian of the genome" describes p53, and does not introduce it.
  const verb = isTool(phrase) ? undefined : 'describe';
  if (/^an? /.test(text) || head.plural || phrase[0].lower === 'the')
    return [{ shape: 'thing', text, plural: head.plural, name, verb }];
  const activity = COMPUTING.test(head.lower);
  if (activity) return [{ shape: 'thing', text: `an approach to ${text}`, name }];
  return verb ? statements : [{ shape: 'thing', text, name }];
}

function combine(parts: Part[], isBook: boolean): (Statement & Partial<Contribution>)[] {
  const readings = parts.map(({ phrase, source }) =>
    source.endsWith('?') && !['auxiliary', 'subordinator'].includes(phrase[0].kind) ? [] : readPart(phrase),
  );
  const [main, sub] = parts;
  const size = ({ phrase }: Part): number => phrase.filter(isOpen).length;
  if (!sub) return size(main) > 1 || isBook ? readings[0] : [];

  const subtitle = spell(sub.phrase);
  const subject = isNounPhrase(main.phrase)
    ? (isGerund(main.phrase[0]) ? spell : withArticle)(main.phrase)
    : undefined;
  const genre = REVIEW.exec(subtitle)?.[1];
  if (genre && subject) {
    const link = genre === 'introduction' ? 'to' : /tutorial|primer/.test(genre) ? 'on' : 'of';
    return [
      { shape: 'survey', text: subject, genre: `${/^[io]/.test(genre) ? 'an' : 'a'} ${genre} ${link}` },
    ];
  }
  if (
    /\b(?:task|track|challenge) \d+$/i.test(main.source) &&
    (isNounPhrase(sub.phrase) || isGerund(sub.phrase[0]))
  ) {
    return [{ shape: 'action', verb: 'describe', text: `${main.source} on ${subtitle}` }];
  }
  if (STUDY_DESIGN.test(subtitle))
    return readings[0].flatMap((statement) => [statement, { ...statement, setting: `in ${subtitle}` }]);

  const head = sub.phrase[headOf(sub.phrase)];
  const [only] = main.phrase.length === 1 ? main.phrase : [];
  const artefact =
    !!head &&
    ARTEFACTS.has(singularOf(head)) &&
    (!!only || (!head.plural && !/approach|model/.test(head.lower)));
  const name = nameIn(
    main,
    sub.phrase.length > 3 &&
      (artefact || (!!only && !only.plural && (only.countable || only.verb?.form === 'base' || !only.noun))),
  );
  if (name && readings[1].length && size(sub) > 1) return named(name, sub, readings[1]);

  const [first, second] = readings.map((statements) => statements[0]);
  const focused: Statement[] =
    first?.shape === 'topic' &&
    second?.shape === 'topic' &&
    size(main) + size(sub) < 13 &&
    !/^(?:an?|the problem) /.test(second.text)
      ? [
          {
            shape: 'action',
            verb: first.verb ?? 'study',
            text: `${first.text}, with a focus on ${second.text}`,
          },
        ]
      : [];
  // A short main title is often a slogan, and a short subtitle ("Theory and applications") says nothing alone.
  return [
    ...focused.map((statement) => ({ ...statement, doubt: 0.15 })),
    ...parts.flatMap((part, i) =>
      size(part) > (i ? 3 : 1) && !(i && AFTERTHOUGHT.test(part.phrase[headOf(part.phrase)]?.lower ?? ''))
        ? readings[i].map((statement) => ({ ...statement, doubt: size(part) > 2 ? 0 : 0.3 }))
        : [],
    ),
  ];
}

/** A book is no study or proposal, but a treatment of its subject. */
function asBook(statement: Statement): Statement[] {
  if (statement.shape === 'survey') return [statement];
  if (statement.setting) return [];
  if (statement.shape === 'action' && /^(?:present|provide)$/.test(statement.verb)) return [statement];
  const subject = statement.shape === 'topic' || statement.shape === 'thing';
  return subject
    ? [
        {
          shape: 'survey',
          text: statement.text.replace(/^the problem of /, ''),
          genre: 'a book-length treatment of',
        },
      ]
    : [];
}

/** `prose` is whatever else was written about the paper; it tells names from ordinary words. */
export function fromTitle({ title, type = '', venue = '' }: Paper, prose: string): Contribution[] {
  const clean = title
    .replace(/[⟨⟩]/g, '')
    .replace(/"([^"]+)"/g, '“$1”')
    .replace(NUMBERING, '')
    .replace(/[\s.,*†]+$/, '');
  if (NO_SUBJECT.test(clean.replace(/\$[^$]*\$/g, '')) || /^(?:mv)?proceedings$/.test(type)) return [];
  const sources = clean.split(DIVIDER).filter((part) => /\p{L}/u.test(part));
  if (!sources.length || !isEnglish(sources.filter((part) => part.includes(' ')).join(' ') || clean))
    return [];
  const titleCase = isTitleCase(clean);
  const parts = sources.slice(0, 3).map((source) => ({
    source,
    phrase: proseCase(source.replace(/[?!]+$/, ''), prose, titleCase || isTitleCase(source)),
  }));
  const grounds = [{ source: 'Title', text: title }];
  const isBook = BOOKS.has(type) && !/proc|conf/i.test(venue);
  return combine(parts, isBook)
    .flatMap((statement): (Statement & Partial<Contribution>)[] => {
      if (statement.name) return [statement];
      if (isBook) return asBook(statement).map((book) => ({ ...book, doubt: statement.doubt }));
      // Nobody studies the heading of a web page or a manual.
      if (WEB_PAGES.has(type) && statement.shape === 'topic') return [];
      const document = /^(?:techreport|report|misc)$/.test(type) && statement.shape === 'topic';
      return [document ? { verb: 'discuss', ...statement } : statement];
    })
    .map((statement) => ({ ...statement, doubt: statement.doubt ?? 0, grounds }));
}
