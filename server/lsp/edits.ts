// Carries out what the author chose, as one workspace edit.
import { basename } from 'node:path';
import type { Command, SnippetTextEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { messageOf, UserError } from '../errors';
import { type Change, changeFor, type Choice } from '../features/choices';
import { fetchEntry } from '../features/fetch-entry';
import type { Point } from '../features/session';
import { type Action, DEFAULT_SETTINGS, type PreparedAction } from '../protocol';
import { inert } from '../wording';
import { type Front, logFailure } from './front';

const TAB_STOP = /(?<!\\)\$\{/;

/** An editor that decodes a file wrongly would write the damage back, and might count its characters otherwise. */
function assertEditable({ documents, settings }: Front, file: string): void {
  const { workspace } = documents;
  const text = workspace.textOf(file) ?? '';
  const otherEncoding = new TextDecoder(settings.encoding).encoding !== DEFAULT_SETTINGS.encoding;
  if (text.includes('\ufffd') && (otherEncoding || workspace.manuscriptOf(file).garbled.has(file)))
    throw new UserError(
      `${basename(file)} is not read in its own encoding, so it was left unchanged. Convert it to UTF-8, or name its encoding in autocite.encoding and in the editor.`,
    );
  if (otherEncoding && documents.version(file) === null && /\P{ASCII}/u.test(text))
    throw new UserError(
      `Open ${basename(file)} as ${settings.encoding} first, so that the editor does not damage it.`,
    );
}

export function workspaceEditOf(front: Front, { edits, bibliography }: Change): WorkspaceEdit {
  const { documents, client } = front;
  const files = [...new Set(edits.map(({ file }) => file))];
  for (const file of files) assertEditable(front, file);
  const editsOf = (file: string): Change['edits'] => edits.filter((edit) => edit.file === file);
  const plain = (edit: Change['edits'][number]): TextEdit => ({
    range: documents.range(edit),
    newText: edit.text,
  });
  if (!client.versionedEdits && !bibliography?.create)
    return {
      changes: Object.fromEntries(files.map((file) => [documents.uri(file), editsOf(file).map(plain)])),
    };

  const rich = (edit: Change['edits'][number]): TextEdit | SnippetTextEdit =>
    client.snippetEdits && edit.snippet && TAB_STOP.test(edit.snippet)
      ? { range: documents.range(edit), snippet: { kind: 'snippet', value: edit.snippet } }
      : plain(edit);
  const created = bibliography?.create
    ? [{ kind: 'create' as const, uri: documents.uri(bibliography.file) }]
    : [];
  const changed = files.map((file) => ({
    textDocument: { uri: documents.uri(file), version: documents.version(file) },
    edits: editsOf(file).map(rich),
  }));
  return { documentChanges: [...created, ...changed] };
}

export function prepared({ documents }: Front, point: Point, choice: Choice): PreparedAction {
  return { kind: 'prepared', place: documents.place(point), data: choice };
}

export function applyCommand(title: string, action: Action): Command {
  return { title, command: 'autocite.apply', arguments: [action] };
}

async function choiceOf({ documents, session }: Front, action: Action): Promise<Choice> {
  if (action.kind === 'fetchEntry') return fetchEntry(session, documents.pointOf(action.place));
  return action.kind === 'prepared' ? (action.data as Choice) : action;
}

async function carryOut(front: Front, action: Action): Promise<void> {
  const { connection, documents, session } = front;
  const choice = await choiceOf(front, action);
  // From here to the request nothing is awaited, so the edit is made for the text as it is now.
  documents.workspace.refresh();
  const point =
    'place' in action ? documents.pointOf(action.place) : documents.point(action.uri, action.position);
  const change = changeFor(session, point, choice);
  if (!change.edits.length) return;
  const bib = change.bibliography?.file;
  const unsaved = bib && documents.hasUnsavedChanges(bib);
  const answer = await connection.workspace.applyEdit({
    label: 'Cite',
    edit: workspaceEditOf(front, change),
  });
  if (!answer?.applied)
    throw new UserError('The editor did not take the edit, so nothing was changed. Try again.');
  if (bib && !unsaved) await connection.sendNotification('autocite/save', { uris: [documents.uri(bib)] });
}

/** False, once the author has been told why, when nothing was changed. */
export async function apply(front: Front, action: Action): Promise<boolean> {
  try {
    await carryOut(front, action);
    return true;
  } catch (error) {
    logFailure(front, error);
    warn(front, error);
    return false;
  }
}

export function warn({ connection }: Front, error: unknown): void {
  void connection.sendNotification('window/showMessage', {
    type: 2,
    message: `AutoCite: ${inert(messageOf(error))}`,
  });
}
