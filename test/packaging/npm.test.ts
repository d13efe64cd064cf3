import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extract } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';

test('the package from npm pack suggests papers outside the checkout', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'autocite-pack-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // A copy without scripts: npm 10 runs `prepare` whatever it is told, which would empty dist/ under other tests.
  const source = join(folder, 'source');
  cpSync('.', source, {
    recursive: true,
    filter: (path) => !/^(node_modules|\.git|\.vscode-test)$/.test(path),
  });
  writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execSync('npm pack --silent', { cwd: source, encoding: 'utf8' }).trim();
  await extract({ file: join(source, tarball), cwd: folder });

  const cwd = join(folder, 'package');
  const output = execFileSync(
    process.execPath,
    [manifest.bin.autocite, 'suggest', 'examples/survey/main.tex', '--json'],
    { cwd, env: { ...process.env, AUTOCITE_HOME: join(folder, 'home') }, encoding: 'utf8' },
  );
  const [first] = JSON.parse(output).suggestions;
  expect(first.sentence).toContain(`{${first.key}}`);
  expect(readdirSync(cwd)).not.toContain('server');
});
