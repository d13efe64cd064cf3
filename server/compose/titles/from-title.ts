// What can truly be said of a work from its title and type alone.
import type { Paper } from '../../paper';
import type { Contribution, Statement } from '../contribution';
import { headOf } from '../english/grammar';
import { parse, wordSet } from '../english/tokens';
import { partsOf, type Part } from './parts';
import { hasRoughEdges } from './rough-edges';
import { readPart } from './shapes';
import { readSubtitled, sizeOf } from './subtitles';

const BOOKS = wordSet('book mvbook collection');
const PAPERS = wordSet('article inproceedings conference incollection inbook phdthesis mastersthesis thesis');
const PAGES = wordSet('online electronic www webpage software dataset manual booklet');
/** What a scholarly book is named after. Others have titles such as "Point Blank". */
const FIELD =
  /(?:ics|ion|ing|ory|sis|ogy|ism|ity|try|nce|ment|phy|design|algebra|calculus|syntax|grammar|[^s]s)$/;

const ROUGH_DOUBT = 0.7;

/** A book is no study or proposal, but a treatment of its subject. */
function inBook(statement: Statement): Statement[] {
  const { shape, text, setting } = statement;
  if (shape === 'survey' || (shape === 'action' && /^(?:present|provide)$/.test(statement.verb)))
    return [statement];
  if (
    setting ||
    statement.task ||
    (shape !== 'topic' && shape !== 'thing') ||
    /^(?:an approach|a method|the use) /.test(text)
  )
    return [];
  if (statement.shape === 'topic' && statement.verb === 'discuss') return [];
  if (/^an? /.test(text)) return [{ shape: 'action', verb: 'present', text }];
  const phrase = parse(text);
  const subject = text.replace(/^the problem of /, '');
  return FIELD.test(phrase[headOf(phrase)]?.lower ?? '') || subject !== text
    ? [{ shape: 'survey', text: subject, genre: 'a book-length treatment of' }]
    : [];
}

function forType(statement: Statement, { type = 'article', venue = '', arxiv }: Paper): Statement[] {
  if (statement.name || arxiv) return [statement];
  if (BOOKS.has(type) && !/proc|conf|journal|transactions|technology/i.test(venue)) return inBook(statement);
  if (PAPERS.has(type) || BOOKS.has(type)) return [statement];
  // The heading of a web page or a manual is seldom the name of a subject.
  if (PAGES.has(type))
    return statement.shape === 'thing' && !statement.task ? [{ ...statement, verb: 'describe' }] : [];
  // Project documents have headings such as "Alert broker MoU", and claims such as "The system is ready".
  if (statement.shape === 'topic')
    return / (?:of|in|for|on|and|with|to) /.test(statement.text) && parse(statement.text).length > 3
      ? [{ verb: 'discuss', ...statement }]
      : [];
  return statement.shape === 'claim' ? [] : [statement];
}

function read(parts: readonly Part[], { type = '' }: Paper): (Statement & { doubt?: number })[] {
  if (parts.length > 1) return readSubtitled(parts);
  return parts.length && (sizeOf(parts[0]) > 1 || BOOKS.has(type)) ? readPart(parts[0]) : [];
}

/** `prose` is whatever else was written about the paper; it tells names from ordinary words. */
export function fromTitle(paper: Paper, prose: string): Contribution[] {
  if (paper.type?.endsWith('proceedings') && paper.type !== 'inproceedings') return [];
  const grounds = [{ source: 'Title', text: paper.title }];
  const contributions = read(partsOf(paper.title, prose), paper).flatMap((statement) =>
    forType(statement, paper).map((fitted) => {
      const rough = hasRoughEdges(fitted);
      return { ...fitted, rough, doubt: (statement.doubt ?? 0) + (rough ? ROUGH_DOUBT : 0), grounds };
    }),
  );
  const sound = contributions.filter(({ rough }) => !rough);
  return sound.length ? sound : contributions;
}
