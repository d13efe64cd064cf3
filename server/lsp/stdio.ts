import { createConnection } from 'vscode-languageserver/node';
import { locateHome } from '../home';
import { serve } from './server';

export function serveStdio(): void {
  // Standard output carries the protocol, so a library's remarks must not land there.
  globalThis.console = new console.Console(process.stderr);
  serve(createConnection(process.stdin, process.stdout), locateHome());
}
