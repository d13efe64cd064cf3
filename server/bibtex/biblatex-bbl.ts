import { Input, textOf } from '../latex/input';
import { stretchOf } from '../latex/macros';
import type { Entry } from './entries';
import { paperOf } from './paper';

const PART = /\\(field|name|list|verb)\{(\w+)\}/g;

function groupsOf(text: string): string[] {
  const input = new Input(stretchOf(text));
  const groups: string[] = [];
  for (let group; (group = input.group(true));) groups.push(textOf(group));
  return groups;
}

/** biblatex 3.3 and later label the parts of a name; earlier versions give them by position. */
function nameOf(text: string): string {
  const spaced = text.replace(/\\bibnamedelim[a-di]\s*/g, ' ');
  const labelled = (part: string): string | undefined =>
    groupsOf(spaced.split(new RegExp(`\\b${part}=`))[1] ?? '')[0];
  const positional = groupsOf(spaced);
  const [prefix, family, given] = spaced.includes('family=')
    ? ['prefix', 'family', 'given'].map(labelled)
    : [positional[5], positional[1], positional[3]];
  return given ? `${prefix ?? ''} ${family}, ${given}` : `{${family ?? ''}}`;
}

/** What follows the key of an \entry in a .bbl that biber wrote. */
export function readBiblatexEntry(body: string): Pick<Entry, 'fields' | 'paper'> {
  const fields: Record<string, string> = {};
  const input = new Input(stretchOf(body));
  const type = input.group();
  for (const { 0: head, 1: kind, 2: name, index } of body.matchAll(PART)) {
    if (index < input.at) continue;
    input.at = index + head.length;
    if (kind === 'verb') {
      const lines = input.until('\\endverb');
      if (lines) fields[name] = textOf(lines).replace(/\\verb|\s/g, '');
      continue;
    }
    let value = '';
    for (let group; (group = input.group(true));) value = textOf(group);
    fields[name] =
      kind === 'field'
        ? value
        : groupsOf(value)
            .map(kind === 'name' ? nameOf : String)
            .join(' and ');
  }
  return { fields, paper: paperOf(type ? textOf(type) : 'misc', fields) };
}
