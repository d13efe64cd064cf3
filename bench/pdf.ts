// Compiles real projects with TeX Live, reads their PDFs, and compares the result with their sources.
// usage: npm run bench:pdf -- DATA WORK [--half dev|test] [--count N] [--verbose]
// DATA holds `projects/`, with its INDEX.tsv. The PDFs stay in the folder WORK, for the next run.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readPdf } from '../server/sources/pdf/read-pdf';
import { compiledProjects } from './pdf/corpus';
import { newTallies, score } from './pdf/score';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: 'string', default: 'test' },
    count: { type: 'string', default: '40' },
    verbose: { type: 'boolean', default: false },
  },
});
if (positionals.length !== 2)
  throw new Error('usage: npm run bench:pdf -- DATA WORK [--half dev|test] [--count N] [--verbose]');
const [data, work] = positionals.map((path) => resolve(path));
const tallies = newTallies();
let [papers, microseconds] = [0, 0];
for (const project of compiledProjects(
  data,
  work,
  values.half === 'dev' ? 'dev' : 'test',
  Number(values.count),
)) {
  const before = process.cpuUsage();
  const read = await readPdf(readFileSync(project.pdf));
  const { user, system } = process.cpuUsage(before);
  [papers, microseconds] = [papers + 1, microseconds + user + system];
  const firstPage = execFileSync('pdftotext', ['-l', '1', '-raw', project.pdf, '-'], { encoding: 'utf8' });
  score(project, read, firstPage, tallies);
  const style = `${project.manuscript.documentClass}, ${project.manuscript.bibliographyStyle}`;
  console.log(
    `${project.name} (${style}): ${read.references.length} references, ${read.citations.length} links`,
  );
}
console.log(`${papers} papers, ${(microseconds / 1e6 / papers).toFixed(2)} CPU seconds each`);
for (const tally of Object.values(tallies)) tally.print(values.verbose);
