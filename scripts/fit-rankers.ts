// Fits model/weights/rankers.json. Run it whenever a signal or the shipped networks change.
// usage: tsx scripts/fit-rankers.ts [--folds OUT_DIR --index INDEX.tsv] REPLAY_DIR HOME[@YEAR]...
// Each HOME is an AUTOCITE_HOME with one network added; with a YEAR, its papers from then on are asked about too.
// With --folds, each half of the replay also gets rankers that
// never saw it, for `npm run bench:replay`, and the figures that the replay's driver cannot measure are printed.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { rankersAsJson, SHIPPED_RANKERS } from '../server/recommend/stored-model';
import { collectHeldOut, collectNewest, collectReplays } from './rankers/collect';
import { fitRankers, type Material } from './rankers/fit-rankers';
import { HeldOutFigures } from './rankers/held-out-figures';
import { readReplays, twoFolds } from './rankers/replay-exercises';

const {
  values,
  positionals: [replayFolder, ...homes],
} = parseArgs({ allowPositionals: true, options: { folds: { type: 'string' }, index: { type: 'string' } } });
const folds = twoFolds(readReplays(replayFolder), values.index ? readFileSync(values.index, 'utf8') : '');
const libraries: Material[] = [];
for (const argument of homes) {
  const [home, year] = argument.split(/@(?=\d{4}$)/);
  libraries.push(await collectHeldOut(home));
  if (year) libraries.push(await collectNewest(home, Number(year)));
}
const halves = [await collectReplays(folds[0]), await collectReplays(folds[1])];
writeFileSync(SHIPPED_RANKERS, rankersAsJson(await fitRankers([...halves, ...libraries])));
console.log(`Wrote ${SHIPPED_RANKERS}.`);

if (values.folds) {
  const figures = new HeldOutFigures();
  for (const [fold, replays] of folds.entries()) {
    const folder = join(values.folds, String(fold));
    mkdirSync(join(folder, 'replay'), { recursive: true });
    for (const { file } of replays) copyFileSync(join(replayFolder, file), join(folder, 'replay', file));
    const rankers = await fitRankers([halves[1 - fold], ...libraries]);
    writeFileSync(join(folder, 'rankers.json'), rankersAsJson(rankers));
    figures.add(halves[fold], rankers);
  }
  figures.print();
}
