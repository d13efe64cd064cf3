// A fixture opened in an editor, with the server in this process.
import { PassThrough } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import { createConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { locateHome } from '../../server/home';
import { serve } from '../../server/lsp/server';
import type { Fixture } from './fixture';
import { type ClientOptions, LspClient } from './lsp-client';

/** With the folder open, and no file. The test fails if the server logs a failure. */
export async function connectEditor(project: Fixture, options?: ClientOptions): Promise<LspClient> {
  const [toServer, fromServer] = [new PassThrough(), new PassThrough()];
  serve(
    createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(fromServer)),
    locateHome(project.home),
  );
  const editor = new LspClient(fromServer, toServer);
  onTestFinished(async () => {
    await editor.shutDown();
    expect(editor.failures).toEqual([]);
  });
  await editor.initialize(project.folder, options);
  return editor;
}

/** With the cursor at the fixture's marker and the server at rest. */
export async function openEditor(project: Fixture, options?: ClientOptions): Promise<LspClient> {
  const editor = await connectEditor(project, options);
  editor.moveTo(project.cursor.file, project.cursor.offset);
  await editor.settle();
  return editor;
}
