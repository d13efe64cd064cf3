import { Range, Uri, window, workspace, type ExtensionContext } from 'vscode';

/** Opens a copy of the example that is the author's to change. A copy made earlier is kept as it is. */
export async function openExample({ extensionUri, globalStorageUri }: ExtensionContext): Promise<void> {
  const copy = Uri.file(Uri.joinPath(globalStorageUri, 'survey').fsPath);
  const exists = await workspace.fs.stat(copy).then(Boolean, () => false);
  if (!exists) await workspace.fs.copy(Uri.joinPath(extensionUri, 'examples/survey'), copy);
  const document = await workspace.openTextDocument(Uri.joinPath(copy, 'main.tex'));
  const toTry = document.positionAt(document.getText().search(/\.\s+\\bibliographystyle/));
  // A preview would take the place of the walkthrough, which is one too.
  await window.showTextDocument(document, { preview: false, selection: new Range(toTry, toTry) });
}
