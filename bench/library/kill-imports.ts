import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { locateHome } from '../../server/home';
import { readLibrary } from '../../server/library/read';
import { refreshIndex } from '../../server/recommend/refresh-index';
import { Tally } from '../reading/corpus';
import { autocite, startAutocite } from './command';
import { killWithin, stateOf, type Trial } from './trial';

const COMMIT_MS = 10;

/** Refreshes one source to and fro. Few random kills would hit the short commit, so every other one waits for it. */
export async function killImports({ folder, versions }: Trial, kills: number): Promise<Tally[]> {
  const [home, source] = [locateHome(join(folder, 'home')), join(folder, 'source')];
  const whole = new Tally('Killed imports that left the old or the new library, whole');
  const indexed = new Tally('The same, with an index that fits the library');
  cpSync(versions[0].folder, source, { recursive: true });
  const start = performance.now();
  autocite(home.root, 'add', source);
  const importMs = performance.now() - start;

  let [held, inCommit] = [0, 0];
  while (whole.total < kills) {
    cpSync(versions[1 - held].folder, source, { recursive: true });
    const child = startAutocite(home.root, 'add', source);
    const commit = { folder: home.root, file: /-journal$/ };
    const killed = await (whole.total % 2
      ? killWithin(child, COMMIT_MS, commit)
      : killWithin(child, importMs));
    inCommit += Number(existsSync(`${home.library}-journal`));
    const state = await stateOf(home.root);
    const found = versions.findIndex((version) => version.state === state);
    if (killed || found !== 1 - held)
      whole.count(killed && found >= 0, killed ? state : 'an import failed by itself');
    if (found < 0) break;
    held = found;
    const citations = await readLibrary(home, (library) =>
      [...library.citations()].map(({ cited }) => cited),
    );
    if (killed)
      indexed.count(
        (await refreshIndex(home)).cited.join() === citations.join(),
        'the index is of other contents',
      );
  }
  console.log(`${inCommit} kills left a journal to roll back`);
  return [whole, indexed];
}
