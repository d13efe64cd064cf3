import { OTHER } from '../../model/text/markers';
import { type CiteForm, isStandardCite } from './cite-commands';
import type { CitedKey, CiteFact } from './facts';
import { type Input, type Stretch, textOf } from './input';
import { expandList } from './macros';
import type { Reader } from './reader';
import { detach } from './source';

/** One item of a key list, or a comment between items. */
const ITEM = /%.*|[^,%\s](?:[^,%]*[^,%\s])?/g;

/** Adds the keys of a list to a citation, following `#1` back to where the author typed it. */
function addKeys(reader: Reader, list: Stretch, cite: CiteFact): void {
  const inFile = reader.inFile(list);
  if (inFile && cite.lists.some(({ start }) => start === list.start)) return;
  if (inFile) cite.lists.push({ start: list.start, end: list.end });
  if (list.unclosed) cite.unclosed = true;
  for (const { 0: item, index } of textOf(list).matchAll(ITEM)) {
    if (item[0] === '%') continue;
    const span = { start: list.start + index, end: list.start + index + item.length };
    const argument = /^#\d$/.test(item) && list.args?.[Number(item[1]) - 1];
    if (argument) addKeys(reader, argument, cite);
    else if (inFile && !/[\\#{]/.test(item)) cite.keys.push(directKey(item, span.start));
    else {
      const { start, end } = inFile ? span : cite;
      for (const key of expandList({ ...list, ...span }, reader.lookup))
        if (!/[\\#]/.test(key) && !cite.keys.slice(-50).some((other) => other.key === key))
          cite.keys.push({ key, start, end, indirect: true });
    }
  }
}

/** REVTeX and mciteplus merge a reference into the one before it with a leading star. */
function directKey(item: string, start: number): CitedKey {
  const key = detach(item.replace(/^\*(?=.)(?:\[[^\]]*\]){0,2}/, ''));
  return { key, start: start + item.length - key.length, end: start + item.length };
}

/** The key lists and the page note of a cite command, in any package's syntax. */
function takeArguments(input: Input, name: string): { lists: Stretch[]; notes: Stretch[] } {
  const multiple = /cites$/i.test(name) && (isStandardCite(name) || /volcites$/i.test(name));
  const lists: Stretch[] = [];
  const notes: Stretch[] = [];
  input.take('*');
  input.optional('<>');
  if (multiple && input.optional('()')) input.optional('()');
  if (/^(?:foreign|hyphen|hybrid)\w*cquote$/.test(name)) input.group();
  do {
    const from = input.at;
    const found = [input.optional(), input.optional()];
    if (/volcite/i.test(name) && input.group()) found.push(input.optional());
    const list = input.group();
    if (!list) {
      input.at = from;
      break;
    }
    lists.push(list);
    notes.push(...found.filter((note) => note !== undefined));
  } while (multiple && !lists.at(-1)!.unclosed && /^[[{%]/.test(input.text[input.at] ?? ''));
  if (/^cite(?:field|list)$/.test(name)) input.group();
  return { lists, notes };
}

function repeats(cite: CiteFact, earlier: CiteFact): boolean {
  const last = earlier.keys.slice(-cite.keys.length);
  return (
    cite.lists[0]?.start === earlier.lists[0]?.start &&
    cite.keys.every(({ key }, at) => key === last[at]?.key)
  );
}

/** Reads a cite command. A wrapper that cites the same keys twice, for the author and for the year, cites once. */
export function readCite(reader: Reader, input: Input, name: string, form: CiteForm): void {
  const { lists, notes } = takeArguments(input, name);
  if (lists.length === 0) return;
  const { flow, call } = reader;
  const place = { ...reader.spanOfCall(input), flow, at: flow.length, width: 0 };
  let cite: CiteFact = { kind: 'cite', command: call.name, form, keys: [], lists: [], ...place };
  for (const list of lists) addKeys(reader, list, cite);
  const earlier = reader.cites.get(call.start);
  if (earlier && repeats(cite, earlier)) {
    cite = earlier;
    if (form === 'textual' || cite.form === 'silent') cite.form = form;
  } else {
    if (form !== 'silent') reader.write(OTHER, input);
    cite.width = flow.length - cite.at;
    reader.cites.set(call.start, cite);
    reader.emit(cite);
    const message = `\\${call.name}{ has no closing brace.`;
    if (cite.unclosed)
      reader.emit({ kind: 'problem', code: 'unclosed-cite', message, start: cite.start, end: cite.end });
  }
  const postnote = notes.map((note) => reader.textApart(note)).at(-1);
  if (postnote) cite.postnote ??= postnote;
}
