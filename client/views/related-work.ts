import { Disposable, EventEmitter, window, type TreeDataProvider } from 'vscode';
import type { MissedWork, PaperInfo, Requests } from '../../server/protocol';
import { placeOf } from '../manuscript';
import type { Services } from '../services';
import { errorText } from '../text';
import { rowsOf, type Row } from './related-rows';

type Scope = Requests['autocite/missed']['params']['scope'];
const SCOPES: { label: string; scope: Scope }[] = [
  { label: 'The whole manuscript', scope: 'manuscript' },
  { label: 'The chapter at the cursor', scope: 'chapter' },
  { label: 'The section at the cursor', scope: 'section' },
];
const SCOPE_STATE = 'relatedWorkScope';
const CURSOR_REST_MS = 500;

/** The papers that the manuscript, or the part at the cursor, has missed. It does no work while hidden. */
export class RelatedWorkView implements TreeDataProvider<Row> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = window.createTreeView('autocite.relatedWork', {
    treeDataProvider: this,
    canSelectMany: true,
  });
  private readonly listeners: Disposable;
  private missed?: MissedWork;
  private latestRequest = 0;
  private cursorTimer?: NodeJS.Timeout;

  constructor(private readonly services: Services) {
    const refresh = (): void => void this.refresh();
    this.listeners = Disposable.from(
      services.server.onChanged(refresh),
      services.manuscript.onChanged(refresh),
      this.view.onDidChangeVisibility(refresh),
      window.onDidChangeTextEditorSelection(() => {
        clearTimeout(this.cursorTimer);
        if (this.scope !== 'manuscript') this.cursorTimer = setTimeout(refresh, CURSOR_REST_MS);
      }),
    );
    refresh();
  }

  private get scope(): Scope {
    return this.services.context.workspaceState.get(SCOPE_STATE, 'manuscript');
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(row?: Row): Row[] {
    if (row) return row.children ?? [];
    return this.missed ? rowsOf(this.missed) : [];
  }

  /** What a command acts on: the selection if the clicked row is in it, else that row. */
  papersAt(clicked?: Row): PaperInfo[] {
    const { selection } = this.view;
    const rows = !clicked || selection.some(({ id }) => id === clicked.id) ? selection : [clicked];
    return [...new Set(rows.flatMap(({ paper }) => paper ?? []))];
  }

  async chooseScope(): Promise<void> {
    const items = SCOPES.map((item) => ({
      ...item,
      description: item.scope === this.scope ? 'current' : '',
    }));
    const choice = await window.showQuickPick(items, { title: 'Show Related Work For' });
    if (!choice) return;
    await this.services.context.workspaceState.update(SCOPE_STATE, choice.scope);
    await this.refresh();
  }

  async setDismissed(papers: PaperInfo[], dismissed: boolean): Promise<void> {
    const uri = this.services.manuscript.requireUri();
    for (const { id } of papers)
      await this.services.server.request('autocite/dismiss', { uri, id, dismissed });
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    if (!this.view.visible) return;
    const request = ++this.latestRequest;
    const { editor } = this.services.manuscript;
    let missed: MissedWork | undefined;
    let message: string | undefined;
    try {
      if (editor) {
        const { uri, position } = placeOf(editor);
        missed = await this.services.server.request('autocite/missed', { uri, position, scope: this.scope });
      }
    } catch (error) {
      message = errorText(error);
    }
    if (request !== this.latestRequest) return;
    // VS Code leaves out the description of a view that is alone in its container.
    this.view.message = message ?? (missed?.heading && `For “${missed.heading}”`);
    // Redrawing the same list would close a hover that the author is reading.
    if (JSON.stringify(missed) === JSON.stringify(this.missed)) return;
    this.missed = missed;
    this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.cursorTimer);
    Disposable.from(this.listeners, this.view, this.changed).dispose();
  }
}
