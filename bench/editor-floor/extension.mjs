// Starts as AutoCite does, with the file and as soon as it is loaded, but its server is a Node process with no code.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { env, execPath } from 'node:process';
import * as vscode from 'vscode';

const ready = once(spawn(execPath, ['--eval', '0'], { env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }), 'exit');

vscode.languages.registerCompletionItemProvider('latex', {
  provideCompletionItems: () =>
    ready.then(() => [new vscode.CompletionItem('key', vscode.CompletionItemKind.Reference)]),
});

export function activate() {}
