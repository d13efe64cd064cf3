import { MATH } from '../../model/text/markers';
import { environmentMacro } from './definitions';
import { BREAK } from './flow';
import { skipArguments } from './formatting';
import { type Input, type Stretch, textOf } from './input';
import { expandName } from './macros';
import type { Handler, Reader } from './reader';
import { endOfFile } from './structure';

const VERBATIM =
  /^(?:\w*[vV]erbatim\w*|lstlisting|minted|comment|pycode|luacode|sageblock|CCSXML|tcblisting)$/;
const FORMULA = /^(?:equation|(?:fl|x)?align(?:at)?|gather|multline|(?:IEEE)?eqnarray|(?:display|d)?math)$/;
const DRAWING = /^(?:tikzpicture|tikzcd|picture|pspicture|forest|axis|circuitikz)$/;
/** Environments whose first arguments are layout. */
const SIGNATURES = new Map(
  Object.entries({
    om: 'tabular longtable array minipage subfigure subtable multicols adjustbox spacing deluxetable column',
    mom: 'tabularx tabulary',
    omom: 'wrapfigure wraptable',
  }).flatMap(([signature, names]) => names.split(' ').map((name) => [name, signature] as const)),
);

function readWhole(reader: Reader, input: Input, name: string, bare: string): boolean {
  const contents = (): Stretch | undefined => input.until(`\\end{${name}}`);
  if (bare === 'filecontents') {
    input.optional();
    const [file, body] = [input.group(), contents()];
    if (!file || !body) return false;
    const { start, end } = body;
    reader.emit({
      kind: 'file-contents',
      name: expandName(file, reader.lookup),
      text: textOf(body),
      start,
      end,
    });
  } else if (bare === 'thebibliography' || bare === 'mcitethebibliography') {
    const body = contents();
    if (!body || !reader.inFile(body)) return false;
    reader.emit({ kind: 'bibitems', text: textOf(body), start: body.start, end: body.end });
  } else if (bare === 'abstract') {
    const body = contents();
    if (!body) return false;
    reader.emit({ kind: 'property', name: 'abstract', value: reader.readApart(body, 'aside') });
  } else if (FORMULA.test(bare) || DRAWING.test(bare)) {
    const body = contents();
    if (!body) return false;
    reader.readMuted(body);
    // A displayed formula carries the full stop of its sentence.
    const stop = /\.\s*(?:\\label\{[^{}]*\}\s*)?$/.test(
      input.text.slice(Math.max(body.start, body.end - 80), body.end),
    );
    reader.write(FORMULA.test(bare) ? ` ${MATH}${stop ? '.' : ''} ` : BREAK, input);
  } else if (VERBATIM.test(bare) || reader.lookup(environmentMacro(name))) {
    if (bare === 'lstlisting' && input.text[input.at] === '[') reader.readMuted(input.optional());
    return contents() !== undefined;
  } else return false;
  return true;
}

const begin: Handler = (reader, input) => {
  const argument = input.group();
  if (!argument) return;
  const name = textOf(argument).trim();
  const bare = name.replace('*', '');
  if (readWhole(reader, input, name, bare)) return;
  if (name === 'document') reader.emit({ kind: 'begin-document', at: reader.spanOfCall(input).end });
  if (name === 'appendices') reader.emit({ kind: 'appendix' });
  skipArguments(reader, input, name === 'tabular*' ? 'mom' : (SIGNATURES.get(bare) ?? 'o'));
  reader.write(BREAK, input);
};

const end: Handler = (reader, input, command) => {
  const argument = input.group();
  reader.write(BREAK, input);
  if (argument && textOf(argument) === 'document') endOfFile(reader, input, command);
};

export const ENVIRONMENTS: [names: string, handler: Handler][] = [
  ['begin', begin],
  ['end', end],
];
