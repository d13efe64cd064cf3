import { commands, Uri, workspace, type ExtensionContext } from 'vscode';

/** Opens a copy of the example that is the author's to change. A copy made earlier is kept as it is. */
export async function openExample({ extensionUri, globalStorageUri }: ExtensionContext): Promise<void> {
  const copy = Uri.file(Uri.joinPath(globalStorageUri, 'survey').fsPath);
  const exists = await workspace.fs.stat(copy).then(Boolean, () => false);
  if (!exists) await workspace.fs.copy(Uri.joinPath(extensionUri, 'examples/survey'), copy);
  await commands.executeCommand('vscode.open', Uri.joinPath(copy, 'main.tex'));
}
