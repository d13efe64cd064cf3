import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron } from 'playwright-core';
import { installArguments, startArguments, VIEWPORT, type Profile, type RunningEditor } from './profile';

/** The current stable VS Code, downloaded into .vscode-test/. */
export async function startDesktop(profile: Profile): Promise<RunningEditor> {
  const executablePath = await downloadAndUnzipVSCode();
  await runVSCodeCommand(installArguments(profile));
  const inherited = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE');
  const application = await _electron.launch({
    executablePath,
    args: [
      ...startArguments(profile),
      '--disable-updates',
      '--skip-release-notes',
      '--use-inmemory-secretstorage',
      profile.workspace,
    ],
    env: { ...(Object.fromEntries(inherited) as Record<string, string>), ...profile.environment },
  });
  const page = await application.firstWindow();
  await page.setViewportSize(VIEWPORT);
  return { page, close: () => application.close() };
}
