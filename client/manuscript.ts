// Which LaTeX document the author is working on, and where in it.
import {
  EventEmitter,
  Uri,
  window,
  workspace,
  Position,
  type TextDocumentChangeEvent,
  type TextEditor,
} from 'vscode';
import type { Place } from '../server/protocol';

/** VS Code's own, then LaTeX Workshop's for LaTeX with R, Julia or Python in it. */
export const MANUSCRIPT_LANGUAGES = ['latex', 'tex', 'rsweave', 'jlweave', 'pweave'];

function isManuscript({ document }: TextEditor): boolean {
  return document.uri.scheme === 'file' && MANUSCRIPT_LANGUAGES.includes(document.languageId);
}

export function plainPosition({ line, character }: Position): Place['position'] {
  return { line, character };
}

/** The end of the selection, since a citation follows its claim. */
export function placeOf({ document, selection }: TextEditor): Place {
  return { uri: document.uri.toString(), version: document.version, position: plainPosition(selection.end) };
}

/** Where a place is after an edit. What is typed at it comes before it. */
export function placeAfter(
  { uri, position }: Place,
  { document, contentChanges }: TextDocumentChangeEvent,
): Place {
  let at = new Position(position.line, position.character);
  for (const { range, text } of contentChanges) {
    if (at.isBefore(range.start)) continue;
    const lines = text.split('\n');
    const end = new Position(
      range.start.line + lines.length - 1,
      (lines.length > 1 ? 0 : range.start.character) + lines.at(-1)!.length,
    );
    if (at.line > range.end.line) at = at.translate(end.line - range.end.line);
    else at = at.isAfter(range.end) ? end.translate(0, at.character - range.end.character) : end;
  }
  return { uri, version: document.version, position: plainPosition(at) };
}

/** Brings a document forward in the group that shows it already. */
export async function focusDocument(uri: string): Promise<TextEditor> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const shown = window.visibleTextEditors.find((editor) => editor.document === document);
  return window.showTextDocument(document, shown?.viewColumn);
}

/** Remembers the last LaTeX editor while a view, the map or a .bib has the focus. */
export class CurrentManuscript {
  private readonly changed = new EventEmitter<void>();
  readonly onChanged = this.changed.event;
  private last = [window.activeTextEditor ?? [], window.visibleTextEditors].flat().find(isManuscript);
  private readonly listeners = [
    window.onDidChangeActiveTextEditor((editor) => {
      if (editor && isManuscript(editor)) this.last = editor;
      this.changed.fire();
    }),
    workspace.onDidCloseTextDocument((document) => document === this.last?.document && this.changed.fire()),
  ];

  get editor(): TextEditor | undefined {
    return this.last?.document.isClosed ? undefined : this.last;
  }

  get uri(): string | undefined {
    return this.editor?.document.uri.toString();
  }

  /** For commands, which cannot go on without one. */
  requireUri(): string {
    if (!this.uri) throw new Error('Open a saved LaTeX file first.');
    return this.uri;
  }

  /** Shows the editor, so that the author sees what is about to change. */
  focus(): Promise<TextEditor> {
    return focusDocument(this.requireUri());
  }

  dispose(): void {
    for (const part of [this.changed, ...this.listeners]) part.dispose();
  }
}
