import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json';

/** The scopes of VS Code's LaTeX grammar that ours rely on. The editor suite uses the real one. */
const HOST = {
  scopeName: 'text.tex.latex',
  patterns: [
    { match: '\\\\%', name: 'constant.character.escape.tex' },
    { begin: '%', end: '$', name: 'comment.line.percentage.tex' },
    { begin: '\\$', end: '\\$', name: 'meta.math.block.tex' },
    { begin: '\\\\verb\\|', end: '\\|', name: 'markup.raw.verb.latex' },
    { begin: '\\\\cite[pt]?\\{', end: '\\}', name: 'meta.citation.latex' },
  ],
};

let grammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'));
  const { grammars } = manifest.contributes;
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    getInjections: (host) =>
      grammars.filter(({ injectTo }) => injectTo.includes(host)).map((g) => g.scopeName),
    loadGrammar: async (scope) => {
      const ours = grammars.find(({ scopeName }) => scopeName === scope);
      return ours ? JSON.parse(readFileSync(ours.path, 'utf8')) : HOST;
    },
  });
  grammar = await registry.loadGrammar(HOST.scopeName);
});

function marked(line, scope) {
  return grammar
    .tokenizeLine(line, textmate.INITIAL)
    .tokens.filter(({ scopes }) => scopes.some((name) => name.includes(scope)))
    .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
}

test.each([
  ['This is known [?].', ['[?]']],
  ['This is known~\\cite{?}.', ['?']],
  ['See \\citep{kipf2017semi, ?} and [?].', ['?', '[?]']],
  ['At 5\\% it fails [?].', ['[?]']],
  ['Is it known? See \\cite{what?}.', []],
  ['% This is known [?] \\cite{?}.', []],
  ['Let $x[?]$ be \\verb|[?]|.', []],
  ['\\item[?] An open question.', []],
])('the placeholders of %s', (line, placeholders) => {
  expect(marked(line, 'placeholder.autocite')).toEqual(placeholders);
});

test('a directive stands out, and stays a comment', () => {
  const line = '\\cite{soon} % autocite: ignore until May';
  expect(marked(line, 'directive.autocite')).toEqual(['autocite:', 'ignore']);
  expect(marked(line, 'comment').join('')).toBe('% autocite: ignore until May');
  expect(marked('5\\% autocite: ignore', 'directive.autocite')).toEqual([]);
});
