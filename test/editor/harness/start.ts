import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { startCodeServer } from './code-server';
import { startDesktop } from './desktop';
import { Editor, TIDY_KEY } from './editor';

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  // While tokens lag behind in a worker, braces do not close themselves.
  'editor.experimental.asyncTokenization': false,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.hotExit': 'onExitAndWindowClose',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'window.autoDetectColorScheme': true,
  'window.dialogStyle': 'custom',
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

const TIDYING = [
  'workbench.action.closeQuickOpen',
  'notifications.clearAll',
  'workbench.action.closePanel',
  'workbench.action.closeSidebar',
  'workbench.action.files.saveAll',
  'workbench.action.closeAllGroups',
  'autocite.reload',
  // Shows that the others are done.
  'workbench.action.showCommands',
];

export interface StartOptions {
  /** An empty folder for the editor's data and AutoCite's home. */
  scratch: string;
  workspace: string;
  trusted?: boolean;
  otherPackages?: string[];
  /** For a benchmark's baseline. */
  withoutAutoCite?: boolean;
  settings?: Record<string, unknown>;
  environment?: Record<string, string>;
}

/** A clean VS Code with autocite.vsix installed: code-server where CODE_SERVER names it, else the desktop. */
export async function startEditor(options: StartOptions): Promise<Editor> {
  const { scratch, workspace, trusted = true, otherPackages = [] } = options;
  const userData = join(scratch, 'user-data');
  // A server takes machine-scoped settings from Machine/, and the others from User/.
  for (const folder of ['User', 'Machine'].map((name) => join(userData, name))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...options.settings }));
  }
  const keybindings = [{ key: TIDY_KEY, command: 'runCommands', args: { commands: TIDYING } }];
  writeFileSync(join(userData, 'User/keybindings.json'), JSON.stringify(keybindings));
  const profile = {
    folder: scratch,
    folderArguments: ['--user-data-dir', userData, '--extensions-dir', join(scratch, 'extensions')],
    packages: [...(options.withoutAutoCite ? [] : [resolve('autocite.vsix')]), ...otherPackages],
    workspace,
    trusted,
    environment: { AUTOCITE_HOME: join(scratch, 'home'), ...options.environment },
  };
  const prefix = process.env.CODE_SERVER;
  const editor = new Editor(await (prefix ? startCodeServer(prefix, profile) : startDesktop(profile)));
  await editor.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
  return editor;
}

/** Makes a .vsix of a helper extension, and returns its path. */
export async function packageExtension(source: string, destination: string): Promise<string> {
  const packagePath = join(destination, `${basename(source)}.vsix`);
  const bare = { dependencies: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd: resolve(source), packagePath, ...bare });
  return packagePath;
}
