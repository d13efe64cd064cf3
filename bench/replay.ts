// The replay benchmark in two folds: each half of the manuscripts is typed into a server whose rankers never saw it.
// scripts/fit-rankers.ts --folds writes FOLDS_DIR.
import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SHIPPED_RANKERS } from '../server/recommend/stored-model';

const [driver, foldsFolder, ...options] = process.argv.slice(2);
if (!foldsFolder) throw new Error('usage: npm run bench:replay -- REPLAY.mjs FOLDS_DIR [DRIVER_OPTION...]');
const folds = ['0', '1'].map((fold): Record<string, number> => {
  const folder = join(foldsFolder, fold);
  const product = join(folder, 'product');
  for (const path of ['package.json', 'dist', 'model/weights'])
    cpSync(path, join(product, path), { recursive: true });
  if (!existsSync(join(product, 'node_modules')))
    symlinkSync(resolve('node_modules'), join(product, 'node_modules'), 'junction');
  cpSync(join(folder, 'rankers.json'), join(product, SHIPPED_RANKERS));
  const server = [process.execPath, join(product, 'dist/cli.js'), 'lsp', '--stdio'];
  return JSON.parse(
    execFileSync(process.execPath, [driver, ...options, join(folder, 'replay'), '--', ...server], {
      stdio: ['ignore', 'pipe', 'inherit'],
    }).toString(),
  );
});

const manuscripts = folds[0].manuscripts + folds[1].manuscripts;
const mean = (name: string): number =>
  Number(folds.reduce((sum, fold) => sum + (fold[name] * fold.manuscripts) / manuscripts, 0).toFixed(3));
const accuracies = Object.keys(folds[0]).filter((name) => name.includes('@'));
console.table({
  'fold 1': folds[0],
  'fold 2': folds[1],
  both: { manuscripts, ...Object.fromEntries(accuracies.map((name) => [name, mean(name)])) },
});
