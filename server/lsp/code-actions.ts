import {
  type CodeAction,
  CodeActionKind,
  CodeActionTriggerKind,
  type Command,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { changeFor } from '../features/choices';
import { type QuickFix, quickFixes } from '../features/quick-fixes';
import type { Action, ClientCommands } from '../protocol';
import { inert } from '../wording';
import { diagnosticOf } from './diagnostics';
import { applyCommand, prepared, workspaceEditOf } from './edits';
import { type Front, logFailure, unasked } from './front';

function clientCommand<Name extends keyof ClientCommands>(
  title: string,
  command: Name,
  argument: ClientCommands[Name],
): Command {
  return { title, command, arguments: [argument] };
}

function commandOf(front: Front, title: string, { point, does }: QuickFix): Command {
  const place = front.documents.place(point);
  if (does.kind === 'chooseDraft')
    return clientCommand(title, 'autocite.chooseDraft', { place, id: does.id });
  if (does.kind !== 'fetchEntry') return applyCommand(title, prepared(front, point, does));
  const action: Action = { kind: 'fetchEntry', place };
  return front.client.commands
    ? clientCommand(title, 'autocite.applyOnline', { action, sends: does.sends })
    : applyCommand(title, action);
}

/** Undefined when the edit cannot be made now. The fix's command then says why. */
function editOf(front: Front, { point, does }: QuickFix): WorkspaceEdit | undefined {
  if (does.kind === 'chooseDraft' || does.kind === 'fetchEntry') return undefined;
  try {
    return workspaceEditOf(front, changeFor(front.session, point, does));
  } catch (error) {
    logFailure(front, error);
    return undefined;
  }
}

/** A fix is a command, so that its edit is made for the text as it then is, wherever the editor allows that. */
function actionOf(front: Front, fix: QuickFix): CodeAction | Command {
  const { client } = front;
  const { cures } = fix;
  const title = inert(fix.title);
  const action = { title, kind: CodeActionKind.QuickFix, diagnostics: cures && [diagnosticOf(front, cures)] };
  const edit = client.appliesEdits ? undefined : editOf(front, fix);
  if (edit) return { ...action, edit };
  const command = commandOf(front, title, fix);
  return client.appliesEdits && !client.actionLiterals ? command : { ...action, command };
}

export function serveCodeActions(front: Front): void {
  front.connection.onCodeAction(
    unasked(front, ({ textDocument, range, context }) => {
      if (context?.only?.every((kind) => !CodeActionKind.QuickFix.startsWith(kind))) return [];
      const options = {
        asked: context?.triggerKind !== CodeActionTriggerKind.Automatic,
        marked: Boolean(context?.diagnostics.length),
        showsDrafts: front.client.commands,
      };
      const fixes = quickFixes(front.session, front.documents.location(textDocument.uri, range), options);
      return fixes.map((fix) => actionOf(front, fix));
    }),
  );
}
