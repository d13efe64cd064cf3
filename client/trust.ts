import { window, workspace } from 'vscode';

/** For whatever starts a process or uses the network. */
export function requireTrust(): void {
  if (!workspace.isTrusted) throw new Error('AutoCite only reads in a workspace that you have not trusted.');
}

export async function agrees(question: string, detail: string, answer: string): Promise<boolean> {
  return (await window.showInformationMessage(question, { modal: true, detail }, answer)) === answer;
}
