import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Editor } from './editor';

/** A kind of window. Starting an editor is slow, so tests that pass hand theirs on. */
export interface Stage {
  start(scratch: string): Promise<Editor>;
  /** Takes back what a test may have changed outside the editor. */
  reset?(): void;
}

let current: { stage: Stage; scratch: string; editor?: Editor; clean: boolean } | undefined;

async function discard(): Promise<void> {
  if (!current) return;
  const { editor, scratch } = current;
  current = undefined;
  await editor?.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}

async function play(stage: Stage, test: () => Promise<void>): Promise<void> {
  if (current?.stage !== stage || !current.clean) await discard();
  const window = (current ??= {
    stage,
    scratch: realpathSync(mkdtempSync(join(tmpdir(), 'autocite-editor-'))),
    clean: false,
  });
  window.clean = false;
  window.editor ??= await stage.start(window.scratch);
  await test();
  stage.reset?.();
  await window.editor.tidy();
  window.clean = true;
}

/**
 * An `it` for tests on this stage. A failure is printed even if the retry passes, leaves a picture in .vscode-test/,
 * and costs the window: the retry, like any later test, starts in a new one.
 */
export function scenarios(stage: Stage): (title: string, test: () => Promise<void>) => void {
  return (title, test) =>
    it(title, async () => {
      try {
        await play(stage, test);
      } catch (error) {
        console.log(`    FAILED ATTEMPT at "${title}":\n${(error as Error).stack}`);
        await current?.editor?.page.screenshot({ path: `.vscode-test/${title.replace(/\W+/g, '-')}.png` });
        throw error;
      }
    });
}

after(discard);
