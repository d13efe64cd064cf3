import { readFileSync } from 'node:fs';
import { listFiles, PackageManager } from '@vscode/vsce';
import { globSync } from 'tinyglobby';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json';

let packed;

beforeAll(async () => {
  packed = await listFiles({ packageManager: PackageManager.None });
});

test('the .vsix holds every file that the manifest names, the weights and the credits', () => {
  const named = JSON.stringify(manifest).match(/(?:dist|media|syntaxes)\/[\w/.-]+/g);
  const expected = [
    ...named,
    ...globSync(['model/weights/**', 'dist/pages/*', 'examples/survey/*.{tex,bib}']),
    'LICENSE',
    'dist/THIRD-PARTY-NOTICES.txt',
  ];
  expect(packed).toEqual(expect.arrayContaining(expected));
});

test('the .vsix holds no native code, sources or tests', () => {
  const unwanted = /\.(node|so|dll|dylib|exe|ts|map)$|^(node_modules|test|bench|scripts|\.)/;
  expect(packed.filter((file) => unwanted.test(file))).toEqual([]);
});

test('the notices cover the client, the pages, the server and the data, and leave out the build tools', () => {
  const notices = readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8');
  const names = [...notices.matchAll(/^(\S+) \d+\.\d+\.\d+$/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['vscode-languageclient', 'cytoscape', 'commander']));
  expect(names).not.toContain('esbuild');
  for (const credit of ['Permission is hereby granted', 'MiniLM', 'Princeton University', 'ACL Anthology'])
    expect(notices).toContain(credit);
});

test('a workspace can set nothing but how files are read and shown', () => {
  const { properties } = manifest.contributes.configuration;
  const open = Object.keys(properties).filter((name) => properties[name].scope !== 'machine');
  expect(open).toEqual(['autocite.ghostText', 'autocite.inlayHints', 'autocite.encoding']);
});
