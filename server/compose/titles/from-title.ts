// What can truly be said of a work from its title and type alone.
import type { Paper } from '../../paper';
import type { Contribution, Statement } from '../contribution';
import { headOf, isGerund } from '../english/grammar';
import { isOpen, parse, wordSet } from '../english/tokens';
import { isGuess } from './guesses';
import { partsOf, type Part } from './parts';
import { hasRoughEdges } from './rough-edges';
import { readPart } from './shapes';
import { readSubtitled, sizeOf } from './subtitles';
import { isTool } from './words';

const BOOKS = wordSet('book mvbook collection');
const PAPERS = wordSet('article inproceedings conference incollection inbook phdthesis mastersthesis thesis');
const REPORTS = wordSet('techreport report misc unpublished preprint');
const PAGES = wordSet('online electronic www webpage software dataset manual booklet');
/** What a scholarly book is named after. Others have titles such as "Point Blank". */
const FIELD =
  /(?:ics|ion|ing|ory|sis|ogy|ism|ity|try|nce|ment|phy|ure|design|algebra|calculus|syntax|grammar|[^s]s)$/;

/** Words that a reading has added to the title's own. */
const SUPPOSED = /^(?:an approach|a method|the use) /;

const ROUGH_DOUBT = 0.7;

/** A book is no study or proposal, but a treatment of its subject. */
function inBook(statement: Statement, title: string): Statement[] {
  const { shape, text, setting } = statement;
  if (shape === 'survey' || (shape === 'action' && /^(?:present|provide)$/.test(statement.verb)))
    return [statement];
  if (
    setting ||
    statement.name ||
    statement.task ||
    (shape !== 'topic' && shape !== 'thing') ||
    SUPPOSED.test(text)
  )
    return [];
  if (statement.shape === 'topic' && statement.verb === 'discuss') return [];
  if (/^an? /.test(text)) return [{ shape: 'action', verb: 'present', text }];
  const phrase = parse(text);
  const subject = text.replace(/^the problem of /, '');
  const [head, link] = phrase.slice(Math.max(0, headOf(phrase)));
  // "The Letters of" and "The Tycho Catalogues" are what the book holds, and not what it treats.
  const isContents = head.plural && (link?.lower === 'of' || text.startsWith('the '));
  // Plurals are as often a flourish as a subject: "Ghostly Matters: ...", "Freaks, Geeks and Cool Kids".
  const isFlourish =
    head.plural &&
    !isTool(phrase) &&
    (title.includes(':') || (!phrase[0].adjective && !isOpen(phrase[1] ?? head)));
  if (isContents || isFlourish || /bibliography|companion|dictionary|proceedings/i.test(title)) return [];
  return FIELD.test(head.lower) || subject !== text
    ? [{ shape: 'survey', text: subject, genre: 'a book-length treatment of' }]
    : [];
}

function forType(statement: Statement, { title, type = 'article', venue = '', arxiv }: Paper): Statement[] {
  if (arxiv || (statement.name && (!BOOKS.has(type) || /^an? /.test(statement.text)))) return [statement];
  if (BOOKS.has(type) && !/proc|conf|journal|transactions|technology/i.test(venue))
    return inBook(statement, title);
  if (PAPERS.has(type) || BOOKS.has(type)) return [statement];
  // The heading of a web page or a manual is seldom the name of a subject.
  if (PAGES.has(type))
    return statement.shape === 'thing' && !statement.task && !SUPPOSED.test(statement.text)
      ? [{ ...statement, verb: 'describe' }]
      : [];
  // Project documents have headings such as "Alert broker MoU", and claims such as "The system is ready".
  if (statement.shape === 'topic')
    return / (?:of|in|for|on|and|with|to) /.test(statement.text) && parse(statement.text).length > 3
      ? [
          {
            verb: 'discuss',
            ...statement,
            rough: statement.rough || !REPORTS.has(type) || / \d+\b/.test(statement.text),
          },
        ]
      : [];
  return statement.shape === 'claim' ? [] : [statement];
}

function read(parts: readonly Part[]): (Statement & { doubt?: number })[] {
  if (parts.length > 1) return readSubtitled(parts);
  return parts.length && sizeOf(parts[0]) > 1 ? readPart(parts[0]) : [];
}

/** "NAME: what it does" may name a method, a library or a corpus, and only prose about it tells which. */
function withKind(statement: Statement, title: string, prose: string): Statement {
  const count = (words: RegExp): number => prose.match(words)?.length ?? 0;
  const isMethod =
    count(/\b(?:approach|method|model|algorithm)/g) >
    count(/\b(?:corpus|data ?set|toolkit|library|package|software|benchmark)/g);
  const [, activity] = /^an approach to (.*)/.exec(statement.text) ?? [];
  if (!statement.name || !activity || isMethod || /approach to/i.test(title)) return statement;
  const kind = /(?:\d\d[kKMB]?|bench|QA|eval|set|data)$/i.test(statement.name)
    ? 'a resource for'
    : 'a means of';
  return { ...statement, text: isGerund(parse(activity)[0]) ? `${kind} ${activity}` : activity };
}

/** `prose` is whatever else was written about the paper; it tells names from ordinary words. */
export function fromTitle(paper: Paper, prose: string): Contribution[] {
  if (paper.type?.endsWith('proceedings') && paper.type !== 'inproceedings') return [];
  const grounds = [{ source: 'Title', text: paper.title }];
  const parts = partsOf(paper.title, prose);
  const guessed = parts.flatMap((part) => part.guessed);
  const isUnchecked = (statement: Statement & { doubt?: number }): boolean =>
    !prose &&
    (((statement.doubt ?? 0) > 1 && statement.shape !== 'thing') ||
      isGuess(statement, paper.title) ||
      guessed.some((words) => `${statement.text} ${statement.task} ${statement.setting}`.includes(words)));
  const contributions = read(parts).flatMap((statement) =>
    forType(withKind(statement, paper.title, prose), paper).map((fitted) => {
      const rough = hasRoughEdges(fitted) || isUnchecked(fitted);
      return { ...fitted, rough, doubt: (statement.doubt ?? 0) + (rough ? ROUGH_DOUBT : 0), grounds };
    }),
  );
  const sound = contributions.filter(({ rough }) => !rough);
  return sound.length ? sound : contributions;
}
