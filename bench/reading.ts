// Measures reading on real projects and bibliographies. docs/reading.md explains each figure.
// usage: npm run bench:reading -- DATA [entries|projects|references|speed|growth]... [--verbose]
// DATA holds `projects/`, with its INDEX.tsv, and any further .bib files. `entries` and `speed` need TeX Live.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { indexedProjects, type Tally } from './reading/corpus';
import { measureEntries } from './reading/entries';
import { measureGrowth } from './reading/growth';
import { measureProjects } from './reading/projects';
import { measureReferences } from './reading/references';
import { measureSpeed } from './reading/speed';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: 'boolean' } },
});
const [folder, ...chosen] = positionals;
if (!folder)
  throw new Error(
    'usage: npm run bench:reading -- DATA [entries|projects|references|speed|growth]... [--verbose]',
  );
const data = resolve(folder);
const projects = indexedProjects(join(data, 'projects'));
const parts: Record<string, () => Tally[] | void> = {
  speed: () => measureSpeed(projects),
  growth: measureGrowth,
  entries: () => measureEntries(data),
  projects: () => measureProjects(projects),
  references: () => measureReferences(projects),
};
for (const [name, measure] of Object.entries(parts))
  if (chosen.length === 0 || chosen.includes(name))
    for (const tally of measure() ?? []) tally.print(!!values.verbose);
