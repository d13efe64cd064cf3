import type { Span } from '../problem';
import { type Shape, shapeOf } from './shape';

/** An entry, @string or @preamble as written. Offsets count from the start of its chunk. */
export interface Item extends Span {
  /** In lower case. */
  type: string;
  key: string;
  keyStart: number;
  shape: Shape;
  values: string[];
  fault?: string;
}

const HEADER = /@[ \t]*([a-zA-Z][\w:-]{0,40})\s{0,40}([{(])\s*/g;
const KEY = { '{': /[^\s,}]*/y, '(': /[^\s,]*/y };
const BETWEEN_VALUES = /[{}"%@)]|(?<=[=#]\s{0,40})\d+(?=\s*[,#})])/g;
const IN_VALUE = /[{}"]/g;

/** The end of the value that opens at `open`, or -1. BibTeX counts every brace; biber's users escape some. */
function endOfValue(text: string, open: number, escapes: boolean): number {
  const quoted = text[open] === '"';
  let depth = quoted ? 0 : 1;
  IN_VALUE.lastIndex = open + 1;
  while (IN_VALUE.test(text)) {
    const at = IN_VALUE.lastIndex - 1;
    if (escapes && text[at - 1] === '\\') continue;
    if (text[at] === '{') depth++;
    else if (text[at] === '}') depth--;
    else if (quoted && depth === 0) return at;
    if (depth < (quoted ? 0 : 1)) return quoted ? -1 : at;
  }
  return -1;
}

type Body = Pick<Item, 'shape' | 'values' | 'end' | 'fault'>;

/** Cuts the values out of an item's body, and parses what is left. */
function readBody(text: string, from: number, closer: string, escapes: boolean, prefix: string): Body {
  const values: string[] = [];
  let skeleton = prefix;
  const finish = (end: number, fault?: string): Body => {
    const shape = shapeOf(skeleton);
    return { shape, values, end, fault: fault ?? shape.fault };
  };
  for (let at = from; ;) {
    BETWEEN_VALUES.lastIndex = at;
    const { 0: token, index } = BETWEEN_VALUES.exec(text) ?? { 0: '@', index: text.length };
    skeleton += text.slice(at, index);
    at = index + token.length;
    if (token === closer) return finish(at);
    if (token === '@' || token === '}')
      return finish(text.slice(0, index).trimEnd().length, `its closing ${closer} is missing`);
    if (token === '%') at = text.indexOf('\n', at) + 1 || text.length;
    else if (token === ')') skeleton += token;
    else if (token === '{' || token === '"') {
      const end = endOfValue(text, index, escapes);
      const name = end < 0 && /([\w-]+)\s*=\s*$/.exec(skeleton.slice(-80))?.[1];
      values.push(end < 0 ? /^.*/.exec(text.slice(at))![0].replace(/,\s*$/, '') : text.slice(at, end));
      skeleton += '{}';
      if (end < 0) return finish(text.trimEnd().length, `a ${token} in ${name ?? 'a field'} is never closed`);
      at = end + 1;
    } else {
      values.push(token);
      skeleton += '{}';
    }
  }
}

function readItem(text: string, header: RegExpExecArray): Item {
  const type = header[1].toLowerCase();
  const opener = header[2] as '{' | '(';
  const keyStart = header.index + header[0].length;
  let [key, from] = ['', keyStart];
  let keyFault: string | undefined;
  if (type !== 'string' && type !== 'preamble') {
    KEY[opener].lastIndex = keyStart;
    key = KEY[opener].exec(text)![0];
    const [gap, comma] = /^\s*(?:%.*\s*)?([,})=]?)/.exec(text.slice(keyStart + key.length))!;
    if (comma === '=' || /=[{"]/.test(key)) key = '';
    else from += key.length + (comma === ',' ? gap.length : 0);
    if (!key) keyFault = 'it has no key';
    else if (!comma) keyFault = 'its key must be one word, followed by a comma';
  }
  const read = (escapes: boolean): Body =>
    readBody(text, from, opener === '{' ? '}' : ')', escapes, type === 'preamble' ? 'preamble=' : '');
  let body = read(false);
  if (body.fault && /\\[{}"]/.test(text.slice(from, body.end))) {
    const escaped = read(true);
    if (!escaped.fault) body = escaped;
  }
  return { type, key, keyStart, start: header.index, ...body, fault: keyFault ?? body.fault };
}

/** The items in one chunk of a .bib file. Text between them is comment. */
export function readItems(text: string): Item[] {
  const items: Item[] = [];
  for (let at = 0; ;) {
    HEADER.lastIndex = at;
    const header = HEADER.exec(text);
    if (!header) return items;
    at = HEADER.lastIndex;
    if (header[1].toLowerCase() === 'comment') continue;
    const item = readItem(text, header);
    const line = /[^\n]*$/.exec(text.slice(Math.max(0, header.index - 80), header.index))![0];
    const follows = items.at(-1)?.end === header.index - (line.length - line.trimEnd().length);
    // BibTeX reads an entry even in a comment line. Keep one there only if it is whole, and report nothing.
    const inComment = line.trim() !== '' && !follows;
    if (!inComment || (!item.fault && item.values.length > 0)) items.push(item);
    at = Math.max(at, item.end);
  }
}

/** Cuts a file before each item that starts a line, so that no fault reaches past its own chunk. */
export function cutChunks(text: string): Span[] {
  const starts = [0];
  for (const { index } of text.matchAll(/@(?<=^[ \t]{0,40}@)[ \t]*[a-zA-Z]\w{0,40}\s{0,40}[{(]/gm))
    if (index > 0) starts.push(index);
  return starts.map((start, position) => ({ start, end: starts[position + 1] ?? text.length }));
}
