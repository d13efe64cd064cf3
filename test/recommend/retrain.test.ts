import { existsSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { isHeldOut } from '../../model/training/held-out';
import { locateHome } from '../../server/home';
import { stableId } from '../../server/library/identity';
import { readLibrary } from '../../server/library/read';
import { holdOut } from '../../server/retrain/held-out';
import { fixture } from '../support/fixture';
import { addField, autocite } from './field';

const train = (home: string, ...options: string[]) =>
  JSON.parse(
    autocite(home, 'train', '--backend', 'wasm', '--events', ...options)
      .stdout.trim()
      .split('\n')
      .at(-1)!,
  );

it('says what to add when there is too little data', () => {
  const { home } = fixture('Text.');
  expect(train(home, 'examples/survey')).toMatchObject({
    message: expect.stringContaining('Add earlier'),
    data: { outcome: 'too-little-data' },
  });
  expect(existsSync(locateHome(home).models)).toBe(false);
});

it('hides every citation of a held-out paper from the index', async () => {
  const { home } = fixture('Text.');
  addField(home, 60);
  const { library, hidden } = await readLibrary(locateHome(home), (contents) => holdOut(contents));
  expect(hidden.length).toBeGreaterThan(0);
  expect(library.sentenceCount + hidden.flat().length).toBe(240);
  expect([...library.data.citing].filter((citing) => isHeldOut(stableId(library.paper(citing))))).toEqual([]);
});

it('adopts a model only if it is no worse, and resets', () => {
  const { home } = fixture('Text.');
  addField(home, 120);
  const { data, message } = train(home, '--minutes', '0.05');
  const adopted = data.after >= data.before;
  expect(data.outcome).toBe(adopted ? 'adopted' : 'kept');
  expect(message).toContain(`${data.before.toFixed(3)} before and ${data.after.toFixed(3)} after`);
  expect(readdirSync(locateHome(home).models)).toHaveLength(adopted ? 2 : 0);
  expect(train(home, '--reset').message).toContain(adopted ? 'again' : 'already');
  expect(readdirSync(locateHome(home).models)).toEqual([]);
});
