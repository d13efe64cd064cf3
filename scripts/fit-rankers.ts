// Fits model/weights/rankers.json. Run it whenever a signal or the shipped networks change.
// usage: tsx scripts/fit-rankers.ts REPLAY_DIR HOME...     Each HOME is an AUTOCITE_HOME with one network added.
import { writeFileSync } from 'node:fs';
import { rankersAsJson, SHIPPED_RANKERS } from '../server/recommend/stored-model';
import { collectLibrary, collectReplays } from './rankers/collect';
import { fitRankers } from './rankers/fit-rankers';
import { readReplays } from './rankers/replay-exercises';

const [replayFolder, ...homes] = process.argv.slice(2);
const materials = [await collectReplays(readReplays(replayFolder))];
for (const home of homes) materials.push(await collectLibrary(home));
writeFileSync(SHIPPED_RANKERS, rankersAsJson(await fitRankers(materials)));
