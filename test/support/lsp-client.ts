// A small editor that speaks LSP: it keeps buffers, types into them, applies the server's edits and saves.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { uriOf } from '../../server/lsp/uris';
import type { InitializationOptions, Place, Status } from '../../server/protocol';

const VS_CODE: lsp.ClientCapabilities = {
  workspace: {
    applyEdit: true,
    workspaceEdit: { documentChanges: true, snippetEditSupport: true, resourceOperations: ['create'] },
  },
  textDocument: {
    completion: { completionItem: { labelDetailsSupport: true, documentationFormat: ['markdown'] } },
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
};

export interface ClientOptions {
  capabilities?: lsp.ClientCapabilities;
  initializationOptions?: InitializationOptions;
}

export class LspClient {
  readonly connection: lsp.ProtocolConnection;
  /** The latest for each file. */
  readonly diagnostics = new Map<string, lsp.Diagnostic[]>();
  /** What the server showed to the author. */
  readonly messages: string[] = [];
  /** The failures that the server logged. */
  readonly failures: string[] = [];
  /** How many workspace edits it applied; each is one undo step. */
  undoSteps = 0;
  /** Where typing goes. */
  cursor = { file: '', offset: 0 };
  private readonly buffers = new Map<string, TextDocument>();

  constructor(fromServer: NodeJS.ReadableStream, toServer: NodeJS.WritableStream) {
    const connection = (this.connection = lsp.createProtocolConnection(fromServer, toServer));
    connection.onNotification(
      lsp.PublishDiagnosticsNotification.type,
      ({ uri, diagnostics }) => void this.diagnostics.set(fileURLToPath(uri), diagnostics),
    );
    connection.onNotification(
      lsp.ShowMessageNotification.type,
      ({ message }) => void this.messages.push(message),
    );
    connection.onNotification(
      lsp.LogMessageNotification.type,
      ({ message }) => void this.failures.push(message),
    );
    connection.onNotification('autocite/save', ({ uris }: { uris: string[] }) => {
      for (const file of uris.map((uri) => fileURLToPath(uri))) writeFileSync(file, this.text(file));
    });
    connection.onRequest(lsp.ApplyWorkspaceEditRequest.type, ({ edit }) => ({
      applied: this.applyEdit(edit),
    }));
    connection.listen();
  }

  async initialize(folder: string, { capabilities = VS_CODE, initializationOptions }: ClientOptions = {}) {
    await this.request('initialize', {
      processId: null,
      rootUri: uriOf(folder),
      capabilities,
      initializationOptions,
    });
    this.notify('initialized', {});
  }

  request<Result>(method: string, params?: object): Promise<Result> {
    return this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object) {
    void this.connection.sendNotification(method, params);
  }

  run<Result>({ command, arguments: all }: Pick<lsp.Command, 'command' | 'arguments'>): Promise<Result> {
    return this.request('workspace/executeCommand', { command, arguments: all });
  }

  /** Waits until the server has nothing left to do. */
  async settle(): Promise<Status> {
    for (; ; await sleep(5)) {
      const status = await this.run<Status>({ command: 'autocite.status', arguments: [this.document] });
      if (!status.busy) return status;
    }
  }

  open(file: string): TextDocument {
    if (!this.buffers.has(file)) {
      const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
      const textDocument = {
        uri: uriOf(file),
        languageId: file.endsWith('.bib') ? 'bibtex' : 'latex',
        version: 1,
        text,
      };
      this.buffers.set(file, TextDocument.create(textDocument.uri, textDocument.languageId, 1, text));
      this.notify('textDocument/didOpen', { textDocument });
    }
    return this.buffers.get(file)!;
  }

  /** Of the buffer, saved or not. */
  text(file = this.cursor.file): string {
    return this.open(file).getText();
  }

  moveTo(file: string, offset: number) {
    this.open(file);
    this.cursor = { file, offset };
  }

  type(text: string) {
    const { position } = this.place;
    this.edit(this.cursor.file, [{ range: { start: position, end: position }, newText: text }]);
    this.cursor.offset += text.length;
  }

  /** Takes back the characters before the cursor. */
  erase(count: number) {
    const end = this.place.position;
    this.cursor.offset -= count;
    this.edit(this.cursor.file, [{ range: { start: this.place.position, end }, newText: '' }]);
  }

  get document(): lsp.TextDocumentIdentifier {
    return { uri: uriOf(this.cursor.file) };
  }

  get place(): Place {
    const document = this.open(this.cursor.file);
    return {
      uri: document.uri,
      version: document.version,
      position: document.positionAt(this.cursor.offset),
    };
  }

  /** A `textDocument/` request at the cursor. */
  ask<Result>(name: string, params: object = {}): Promise<Result> {
    const { position } = this.place;
    return this.request(`textDocument/${name}`, {
      textDocument: this.document,
      position,
      range: { start: position, end: position },
      ...params,
    });
  }

  async completions(): Promise<lsp.CompletionItem[]> {
    const items = (await this.ask<lsp.CompletionList | null>('completion'))?.items ?? [];
    return items.sort((a, b) => a.sortText!.localeCompare(b.sortText!));
  }

  quickFixes(
    triggerKind: lsp.CodeActionTriggerKind = lsp.CodeActionTriggerKind.Invoked,
  ): Promise<lsp.CodeAction[]> {
    const { line } = this.place.position;
    const diagnostics =
      this.diagnostics.get(this.cursor.file)?.filter(({ range }) => range.start.line === line) ?? [];
    return this.ask('codeAction', { context: { diagnostics, triggerKind } });
  }

  /** Takes a completion, a ghost text or a quick fix, as an editor does. */
  async accept(item: lsp.CompletionItem | lsp.InlineCompletionItem | lsp.CodeAction) {
    if ('textEdit' in item) this.edit(this.cursor.file, [item.textEdit as lsp.TextEdit]);
    else if ('range' in item)
      this.edit(this.cursor.file, [{ range: item.range!, newText: item.insertText as string }]);
    else if ('edit' in item) this.applyEdit(item.edit!);
    if (item.command) await this.run(item.command);
  }

  /** Refuses, as editors do, an edit made for another version. A snippet is inserted as it is written. */
  applyEdit({ changes = {}, documentChanges = [] }: lsp.WorkspaceEdit): boolean {
    const edited = documentChanges.filter(lsp.TextDocumentEdit.is);
    if (
      edited.some(
        ({ textDocument: { uri, version } }) =>
          version !== null && version !== this.open(fileURLToPath(uri)).version,
      )
    )
      return false;
    for (const { uri } of documentChanges.filter(lsp.CreateFile.is))
      writeFileSync(fileURLToPath(uri), '', { flag: 'wx' });
    for (const [uri, edits] of Object.entries(changes)) this.edit(fileURLToPath(uri), edits);
    for (const { textDocument, edits } of edited)
      this.edit(
        fileURLToPath(textDocument.uri),
        edits.map((edit) => ('snippet' in edit ? { range: edit.range, newText: edit.snippet.value } : edit)),
      );
    this.undoSteps++;
    return true;
  }

  async shutDown() {
    await this.connection.sendRequest('shutdown');
    this.connection.dispose();
  }

  private edit(file: string, edits: lsp.TextEdit[]) {
    const document = this.open(file);
    const contentChanges = edits
      .toSorted((a, b) => document.offsetAt(a.range.start) - document.offsetAt(b.range.start))
      .reverse()
      .map(({ range, newText }) => ({ range, text: newText }));
    const { uri, version } = TextDocument.update(document, contentChanges, document.version + 1);
    this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }
}
