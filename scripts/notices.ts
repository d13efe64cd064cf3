import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

interface Manifest {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
  repository?: string | { url: string };
}

function notice(folder: string): string {
  const { name, version, license, homepage, repository }: Manifest = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const source = homepage ?? (typeof repository === 'string' ? repository : repository?.url);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && LICENCE_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  return [`${name} ${version}`, license, source, '', ...texts]
    .filter((line) => line !== undefined)
    .join('\n');
}

/** Writes the licence of every package that has code in the given bundles. */
export function writeNotices(bundles: Metafile[]): void {
  const folders = new Set(
    bundles
      .flatMap(({ outputs }) => Object.values(outputs))
      .flatMap(({ inputs }) => Object.keys(inputs))
      .flatMap((path) => PACKAGE_FOLDER.exec(path.replace(/^\(disabled\):.*/, '')) ?? []),
  );
  const parts = ['AutoCite contains code from these packages.', ...[...folders].sort().map(notice)];
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${parts.join(`\n\n${'-'.repeat(72)}\n\n`)}\n`);
}
