import { MATH } from '../../model/text/markers';
import { acronymMacro } from './definitions';
import { BREAK } from './flow';
import { type Input, textOf } from './input';
import { expandName } from './macros';
import type { Handler, Reader } from './reader';
import { ACCENTS, SYMBOLS } from './symbols';

/** Passes over arguments that are not prose: `o` is an optional one, `m` a mandatory one. */
export function skipArguments(reader: Reader, input: Input, signature: string): void {
  if (input.text[input.at] === '*') input.at++;
  for (const kind of signature) reader.readMuted(kind === 'o' ? input.optional() : input.argument(true));
}

/** A command that prints `text` in place of the arguments in `signature`. Any further ones are read as prose. */
const replaced =
  (signature: string, text = ''): Handler =>
  (reader, input) => {
    skipArguments(reader, input, signature);
    if (text) reader.write(text, input);
  };

/** A cross-reference prints a number that only LaTeX knows. */
export const reference = replaced('om', MATH);

const accent: Handler = (reader, input, name) => {
  const base = input.argument();
  if (base && input.text[base.start] === '\\' && input.at === base.end) input.match(/ */y);
  const letters = base ? reader.textApart(base).replace('ı', 'i').replace('ȷ', 'j') : '';
  const [first, ...rest] = letters;
  reader.write(first ? first + ACCENTS.get(name) + rest.join('') : /[~^]/.test(name) ? name : '', input);
};

/** An argument in which `%` and `\` mean nothing, in braces or between two equal characters. */
const VERBATIM_ARGUMENT = /\{((?:[^{}\n]|\{[^{}\n]{0,500}\}){0,2000})\}|([^a-zA-Z\s{}#\\])(.{0,500}?)\2/y;

function verbatimArgument(reader: Reader, input: Input, name: string): string {
  if (input.stretch.args && input.sees('{')) return expandName(input.group()!, reader.lookup);
  input.source.look(input.source.lineEnd(input.at));
  const match = input.match(VERBATIM_ARGUMENT, name === 'verb' ? input.at : input.next());
  return match?.[1] ?? match?.[3] ?? '';
}

const verbatim: Handler = (reader, input, name) => {
  if (input.text[input.at] === '*') input.at++;
  if (name !== 'verb') input.optional();
  if (name === 'mintinline') input.group();
  const text = verbatimArgument(reader, input, name);
  reader.write(/url/.test(name) ? text.replace(/\\(?=[_%&#])|[{}]/g, '') : text, input);
};

const link: Handler = (reader, input, name) => {
  input.optional();
  verbatimArgument(reader, input, name);
};

const footnote: Handler = (reader, input) => {
  input.optional();
  const note = input.group(true);
  if (note && !input.source.field) reader.readApart(note, 'aside', true);
};

const caption: Handler = (reader, input, name) => {
  skipArguments(reader, input, name === 'captionof' ? 'mo' : 'o');
  const text = input.group(true);
  if (text) reader.readApart(text, 'aside');
};

const quoted: Handler = (reader, input) => {
  input.take('*');
  const text = input.group();
  reader.write('“');
  if (text) reader.read(text);
  reader.write('”');
};

const acronym: Handler = (reader, input) => {
  skipArguments(reader, input, 'o');
  const label = input.group();
  const macro = label && reader.lookup(acronymMacro(expandName(label, reader.lookup)));
  if (macro) reader.expand(macro, [], input);
  else if (label) reader.read(label);
};

const firstOfTwo: Handler = (reader, input) => {
  const first = input.group();
  input.group();
  if (first) reader.read(first);
};

const DIMENSION =
  /\s?=?\s?-?[\d.]*\s?(?:pt|em|ex|cm|mm|in|sp|mu|fil+)?(?:\s?(?:plus|minus)\s?-?[\d.]+\s?[a-z]{2,5}){0,2}/y;

const formula: Handler = (reader, input) => {
  const content = input.argument();
  if (!content) return;
  if (input.source.field && SYMBOLS.has(textOf(content).slice(1))) reader.read(content);
  else if (input.source.field) reader.write(`$${textOf(content)}$`, input);
  // Authors wrap the names of their methods in \ensuremath, so that they work in both modes.
  else if (/^\\(?:text|math)(?:sc|rm|sf|tt|bf|it)?\{[\w -]{2,}\}$/.test(textOf(content)))
    reader.read(content);
  else reader.write(MATH, input);
};

export const FORMATTING: [names: string, handler: Handler][] = [
  [[...ACCENTS.keys()].join(' '), accent],
  ['verb Verb lstinline mintinline url nolinkurl path', verbatim],
  ['href', link],
  ['footnote footnotetext endnote sidenote marginpar marginnote thanks tablefootnote', footnote],
  ['caption subcaption captionof tablecaption', caption],
  ['enquote textquote mkbibquote say', quoted],
  ['ac acp Ac Acp acs acl acf gls Gls glspl Glspl acrshort acrlong acrfull', acronym],
  ['texorpdfstring', firstOfTwo],
  ['ensuremath', formula],
  ['kern hskip vskip penalty spacefactor looseness raise lower', (_, input) => void input.match(DIMENSION)],
  ['num si unit', reference],
  ['SI qty crefrange Crefrange', replaced('omm', MATH)],
  ['item par toprule midrule bottomrule hline maketitle', replaced('', BREAK)],
  ['\\', (reader, input) => void (input.match(/\*?(?:\[[^\]\n]{0,20}\])?/y), reader.write(BREAK, input))],
  ['twocolumn', (_, input) => void input.take('[')],
  ['hyperref footnotemark printbibliography', replaced('o')],
  [
    `label index vspace fontencoding hspace color pagecolor rowcolor cellcolor textcolor colorbox phantom hphantom vphantom
     includegraphics includepdf includesvg lstinputlisting verbatiminput pagestyle thispagestyle pagenumbering todo
     selectlanguage foreignlanguage hypersetup lstset tikzset pgfplotsset captionsetup geometry graphicspath setlist
     usetikzlibrary sisetup tcbset newcounter stepcounter refstepcounter newlength theoremstyle linespread cline
     setcitestyle citestyle hyperlink hypertarget scalebox rotatebox raisebox noopsort SortNoop bibinfo bibfield
     natexlab affiliation affil address institute email orcid orcidlink inst altaffiliation includeonly markright
     iftoggle ifthenelse ifbool ifdef ifdefempty IfFileExists newtoggle toggletrue togglefalse is il
     icmlaffiliation icmltitlerunning hyphenation urlstyle typeout IEEEauthorrefmark IEEEauthorblockA IEEEmembership fnref corref tnoteref`,
    replaced('om'),
  ],
  [
    `setlength addtolength setcounter addtocounter fontsize rule resizebox multicolumn multirow markboth fcolorbox
     addtocontents newtheorem DeclareMathOperator defcitealias crefname Crefname numberwithin inputminted
     newglossaryentry DeclareAcronym colorlet renewbibmacro newbibmacro`,
    replaced('omom'),
  ],
  ['definecolor addcontentsline', replaced('ommm')],
  ['parbox', replaced('ooom')],
];
