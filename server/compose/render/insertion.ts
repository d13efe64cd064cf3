// Drafts and citations as LaTeX, in the manuscript's style and fitted to the text around a place.
import { CITE } from '../../../model/text/markers';
import { shortAuthors, type Paper } from '../../paper';
import type { Span, TextEdit } from '../../problem';
import {
  type Citation,
  type Cursor,
  type Manuscript,
  type Place,
  PLACEHOLDER_KEY,
} from '../../project/manuscript';
import { BLANK, type Draft } from '../draft';
import { citeStyle } from './cite-style';
import { escapeLatex } from './escape';
import { layoutAt, lineUpTo, wrap } from './layout';
import { printableIn } from './scripts';

export interface Insertion extends TextEdit {
  /** `text` in snippet syntax, with a tab stop at each blank. Editors indent a snippet's lines themselves. */
  snippet: string;
}

export interface Cited {
  key: string;
  paper: Paper;
}

/** A draft with the papers that its CITE stands for. */
export interface CitedDraft {
  draft: Draft;
  cited: readonly Cited[];
}

/** Holds a blank or a key list together while lines are wrapped. Escaped text never contains it. */
const GLUE = '\u0001';
const glued = (text: string): string => text.replaceAll(' ', GLUE);
const escapeSnippet = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

function sentenceLatex({ draft, cited }: CitedDraft, manuscript: Manuscript, model: string): string {
  const { parenthetical, textual, tie, comma } = citeStyle(manuscript);
  const keys = glued(`{${cited.map(({ key }) => key).join(comma)}}`);
  const prose = (text: string): string =>
    escapeLatex(printableIn(manuscript, text), model).replace(BLANK, glued);
  const [head, tail] = draft.text.slice(draft.typed.length).split(CITE).map(prose);
  if (tail === undefined) return head;
  if (!draft.textual) return `${head.trimEnd()}${tie}\\${parenthetical}${keys}${tail}`;
  if (textual) return `${head}\\${textual}${keys}${tail}`;
  return `${head}${prose(shortAuthors(cited[0].paper))}${tie && '~'}\\${parenthetical}${keys}${tail}`;
}

function insertion(file: string, span: Span, latex: string, newline = '\n', indent = ''): Insertion {
  const text = latex.replaceAll(GLUE, ' ');
  let stop = 0;
  return {
    file,
    ...span,
    text: text
      .replace(BLANK, '[TODO: $1]')
      .replace(/\n(?=(\n)?)/g, (_, empty) => newline + (empty ? '' : indent)),
    snippet: escapeSnippet(text)
      .replace(BLANK, (_, hint: string) => `\${${++stop}:[TODO: ${hint}]}`)
      .replaceAll('\n', newline),
  };
}

/** Paragraphs of drafts, inserted at a place. Nothing that is there is replaced. */
export function renderParagraphs(
  paragraphs: readonly (readonly CitedDraft[])[],
  manuscript: Manuscript,
  { file, offset }: Place,
): Insertion {
  const text = manuscript.files.get(file) ?? '';
  const layout = layoutAt(text, offset);
  const line = lineUpTo(text, offset);

  const laidOut = paragraphs.map((sentences, position) => {
    const lead = position === 0 ? line : layout.indent;
    let latex = sentences
      .map((sentence) => sentenceLatex(sentence, manuscript, text))
      .join(layout.sentencePerLine ? '\n' : ' ');
    if (!/\S$/.test(lead)) latex = latex.replace(/^[ ~]/, '');
    else if (layout.sentencePerLine && /[.!?]$/.test(lead)) latex = `\n${latex}`;
    else if (!sentences[0].draft.typed && !/^[ ~]/.test(latex) && !/[{(~]$/.test(lead)) latex = ` ${latex}`;
    return wrap(latex.split(' '), lead.length, layout);
  });
  const gap = /[^\s}.,;:)]/.test(text[offset] ?? '') ? ' ' : '';
  return insertion(
    file,
    { start: offset, end: offset },
    laidOut.join('\n\n') + gap,
    layout.newline,
    layout.indent,
  );
}

/** What the draft adds to its typed words, inserted at the place. Nothing that is there is replaced. */
export function renderDraft(draft: Draft, cited: Cited, manuscript: Manuscript, place: Place): Insertion {
  return renderParagraphs([[{ draft, cited: [cited] }]], manuscript, place);
}

/** Keys cannot join a macro that has its own built in, and would not be printed in a \nocite. */
const takesKeys = ({ form, keys, end }: Citation): boolean =>
  form !== 'silent' && !keys.some((key) => key.indirect && key.end === end);

/**
 * Cites at the cursor. The keys join the cite command that the cursor is in or just behind, taking the place
 * of an empty key or `?`; otherwise they get a new command, which replaces `placeholder`, such as a `[?]`.
 */
export function renderCitation(
  keys: readonly string[],
  manuscript: Manuscript,
  { file, offset, cite }: Cursor,
  placeholder?: Span,
): Insertion {
  const text = manuscript.files.get(file) ?? '';
  const { parenthetical, tie, comma } = citeStyle(manuscript);
  if (cite && PLACEHOLDER_KEY.test(text.slice(cite.slot.start, cite.slot.end) || '?')) {
    return insertion(file, cite.slot, keys.filter((key) => !cite.otherKeys.includes(key)).join(comma));
  }
  const { start, end } = placeholder ?? { start: offset, end: offset };
  const lead = lineUpTo(text, start);
  const wordEnd = start - /[ \t~]*$/.exec(lead)![0].length;
  const joined =
    cite?.citation ??
    manuscript.citations.find(
      (citation) => !placeholder && citation.file === file && citation.end === wordEnd && takesKeys(citation),
    );
  const last = joined?.keys.at(-1);
  if (joined && last) {
    const added = keys.filter((key) => !joined.keys.some((cited) => cited.key === key));
    return insertion(file, { start: last.end, end: last.end }, added.map((key) => comma + key).join(''));
  }
  const command = `\\${parenthetical}{${keys.join(comma)}}${/[\p{L}\d]/u.test(text[end] ?? '') ? ' ' : ''}`;
  // Ghost text can only add, so a space that was typed stays; a placeholder's gives way to the tie.
  const from = placeholder && lead.trim() ? wordEnd : start;
  const afterWord = /[^\s~({[]/.test(text[from - 1] ?? '');
  return insertion(file, { start: from, end }, (afterWord ? tie : '') + command);
}
