import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { messageOf, UserError } from '../errors';
import type { Session } from '../features/session';
import type { Settings } from '../protocol';
import type { Client } from './client';
import type { Documents } from './documents';

/** What the handlers of one connection share. */
export interface Front {
  connection: Connection;
  documents: Documents;
  session: Session;
  client: Client;
  settings: Settings;
}

type Handler<Params, Result> = (params: Params, token: CancellationToken) => Result | Promise<Result>;

export function logFailure({ connection }: Pick<Front, 'connection'>, error: unknown): void {
  if (!(error instanceof UserError))
    connection.console.error((error instanceof Error && error.stack) || String(error));
}

/** For what the author asked for: a failure is answered with its message. */
export function asked<Params, Result>(
  front: Front,
  handler: Handler<Params, Result>,
): Handler<Params, Result | ResponseError<never>> {
  return async (params, token) => {
    if (token.isCancellationRequested)
      return new ResponseError<never>(LSPErrorCodes.RequestCancelled, 'Cancelled.');
    try {
      return await handler(params, token);
    } catch (error) {
      logFailure(front, error);
      return new ResponseError<never>(LSPErrorCodes.RequestFailed, messageOf(error));
    }
  };
}

/** For what the editor requests by itself: a failure is logged and answered with nothing, so nothing pops up. */
export function unasked<Params, Result>(
  front: Front,
  handler: (params: Params) => Result | undefined,
): (params: Params, token: CancellationToken) => Result | null {
  return (params, token) => {
    try {
      return token.isCancellationRequested ? null : (handler(params) ?? null);
    } catch (error) {
      logFailure(front, error);
      return null;
    }
  };
}
