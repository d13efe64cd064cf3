import {
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  type ExtensionContext,
  type WebviewPanel,
} from 'vscode';
import type { Pages } from '../pages/messages';
import { showError } from '../text';

/** A webview beside the editor that draws one page of client/pages/. It may load only the extension's own files. */
export class Panel<Name extends keyof Pages> {
  private panel?: WebviewPanel;
  private state?: Pages[Name]['state'];

  constructor(
    private readonly context: ExtensionContext,
    private readonly name: Name,
    private readonly title: string,
    private readonly receive?: (message: Pages[Name]['message']) => Promise<unknown>,
  ) {}

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  /** Opens the panel, or brings it forward. */
  show(state: Pages[Name]['state'], preserveFocus = false): void {
    this.update(state);
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else this.panel = this.create(preserveFocus);
  }

  /** A dialog returns the keyboard to the frame around the page, where it is lost. Call this as one closes. */
  regainKeyboard(): void {
    if (this.panel?.active) this.panel.reveal();
  }

  /** Never moves the focus, and does not reopen a panel that the author has closed. */
  update(state: Pages[Name]['state']): void {
    if (JSON.stringify(state) !== JSON.stringify(this.state)) void this.panel?.webview.postMessage(state);
    this.state = state;
  }

  close(): void {
    this.panel?.dispose();
  }

  private create(preserveFocus: boolean): WebviewPanel {
    let beside = window.visibleTextEditors.find(({ visibleRanges, selection }) =>
      visibleRanges.some((range) => range.contains(selection.active)),
    );
    const folder = Uri.joinPath(this.context.extensionUri, 'dist/pages');
    const panel = window.createWebviewPanel(
      `autocite.${this.name}`,
      this.title,
      { viewColumn: ViewColumn.Beside, preserveFocus },
      { enableScripts: true, localResourceRoots: [folder] },
    );
    const { webview } = panel;
    const file = (extension: string): Uri =>
      webview.asWebviewUri(Uri.joinPath(folder, `${this.name}.${extension}`));
    webview.html = `<!doctype html>
      <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy"
          content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource} 'unsafe-inline'">
        <title>${this.title}</title>
        <link rel="stylesheet" href="${file('css')}">
        <body><script src="${file('js')}"></script></body>
      </html>`;
    // A hidden page is unloaded, and asks for its state again when it returns.
    webview.onDidReceiveMessage(async (message: Pages[Name]['message'] | 'loaded') => {
      // The text has just lost half its width, and wrapped lines may have pushed the cursor out of sight.
      beside?.revealRange(beside.selection, TextEditorRevealType.InCenterIfOutsideViewport);
      beside = undefined;
      try {
        await (message === 'loaded' ? webview.postMessage(this.state) : this.receive?.(message));
      } catch (error) {
        showError(error);
      }
    });
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
