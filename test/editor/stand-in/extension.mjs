import * as vscode from 'vscode';

/** Offers every key of the references.bib beside the document, with no order of its own. */
async function provideCompletionItems(document, position) {
  const before = document.lineAt(position).text.slice(0, position.character);
  if (!/\\cite\w*\{[^}]*$/.test(before)) return [];
  const bibliography = await vscode.workspace.fs.readFile(
    vscode.Uri.joinPath(document.uri, '../references.bib'),
  );
  return [...bibliography.toString().matchAll(/^@\w+\{([^,]+),/gm)].map(
    ([, key]) =>
      new vscode.CompletionItem({ label: key, description: 'stand-in' }, vscode.CompletionItemKind.Reference),
  );
}

export function activate() {
  const selector = { scheme: 'file', language: 'latex' };
  vscode.languages.registerCompletionItemProvider(selector, { provideCompletionItems }, '\\', ',', '{', '}');
}
