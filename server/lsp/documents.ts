import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type * as lsp from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { UserError } from '../errors';
import type { Location, Point } from '../features/session';
import { LineIndex } from '../project/lines';
import { Workspace, type WorkspaceOptions } from '../project/workspace';
import type { Place } from '../protocol';
import { pathOf, uriOf } from './uris';

const LINE_INDEXES_KEPT = 64;

/** The editor's documents, mirrored into a workspace, and the translation between its positions and offsets. */
export class Documents {
  workspace = new Workspace();
  private options: WorkspaceOptions = {};
  private readonly open = new Map<string, TextDocument>();
  private readonly closed = new LRUCache<string, { text: string; lines: LineIndex }>({
    max: LINE_INDEXES_KEPT,
  });

  get files(): string[] {
    return [...this.open.keys()];
  }

  get folders(): readonly string[] {
    return this.options.folders ?? [];
  }

  /** Reads everything afresh. An unknown encoding is a UserError, and changes nothing. */
  configure(changed: Omit<WorkspaceOptions, 'fileSystem'>): void {
    const options = { ...this.options, ...changed };
    this.workspace = new Workspace(options);
    this.options = options;
    for (const [file, document] of this.open) this.workspace.setText(file, document.getText());
  }

  didOpen({ uri, languageId, version, text }: lsp.TextDocumentItem): void {
    const file = pathOf(uri);
    if (!file) return;
    this.open.set(file, TextDocument.create(uri, languageId, version, text));
    this.workspace.setText(file, text);
  }

  didChange({ textDocument: { uri, version }, contentChanges }: lsp.DidChangeTextDocumentParams): void {
    const file = pathOf(uri);
    const document = file && this.open.get(file);
    if (document)
      this.workspace.setText(file, TextDocument.update(document, contentChanges, version).getText());
  }

  didClose(uri: string): void {
    const file = pathOf(uri);
    if (file && this.open.delete(file)) this.workspace.close(file);
  }

  file(uri: string): string {
    const file = pathOf(uri);
    if (!file) throw new UserError('Save the document first, so that its bibliography can be found.');
    return file;
  }

  /** As the editor spells it, while the file is open. */
  uri(file: string): string {
    return this.open.get(file)?.uri ?? uriOf(file);
  }

  /** Null for a file that is not open. */
  version(file: string): number | null {
    return this.open.get(file)?.version ?? null;
  }

  point(uri: string, position: lsp.Position): Point {
    const file = this.file(uri);
    return { file, offset: this.lines(file).offsetAt(position) };
  }

  location(uri: string, { start, end }: lsp.Range): Location {
    return { file: this.file(uri), start: this.point(uri, start).offset, end: this.point(uri, end).offset };
  }

  position({ file, offset }: Point): lsp.Position {
    return this.lines(file).positionAt(offset);
  }

  range({ file, start, end }: Location): lsp.Range {
    return { start: this.position({ file, offset: start }), end: this.position({ file, offset: end }) };
  }

  link(location: Location): lsp.Location {
    return { uri: this.uri(location.file), range: this.range(location) };
  }

  place(point: Point): Place {
    return {
      uri: this.uri(point.file),
      version: this.version(point.file) ?? 0,
      position: this.position(point),
    };
  }

  /** A UserError once the document has changed or closed. */
  pointOf({ uri, version, position }: Place): Point {
    if (this.version(this.file(uri)) !== version)
      throw new UserError(
        'The text has changed since this was suggested, so nothing was inserted. Ask again.',
      );
    return this.point(uri, position);
  }

  /** Editors even out line endings, so those alone are no change. */
  hasUnsavedChanges(file: string): boolean {
    const document = this.open.get(file);
    if (!document) return false;
    const evened = (text: string): string => text.replaceAll('\r', '').trimEnd();
    try {
      return (
        evened(new TextDecoder(this.options.encoding).decode(readFileSync(file))) !==
        evened(document.getText())
      );
    } catch {
      return true;
    }
  }

  private lines(file: string): Pick<LineIndex, 'offsetAt' | 'positionAt'> {
    const document = this.open.get(file);
    if (document) return document;
    const text = this.workspace.textOf(file) ?? '';
    if (this.closed.get(file)?.text !== text) this.closed.set(file, { text, lines: new LineIndex(text) });
    return this.closed.get(file)!.lines;
  }
}
