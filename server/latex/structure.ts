import type { Property } from './facts';
import { BREAK } from './flow';
import { textOf } from './input';
import { expandList, expandName } from './macros';
import type { Handler } from './reader';

const LEVELS: Record<string, number> = {
  chapter: 0,
  addchap: 0,
  section: 1,
  addsec: 1,
  subsection: 2,
  subsubsection: 3,
  paragraph: 4,
  subparagraph: 5,
};

const section: Handler = (reader, input, name) => {
  const starred = input.take('*') || name.startsWith('add');
  input.optional();
  const heading = input.group();
  if (!heading) return;
  const title = reader.readApart(heading, 'label');
  reader.write(BREAK, input);
  reader.emit({ kind: 'section', level: LEVELS[name], title, starred, ...reader.spanOfCall(input) });
};

const BARE_FILE_NAME = /[ \t]+([^\s{}%]+)/y;

export const include: Handler = (reader, input, command) => {
  input.take('*');
  input.optional();
  const folder = /^(?:sub)?(?:import|inputfrom|includefrom)$/.test(command) ? input.group() : undefined;
  const bare = command === 'input' && !input.sees('{') && input.match(BARE_FILE_NAME);
  const file = bare ? input.part(input.at - bare[1].length, input.at) : input.group();
  if (!file || file.unclosed) return;
  reader.emit({
    kind: 'include',
    name: expandName(file, reader.lookup),
    folder: folder && expandName(folder, reader.lookup),
    subfile: command.startsWith('subfile'),
    optional: !/^(?:input|include|subfile|subimport|import|includepaper)$/.test(command),
    ...reader.spanOfCall(input),
  });
};

const bibliography: Handler = (reader, input, command) => {
  const options = input.optional();
  const list = command === 'putbib' ? options : input.group();
  if (!list || list.unclosed) return;
  const names = command.startsWith('add')
    ? [expandName(list, reader.lookup)]
    : expandList(list, reader.lookup);
  reader.emit({ kind: 'bibliography', command, names, ...reader.spanOfCall(input) });
};

const loadPackage: Handler = (reader, input, command) => {
  const options = expandList(input.optional(), reader.lookup).map((option) => option.replace(/\s*=\s*/, '='));
  const names = expandList(input.group(), reader.lookup);
  reader.emit({ kind: 'package', names, options, isClass: command.startsWith('document') });
};

const passOptions: Handler = (reader, input) => {
  const options = expandList(input.group(), reader.lookup);
  reader.emit({ kind: 'package', names: expandList(input.group(), reader.lookup), options, isClass: false });
};

const property =
  (name: Property): Handler =>
  (reader, input) => {
    input.take('*');
    input.optional();
    const text = input.group(true);
    if (!text) return;
    const value = reader.readApart(text, name === 'abstract' ? 'aside' : 'label');
    reader.emit({ kind: 'property', name, value });
  };

/** Each author's part, without the affiliation that follows it on further lines. */
const author: Handler = (reader, input) => {
  input.take('*');
  input.optional();
  const list = input.group(true);
  if (!list) return;
  let start = list.start;
  const separators = textOf(list).matchAll(/\\(?:and|And|AND)\b|$/g);
  for (const { 0: separator, index } of separators) {
    const part = input.part(start, list.start + index);
    const lineBreak = textOf(part).search(/\\\\/);
    const names = lineBreak < 0 ? part : input.part(start, start + lineBreak);
    reader.emit({ kind: 'property', name: 'author', value: reader.readApart(names, 'label') });
    start = part.end + separator.length;
  }
};

/** TeX's conditionals, which end in \fi; the packages' look-alikes take braces and do not. */
const CONDITIONALS =
  /%.*|\\(?:newif\s*\\\w+|(if(?!f\b|thenelse)[a-zA-Z@]*\b(?!\s*\{)|else\b|fi\b)|[^a-zA-Z])/g;

const skipFalseBranch: Handler = (_, input, name) => {
  if (name === 'if' && !input.match(/\s?0(?!0)/y)) return;
  if (input.source.indexOf('\\fi', input.at) < 0) return;
  CONDITIONALS.lastIndex = input.at;
  input.at = input.end;
  for (let match, depth = 0; (match = CONDITIONALS.exec(input.text)) && match.index < input.end;) {
    if (match[1]?.startsWith('if')) depth++;
    else if (match[1] && depth === 0) return void (input.at = CONDITIONALS.lastIndex);
    else if (match[1] === 'fi') depth--;
  }
};

/** `\endinput` also guards against double loading, but then `\fi` follows it. */
export const endOfFile: Handler = (reader, input) => {
  const guarded = /^\s*\}|^[^]{0,40}\\(?:fi|else)\b/.test(input.text.slice(input.at, input.at + 50));
  if (!guarded && reader.inFile(input.stretch)) reader.emit({ kind: 'end-of-file' });
};

/** Commands whose meaning we rely on, whatever a class or the author redefines them to. */
export const STRUCTURE: [names: string, handler: Handler][] = [
  [Object.keys(LEVELS).join(' '), section],
  ['input include subfile subfileinclude InputIfFileExists includepaper', include],
  ['import subimport inputfrom subinputfrom includefrom subincludefrom', include],
  ['bibliography nobibliography addbibresource addglobalbib addsectionbib putbib', bibliography],
  ['documentclass documentstyle LoadClass usepackage RequirePackage', loadPackage],
  ['PassOptionsToPackage', passOptions],
  ['title icmltitle Title', property('title')],
  ['abstract', property('abstract')],
  ['date', property('date')],
  ['keywords', property('keywords')],
  ['bibliographystyle', property('bibliographyStyle')],
  ['author icmlauthor', author],
  ['appendix', (reader) => reader.emit({ kind: 'appendix' })],
  ['iffalse if', skipFalseBranch],
  ['endinput', endOfFile],
];
