import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeProject } from './fixtures';
import { eventually } from './harness/editor';
import { scenarios } from './harness/scenario';
import { packageExtension, startEditor } from './harness/start';

const OTHER_BIBLIOGRAPHY =
  '@book{moss1999,\n  author = {Moss, Max},\n  title = {Zebrafish Husbandry},\n  year = {1999}\n}\n';
const CLAIM = 'Zebrafish fin regeneration can be tracked';

let scratch, editor, first, second;

const it = scenarios({
  async start(folder) {
    scratch = folder;
    mkdirSync(join(scratch, 'papers'));
    first = writeProject(join(scratch, 'papers'), CLAIM);
    second = writeProject(join(scratch, 'papers'), CLAIM, OTHER_BIBLIOGRAPHY);
    const workspace = join(scratch, 'papers/both.code-workspace');
    writeFileSync(
      workspace,
      JSON.stringify({ folders: [first, second].map(({ folder }) => ({ path: folder })) }),
    );
    const standIn = await packageExtension('test/editor/stand-in', scratch);
    return (editor = await startEditor({ scratch, workspace, trusted: false, otherPackages: [standIn] }));
  },
});

describe('beside LaTeX Workshop, in an untrusted workspace of two folders', () => {
  async function listIn({ tex }, status) {
    await editor.open(tex, CLAIM);
    await editor.see('.statusbar-item', status);
    await editor.type(' \\cite{');
  }

  it('puts its best few first, and does not double the list', async () => {
    await listIn(first, 'AutoCite: 12 entries');
    await eventually(async () => {
      const rows = await editor.completions();
      const ours = rows.filter((row) => !row.includes('stand-in'));
      assert.match(rows[0], /^young2015zebrafish.*ZebraFin/);
      assert.deepEqual(rows.slice(0, ours.length), ours);
      assert.ok(ours.length <= 8 && ours.length < rows.length, rows.join('\n'));
    });
  });

  it('keeps each paper to its own .bib', async () => {
    await listIn(second, 'AutoCite: 1 entry');
    await eventually(async () =>
      assert.deepEqual(
        (await editor.completions()).map((row) => /^[a-z]+\d+/.exec(row)?.[0]),
        ['moss1999', 'moss1999'],
      ),
    );
  });

  it('tells apart two papers in one folder', async () => {
    const tex = join(first.folder, 'talk.tex');
    writeFileSync(join(first.folder, 'talk.bib'), OTHER_BIBLIOGRAPHY);
    writeFileSync(tex, readFileSync(second.tex, 'utf8').replace('{references}', '{talk}'));
    await editor.open(tex);
    await editor.see('.statusbar-item', 'AutoCite: 1 entry');
    await editor.open(first.tex);
    await editor.see('.statusbar-item', 'AutoCite: 12 entries');
  });

  it('lists each paper once after a new proxy setting has restarted the server', async () => {
    for (const scope of ['User', 'Machine']) {
      const file = join(scratch, 'user-data', scope, 'settings.json');
      const settings = JSON.parse(readFileSync(file, 'utf8'));
      writeFileSync(
        file,
        JSON.stringify({ ...settings, 'http.noProxy': ['localhost'], 'window.title': 'Changed' }),
      );
    }
    await eventually(async () => assert.match(await editor.page.title(), /Changed/));
    const third = writeProject(first.folder, CLAIM, OTHER_BIBLIOGRAPHY);
    await listIn(third, 'AutoCite: 1 entry');
    await eventually(async () =>
      assert.deepEqual(
        (await editor.completions()).map((row) => row.includes('stand-in')),
        [false, true],
      ),
    );
  });

  it('runs nothing', async () => {
    await editor.command('AutoCite: Retrain');
    await editor.notification('not trusted');
    assert.ok(!existsSync(join(scratch, 'home/models')));
  });
});
