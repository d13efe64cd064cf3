import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';

/** Each method has a nickname that only the citing sentences tell: its title says nothing of it. */
export const METHODS = [
  ['Zorblat', 'aligning parallel sentences'],
  ['Quuxnet', 'segmenting kidney scans'],
  ['Frobnik', 'forecasting river floods'],
  ['Wibbler', 'compressing genome assemblies'],
  ['Snarfo', 'detecting distant quasars'],
  ['Plughex', 'verifying concurrent programs'],
  ['Xyzzyr', 'pricing rainfall insurance'],
  ['Garply', 'tracking migrating birds'],
];

export function autocite(home: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli.js', ...args], {
    env: { ...process.env, AUTOCITE_HOME: home },
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

export const jsonLines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');

/** Adds a small field to the library. Citing papers use the first four methods together, or the last four. */
export function addField(home: string, citingPapers: number) {
  const ordinal = 'first second third fourth fifth sixth seventh eighth'.split(' ');
  const papers = METHODS.map((_, i) => ({
    id: `m${i}`,
    title: `Notes on the ${ordinal[i]} open problem`,
    authors: [`Author${'ABCDEFGH'[i]}, A.`],
    year: 2010,
  }));
  const contexts = [];
  for (let c = 0; c < citingPapers; c++) {
    papers.push({
      id: `c${c}`,
      title: `Applied study number ${c} of the field`,
      authors: [`Writer${c}, B.`],
      year: 2015,
    });
    for (let i = 4 * (c % 2); i < 4 * (c % 2) + 4; i++)
      contexts.push({
        citing: `c${c}`,
        cited: `m${i}`,
        text: `For ${METHODS[i][1]} we rely on ${METHODS[i][0]} [CITE].`,
      });
  }
  const folder = join(home, '..', `field-${citingPapers}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'papers.jsonl'), jsonLines(papers));
  writeFileSync(join(folder, 'contexts.jsonl'), jsonLines(contexts));
  return autocite(home, 'add', folder);
}
