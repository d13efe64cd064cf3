// The same title says different things of a paper, a book, a report and a web page.
import type { Paper } from '../../paper';
import type { Statement } from '../contribution';
import { headOf } from '../english/grammar';
import { isOpen, parse, wordSet } from '../english/tokens';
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

/** What remains true of the statement in a work of this type. */
export function forType(
  statement: Statement,
  { title, type = 'article', venue = '', arxiv }: Paper,
): Statement[] {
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
