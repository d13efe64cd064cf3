// The one window that most tests share, since starting an editor is slow. Each test writes its own project.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startFakeServices } from '../sources/fake-services';
import { writeProject, writeSmallLibrary } from './fixtures';
import { scenarios } from './harness/scenario';
import { startEditor } from './harness/start';
import { startProxy } from './proxy';

const WORKS = [
  {
    id: 'W1',
    title: 'Coral Bleaching after Marine Heatwaves',
    authors: ['Gil Green'],
    year: 2009,
    doi: '10.5555/green2009coral',
    abstract: 'We show that coral bleaching on forty reefs followed marine heatwaves.',
  },
  {
    id: 'W2',
    title: 'Heat Tolerant Algae in Reef Corals',
    authors: ['Lee Lewis'],
    year: 2019,
    doi: '10.5555/algae',
    cites: { W1: [] },
  },
];

export let editor;
export let services;
export let proxy;
export let scratch;
let workspace;
let project;

/** Of the library that every test starts with. */
const LIBRARY_PAPERS = 5;

/** Opens a new project with the cursor just after the text `after`, and waits until it is indexed. */
export async function openProject(body, after = body, bibliography?) {
  // Retraining reads every manuscript of the workspace.
  if (project) rmSync(project.folder, { recursive: true });
  project = writeProject(workspace, body, bibliography);
  await editor.open(project.tex, after);
  await editor.see(
    '.statusbar-item',
    new RegExp(`AutoCite: \\d+ entr\\w+, ${LIBRARY_PAPERS} library papers`),
  );
  return project;
}

function autocite(...command) {
  const env = { ...process.env, AUTOCITE_HOME: join(scratch, 'home') };
  return execFileSync(process.execPath, ['dist/cli.js', ...command], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

const librarySources = () => JSON.parse(autocite('library', 'list', '--json')).sources;

const libraryChanged = () => statSync(join(scratch, 'home/library.sqlite')).mtimeMs;
let libraryAsMade;

async function start(folder, minutes) {
  scratch = folder;
  project = undefined;
  workspace = join(scratch, 'workspace');
  services ??= await startFakeServices(WORKS);
  proxy ??= await startProxy(services.address);
  // A workspace must not be able to turn the writer on.
  const overreach = {
    'autocite.writer.kind': 'address',
    'autocite.writer.address': services.address,
    'autocite.writer.model': 'any',
  };
  mkdirSync(join(workspace, '.vscode'), { recursive: true });
  writeFileSync(join(workspace, '.vscode/settings.json'), JSON.stringify(overreach));
  autocite('add', writeSmallLibrary(join(scratch, 'bees')));
  libraryAsMade = libraryChanged();
  reset();
  const environment = { ...services.env, AUTOCITE_OPENALEX_URL: `${proxy.distantTarget}/openalex` };
  const settings = {
    'autocite.retrain.minutes': minutes,
    'autocite.retrain.backend': 'wasm',
    'http.proxy': proxy.address,
  };
  return (editor = await startEditor({ scratch, workspace, environment, settings }));
}

function reset() {
  Object.assign(services, { requests: [], fault: undefined });
  proxy.tunnels = 0;
  if (libraryChanged() === libraryAsMade) return;
  const added = librarySources()
    .map(({ location }) => location)
    .filter((path) => path !== join(scratch, 'bees'));
  if (added.length) autocite('library', 'remove', ...added);
  libraryAsMade = libraryChanged();
}

/** An `it` in the shared window. A test puts back the settings and keys that it changes; the rest is reset for it. */
export const it = scenarios({ start: (folder) => start(folder, 10), reset });

/** In a window of its own, where a retrain ends soon: too soon for a slow machine to cancel it. */
export const itWithShortRetrain = scenarios({ start: (folder) => start(folder, 0.15), reset });

after(() => services?.close());
