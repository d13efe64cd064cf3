import { Input, textOf } from '../latex/input';
import { type Macro, type MacroLookup, sameMacro, stretchOf } from '../latex/macros';
import { macrosOf, plainText } from '../latex/plain-text';
import { detach, withLineFeeds } from '../latex/source';
import type { Paper } from '../paper';
import type { Span } from '../problem';
import { readBiblatexEntry } from './biblatex-bbl';
import type { BibText, Entry } from './entries';
import { findArxiv, findDoi } from './identifiers';
import { BLOCK, parseReference } from './reference';

/** What the markup of the common styles prints. Other commands print their arguments. */
const STYLE_MACROS = macrosOf(String.raw`
  \def\newblock{ ${BLOCK} } \def\doi#1{ doi:#1 } \def\dodoi#1{ doi:#1 } \def\eprint#1{ arXiv:#1 }
  \def\doarXiv#1{ arXiv:#1 } \newcommand\showeprint[2][]{ arXiv:#2 } \def\urlprefix{} \def\doiprefix{}
  \def\BibitemOpen{} \def\BibitemShut#1{} \def\EOS{} \def\Eprint#1#2{#2} \def\href@noop#1#2{#2} \def\translation#1{}
  \def\BIBentryALTinterwordspacing{} \def\BIBentrySTDinterwordspacing{} \def\BIBforeignlanguage#1#2{#2}
  \def\BBOP{(} \def\BBCP{)} \def\BBOQ{“} \def\BBCQ{”} \def\BCBL{,} \def\BCBT{,} \def\BOthers#1{et al.}
  \def\BOthersPeriod#1{et al.} \def\BDBL{, …} \def\APACinsertmetastar#1{} \def\APACrefYearMonthDay#1#2#3{(#1)}
  \def\APACrefYear#1{(#1)} \def\APACjournalVolNumPages#1#2#3#4{#1, #2, #4} \def\PrintBackRefs#1{}
  \def\abntrefinfo#1#2#3{} \def\APACrefatitle#1#2{#2} \def\APACrefbtitle#1#2{#2} \def\CurrentBib{}
  \def\APACaddressPublisher#1#2{#2} \def\bysame{---} \def\MR#1{} \def\endbibitem{} \def\EndOfBibitem{} \def\mciteBstWouldAddEndPuncttrue{}
  \def\mciteSetBstMidEndSepPunct#1#2#3{} \def\showDOI#1{#1} \def\showURL#1{#1} \def\showISBNx#1{} \def\showISSN#1{}
`);
const ITEM = /\\(?:bibitem|harvarditem|entry)(?![a-zA-Z])(?<!\\(?:def|newcommand\{?|let)\\[a-z]+)/g;
/** Markup that says outright what the title is; an article's title comes before its book's. */
const TITLE_TAGS = [
  /\\(?:bibinfo\s*\{title\}|showarticletitle|batitle|bctitle|APACrefatitle|bibtitle|JournalArticleTitle)\s*(?=\{)/,
  /\\(?:bibinfo\s*\{booktitle\}|btitle|bbtitle|APACrefbtitle)\s*(?=\{)/,
];

/** Comments become NUL characters, so that offsets hold. A percent sign inside an address is no comment. */
const withoutComments = (text: string): string =>
  text.replace(/\\[%\\]|https?:[^\s{}]*|%.*\n?/g, (found) =>
    found[0] === '%' ? '\0'.repeat(found.length) : found,
  );

function taggedTitle(latex: string): string | undefined {
  const tag = TITLE_TAGS.map((pattern) => pattern.exec(latex)).find(Boolean);
  const title = tag && new Input({ ...stretchOf(latex), start: tag.index + tag[0].length }).group(true);
  return title ? textOf(title) : undefined;
}

/** Styles that set the title in italics right after the authors leave no doubt where it ends. */
function italicTitle(latex: string, guess: string, macros: MacroLookup): string | undefined {
  const open = /(?<=\\emph|\\textit)\{|\{(?=\\(?:em|it)\b)/.exec(latex);
  const group = open && new Input({ ...stretchOf(latex), start: open.index }).group();
  const text = group ? plainText(textOf(group), macros) : '';
  return guess && text.slice(0, 12) === guess.slice(0, 12) ? text : undefined;
}

function paperOfItem(latex: string, own?: MacroLookup): Paper {
  const macros: MacroLookup = (name) => STYLE_MACROS.get(name) ?? own?.(name);
  const paper = parseReference(plainText(latex, macros));
  const tagged = taggedTitle(latex);
  const title = tagged ? plainText(tagged, macros) : (italicTitle(latex, paper.title, macros) ?? paper.title);
  // Links hold identifiers that the printed text leaves out.
  const [doi, arxiv] = [paper.doi ?? findDoi(latex), paper.arxiv ?? findArxiv(latex)];
  return { ...paper, title: title.replace(/[.,]$/, ''), ...(doi && { doi }), ...(arxiv && { arxiv }) };
}

type Parsed = Pick<Entry, 'key' | 'keySpan' | 'fields' | 'paper'>;

function parseItem(text: string, macros?: MacroLookup): Parsed | undefined {
  const input = new Input(stretchOf(text.replaceAll('\0', ' ')));
  const command = input.match(/\\[a-z]+/y)![0];
  input.optional();
  if (command === '\\harvarditem') for (let label = 0; label < 2; label++) input.group();
  const argument = input.group();
  const key = argument && !argument.unclosed && textOf(argument).trim();
  if (!key || key.includes('#')) return undefined;
  const start = input.text.indexOf(key, argument.start);
  const keySpan: Span = { start, end: start + key.length };
  const body = text.slice(input.at).replaceAll('\0', '');
  if (command === '\\entry') return { key, keySpan, ...readBiblatexEntry(body) };
  return { key, keySpan, fields: {}, paper: paperOfItem(body, macros) };
}

/** Reads .bbl files and `thebibliography` environments. After an edit it parses only the items that changed. */
export class BibitemReader {
  private items = new Map<string, Parsed | undefined>();
  /** The manuscript's macros that the items have asked for, as they were then. */
  private readonly used = new Map<string, Macro | undefined>();

  /** Whether the last reading still holds under these macros. */
  holdsUnder(macros?: MacroLookup): boolean {
    return [...this.used].every(([name, macro]) => sameMacro(macro, macros?.(name)));
  }

  /** `macros` are the manuscript's, which references typed by hand may use. */
  read(bibs: readonly BibText[], macros?: MacroLookup): Entry[][] {
    if (!this.holdsUnder(macros)) for (const cache of [this.items, this.used]) cache.clear();
    const noting: MacroLookup = (name) => this.used.set(name, macros?.(name)).get(name);
    const earlier = this.items;
    this.items = new Map();
    return bibs.map(({ file, text, offset = 0 }) => {
      const code = withoutComments(withLineFeeds(text));
      const starts = [...code.matchAll(ITEM)].map(({ index }) => index);
      const keys = new Set<string>();
      return starts.flatMap((start, position): Entry[] => {
        const whole = code.slice(start, starts[position + 1]);
        const source = detach(whole.split(/\\end\{\w*thebibliography\}|\\endentry/, 1)[0].trimEnd());
        const item = earlier.get(source) ?? parseItem(source, noting);
        this.items.set(source, item);
        // biblatex writes an entry once for each sort order.
        if (!item || (source.startsWith('\\entry') && keys.has(item.key))) return [];
        keys.add(item.key);
        const at = offset + start;
        const keySpan = { start: at + item.keySpan.start, end: at + item.keySpan.end };
        return [{ ...item, file, keySpan, aliases: [], start: at, end: at + source.length }];
      });
    });
  }
}
