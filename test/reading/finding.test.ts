import { expect, it } from 'vitest';
import { article, BIB } from '../features/sample';
import { openEditor } from '../support/editor';

it.each([
  ['whose capital is in braces', '{S}paces of functions', 'spaces'],
  ['at the end of a long title', `${'Long and winding, '.repeat(9)}then zebras`, 'zebras'],
])('finds an entry by a word %s', async (_, title, word) => {
  const editor = await openEditor(
    article(`See \\cite{${word}‸}.`, { bib: `${BIB}@misc{k, title={${title}}}` }),
  );
  // An editor filters the list once more, by the start of `filterText`.
  expect(await editor.completions()).toMatchObject([{ label: 'k', filterText: word }]);
});
