import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { locateHome } from '../home';
import { serve } from './server';

export function serveStdio(): void {
  // Standard output carries the protocol, so a library's remarks must not land there.
  globalThis.console = new console.Console(process.stderr);
  // Left to itself, V8 lets garbage grow to three times what is in use: hundreds of megabytes, in a book.
  setFlagsFromString('--heap-growing-percent=70');
  serve(createConnection(process.stdin, process.stdout), locateHome());
}
