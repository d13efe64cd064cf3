import type { Page } from 'playwright-core';

/** What a fresh editor starts with. */
export interface Profile {
  /** Holds the editor's own data. */
  folder: string;
  /** Its --user-data-dir and --extensions-dir. */
  folderArguments: string[];
  /** The .vsix files to install. */
  packages: string[];
  /** A folder or a .code-workspace file. */
  workspace: string;
  trusted: boolean;
  environment: Record<string, string>;
}

export interface RunningEditor {
  page: Page;
  close(): Promise<void>;
}

export const VIEWPORT = { width: 1280, height: 800 };

export function installArguments({ folderArguments, packages }: Profile): string[] {
  return [...folderArguments, ...packages.flatMap((file) => ['--install-extension', file])];
}

export function startArguments({ folderArguments, trusted }: Profile): string[] {
  return [...folderArguments, '--disable-telemetry', ...(trusted ? ['--disable-workspace-trust'] : [])];
}
