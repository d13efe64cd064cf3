import { Uri, window, workspace, type TextDocumentChangeEvent } from 'vscode';

/**
 * Saves a .bib that was given an entry, so that the next LaTeX run finds it. An undo or redo from the manuscript is
 * saved too: the file would otherwise be left with unsaved changes, and later entries would not reach the disk.
 */
export class BibliographySaver {
  /** Files that the author has not edited since they were saved here. */
  private readonly untouched = new Set<string>();
  private readonly listener = workspace.onDidChangeTextDocument((event) => this.follow(event));

  async save(uris: string[]): Promise<void> {
    for (const uri of uris) {
      const document = await workspace.openTextDocument(Uri.parse(uri));
      this.untouched.add(document.uri.toString());
      await document.save();
    }
  }

  private follow({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
    const uri = document.uri.toString();
    if (!contentChanges.length || !this.untouched.delete(uri)) return;
    if (reason && document !== window.activeTextEditor?.document) void this.save([uri]);
  }

  dispose(): void {
    this.listener.dispose();
  }
}
