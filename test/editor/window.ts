// The one window that most tests share, since starting an editor is slow. Each test writes its own project.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startFakeServices } from '../sources/fake-services';
import { writeProject, writeSmallLibrary } from './fixtures';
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

export function makeScratch() {
  return realpathSync(mkdtempSync(join(tmpdir(), 'autocite-editor-')));
}

/** Opens a new project with the cursor just after the text `after`, and waits until it is indexed. */
export async function openProject(body, after = body, bibliography?) {
  const project = writeProject(workspace, body, bibliography);
  await editor.open(project.tex, after);
  await editor.see('.statusbar-item', /AutoCite: \d/);
  return project;
}

/** After a failure, leaves a picture of the window in .vscode-test/. */
export async function photographFailure(window, test) {
  if (test.state === 'failed')
    await window.page.screenshot({ path: `.vscode-test/${test.title.replace(/\W+/g, '-')}.png` });
}

async function start() {
  scratch = makeScratch();
  workspace = join(scratch, 'workspace');
  services = await startFakeServices(WORKS);
  proxy = await startProxy(services.address);
  // A workspace must not be able to turn the writer on.
  const overreach = {
    'autocite.writer.kind': 'address',
    'autocite.writer.address': services.address,
    'autocite.writer.model': 'any',
  };
  mkdirSync(join(workspace, '.vscode'), { recursive: true });
  writeFileSync(join(workspace, '.vscode/settings.json'), JSON.stringify(overreach));
  const environment = {
    ...services.env,
    AUTOCITE_OPENALEX_URL: `${proxy.distantTarget}/openalex`,
    AUTOCITE_HOME: join(scratch, 'home'),
  };
  const library = writeSmallLibrary(join(scratch, 'bees'));
  execFileSync(process.execPath, ['dist/cli.js', 'add', library], {
    env: { ...process.env, ...environment },
  });
  const settings = {
    'autocite.retrain.minutes': 0.25,
    'autocite.retrain.backend': 'wasm',
    'http.proxy': proxy.address,
  };
  editor = await startEditor({ scratch, workspace, environment, settings });
}

/** A `describe` whose tests use the shared window. */
export function inWindow(title, tests) {
  describe(title, () => {
    before(() => editor ?? start());
    afterEach(async function () {
      await photographFailure(editor, this.currentTest);
      await editor.tidy();
    });
    tests();
  });
}

after(async () => {
  await editor?.close();
  await services?.close();
  if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
