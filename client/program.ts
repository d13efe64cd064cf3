import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { workspace } from 'vscode';

/** The `autocite` command, which is both the language server and every long job. */
export const program = {
  file: join(__dirname, 'cli.js'),
  /** It runs in the extension's folder, so that nothing in a workspace is found as a program or module. */
  folder: dirname(__dirname),
};

/** Makes the editor's executable act as Node, and hands it the editor's proxy. */
export function programEnvironment(): NodeJS.ProcessEnv {
  const http = workspace.getConfiguration('http');
  const proxy = http.get<string>('proxy');
  const noProxy = http.get<string[]>('noProxy', []).join(',');
  return {
    ...process.env,
    ELECTRON_RUN_AS_NODE: '1',
    // Both spellings, since an inherited lower-case one would win.
    ...(proxy && { HTTPS_PROXY: proxy, https_proxy: proxy, HTTP_PROXY: proxy, http_proxy: proxy }),
    ...(noProxy && { NO_PROXY: noProxy, no_proxy: noProxy }),
  };
}

/** Runs a quick command and returns what it printed. A failure carries the command's own message. */
export function askProgram(command: string[], environment?: NodeJS.ProcessEnv): Promise<string> {
  const options = {
    cwd: program.folder,
    env: { ...programEnvironment(), ...environment },
    maxBuffer: Infinity,
  };
  return new Promise((resolve, reject) =>
    execFile(process.execPath, [program.file, ...command], options, (error, output, complaint) =>
      error ? reject(new Error(complaint.trim() || error.message)) : resolve(output.trim()),
    ),
  );
}
