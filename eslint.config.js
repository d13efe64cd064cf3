import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Data flows down this list: a layer may import only from those before it. */
const SERVER_LAYERS = 'latex bibtex project library sources recommend compose retrain features lsp cli'.split(
  ' ',
);
const PARSERS = ['bibtex', 'latex'];

const forbid = (regex, message, allowTypeImports = false) => ({ regex, message, allowTypeImports });
const noEditor = forbid('^vscode(-languageclient.*)?$', 'Only client/ knows VS Code.');
const noProtocol = forbid('^vscode-languageserver', 'Only server/lsp/ knows LSP.');
const noIo = forbid('^node:(fs|child_process|net|https?)', 'Parsers take text and do no I/O.');
const noNetwork = forbid('^(undici|node:(net|https?|dgram|tls))$', 'Network code lives in server/sources/.');
const restrict = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const layerRules = SERVER_LAYERS.map((layer, position) => {
  const later = [...SERVER_LAYERS.slice(position + 1), 'client'].join('|');
  return restrict(
    [`server/${layer}/**`],
    [
      noEditor,
      forbid(`^(\\.\\./)+(${later})/`, `server/${layer}/ must not know the layers built on it.`),
      ...(layer === 'lsp' ? [] : [noProtocol]),
      ...(layer === 'sources' ? [] : [noNetwork]),
      ...(PARSERS.includes(layer) ? [noIo] : []),
    ],
  );
});

export default defineConfig(
  { ignores: ['dist', '.vscode-test', '.carry'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['{client,server,model,bench,scripts}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  restrict(
    ['model/**'],
    [noEditor, noProtocol, noNetwork, forbid('/(server|client)/', 'model/ stands alone.')],
  ),
  restrict(
    ['client/**'],
    [forbid('/(model/|server/(?!(protocol|wording)$))', 'The client talks to the server by messages.', true)],
  ),
  layerRules,
);
