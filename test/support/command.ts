import { execFile } from 'node:child_process';
import { assetPath } from '../../model/assets';

/** Runs the built `autocite` in a fixture's folder, with the fixture's AUTOCITE_HOME. */
export function commandIn({ folder, home }: { folder: string; home: string }, env = {}) {
  const options = { cwd: folder, env: { ...process.env, ...env, AUTOCITE_HOME: home } };
  return (...args: string[]) =>
    new Promise<{ code: unknown; out: string; errors: string }>((ended) =>
      execFile(process.execPath, [assetPath('dist/cli.js'), ...args], options, (error, out, errors) =>
        ended({ code: error ? (error.code ?? error.signal) : 0, out, errors }),
      ),
    );
}
