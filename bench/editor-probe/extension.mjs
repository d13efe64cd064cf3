import { performance } from 'node:perf_hooks';
import { env } from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const has = (name) => vscode.extensions.getExtension(`autocite.${name}`) !== undefined;

/** Until the list inside `\cite{}` at the end of a line has citations, not just the editor's own words. */
async function complete(document, line) {
  const position = document.lineAt(line).range.end.translate(0, -'}.'.length);
  for (;;) {
    const { items } = await vscode.commands.executeCommand(
      'vscode.executeCompletionItemProvider',
      document.uri,
      position,
    );
    if (items.some(({ kind }) => kind === vscode.CompletionItemKind.Reference)) return;
    await sleep(20);
  }
}

async function run() {
  const opening = performance.now();
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(env.PROBE_FILE));
  const [first, ...others] = [...Array(document.lineCount).keys()].filter((line) =>
    document.lineAt(line).text.endsWith('\\cite{}.'),
  );
  await complete(document, first);
  const firstList = performance.now() - opening;

  const status = () => vscode.commands.executeCommand('autocite.status');
  while (has('autocite') && (await status()).busy) await sleep(100);
  const completions = [];
  for (const line of others) {
    const start = performance.now();
    await complete(document, line);
    completions.push(performance.now() - start);
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  vscode.window.showInformationMessage(
    JSON.stringify({ firstList, completions: completions.map(Math.round) }),
  );
}

export function activate() {
  vscode.commands.registerCommand('probe.run', run);
  // An answer that costs nothing shows how long the editor itself takes.
  if (!has('autocite') && !has('floor'))
    vscode.languages.registerCompletionItemProvider('latex', {
      provideCompletionItems: () => [new vscode.CompletionItem('key', vscode.CompletionItemKind.Reference)],
    });
}
