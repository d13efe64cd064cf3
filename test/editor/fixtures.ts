// Papers on subjects so far apart that any sound ranking tells them apart, whatever its weights.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const MARKUP_TITLE = 'Volcanic Ash <img src=x> and [Aviation](command:x) Safety';

const ENTRIES = [
  ['adams2001glacier', 'Adams, Ann', 'Glacier Retreat Measured by Satellite Radar'],
  ['baker2005waggle', 'Baker, Ben and Bell, Bea', 'The Waggle Dance of Honeybees Encodes Distance'],
  ['clark2010lactic', 'Clark, Cleo', 'Lactic Acid Bacteria in Sourdough Fermentation'],
  ['davis2012timing', 'Davis, Dan', 'Timing Noise of Millisecond Pulsars'],
  ['evans2008roman', 'Evans, Eve', 'Roman Aqueduct Concrete and Its Durability'],
  ['foster2014inflation', 'Foster, Fay', 'Inflation Targeting by Central Banks'],
  ['green2009coral', 'Green, Gil', 'Coral Bleaching after Marine Heatwaves'],
  ['hall2016compiler', 'Hall, Hana', 'Compiler Register Allocation by Graph Colouring'],
  ['irwin2011volcanic', 'Irwin, Ida', MARKUP_TITLE],
  ['jones2007violin', 'Jones, Jo', 'Violin Varnish and Acoustic Damping'],
  ['young2015zebrafish', 'Young, Yan', 'ZebraFin: Tracking Zebrafish Fin Regeneration'],
  ['2003XyZ...594..665W', 'White, Will', 'Baryon Oscillations in Galaxy Surveys'],
];

export const BIBLIOGRAPHY = ENTRIES.map(
  ([key, author, title]) =>
    `@article{${key},\n  author = {${author}},\n  title = {${title}},\n  journal = {Journal of Examples},\n  year = {${/\d{4}/.exec(key)}},\n  doi = {10.5555/${key.toLowerCase()}}\n}\n`,
).join('\n');

/** Leaves the library's paper on honeybees without a rival. */
export const BEE_BIBLIOGRAPHY = `${BIBLIOGRAPHY.split('\n\n')[1]}\n`;

/** A new manuscript with its own copy of the .bib. */
export function writeProject(workspace, body, bibliography = BIBLIOGRAPHY) {
  const folder = mkdtempSync(join(workspace, 'paper-'));
  const [tex, bib] = [join(folder, 'main.tex'), join(folder, 'references.bib')];
  writeFileSync(
    tex,
    `\\documentclass{article}\n\\usepackage{natbib}\\author{Jane Doe}\n\\begin{document}\n${body}\n\n\\bibliography{references}\n\\end{document}\n`,
  );
  writeFileSync(bib, bibliography);
  return { folder, tex, bib };
}

function writeDataset(folder, papers, contexts) {
  mkdirSync(folder);
  for (const [name, rows] of Object.entries({ papers, contexts }))
    writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join('\n'));
  return folder;
}

/** One paper that no .bib has, which others cite along with the one on the waggle dance. */
export function writeSmallLibrary(folder) {
  const citing = ['Navigation', 'Memory', 'Learning'].map((subject) => ({
    id: subject,
    title: `${subject}: A Review`,
    authors: [`Reviewer, ${subject[0]}.`],
    year: 2020,
  }));
  const papers = [
    { id: 'dance', title: ENTRIES[1][2], authors: ['Baker, Ben', 'Bell, Bea'], year: 2005 },
    {
      id: 'flow',
      title: 'Optic Flow as the Odometer of Foraging Honeybees',
      authors: ['King, Kim', 'Knox, Kai'],
      year: 2018,
      doi: '10.5555/flow',
      venue: 'Journal of Examples',
      abstract:
        'We show that foraging honeybees measure distance by optic flow. Bees in narrow tunnels overrate it.',
    },
    ...citing,
  ];
  const contexts = citing.flatMap(({ id }) => [
    { citing: id, cited: 'dance', text: 'Dancing bees report how far they flew [CITE].' },
    { citing: id, cited: 'flow', text: 'Honeybees gauge distance from optic flow [CITE].' },
  ]);
  return writeDataset(folder, papers, contexts);
}

/** Enough citing papers to train on and to hold some out. */
export function writeTrainingLibrary(folder, reports) {
  const materials = 'copper granite nylon timber rubber ceramic wool graphite'.split(' ');
  const properties = 'fatigue corrosion melting friction recycling'.split(' ');
  const subjects = materials.flatMap((material) =>
    properties.map((property) => `${property} of ${material}`),
  );
  const paper = (id, title) => ({ id, title, authors: [`Author${id}, A.`], year: 2010 });
  const cited = subjects.map((subject, at) => paper(`c${at}`, `On the ${subject}`));
  const citing = Array.from({ length: reports }, (_, at) => paper(`r${at}`, `Materials report number ${at}`));
  const contexts = citing.flatMap(({ id }, at) =>
    [0, 3, 11, 17, 29].map((step) => {
      const subject = (at + step) % subjects.length;
      return {
        citing: id,
        cited: `c${subject}`,
        text: `The ${subjects[subject]} has been measured before [CITE].`,
      };
    }),
  );
  return writeDataset(folder, [...cited, ...citing], contexts);
}
