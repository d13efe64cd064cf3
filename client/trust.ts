import { workspace } from 'vscode';

/** For whatever starts a process or uses the network. */
export function requireTrust(): void {
  if (!workspace.isTrusted) throw new Error('AutoCite only reads in a workspace that you have not trusted.');
}
