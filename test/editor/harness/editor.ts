import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { RunningEditor } from './profile';

/** Generous, for a loaded machine: nothing waits this long unless it is failing. */
const PATIENCE_MS = 45_000;

export const TIDY_KEY = 'F9';

const PALETTE = '.quick-input-box input[placeholder*="command"]:focus';

/**
 * Repeats a check until it passes, and throws its last failure if it never does. A check that acts and then waits
 * is given a timeout that grows, so that on a slow machine it does not for ever cut short its own last attempt.
 */
export async function eventually<Result>(
  check: (wait: { timeout: number }) => Result | Promise<Result>,
): Promise<Result> {
  const started = Date.now();
  for (;;) {
    try {
      return await check({ timeout: 2000 + Date.now() - started });
    } catch (error) {
      if (Date.now() - started > PATIENCE_MS) throw error;
      await sleep(100);
    }
  }
}

/** The editor draws spaces as non-breaking ones. */
export async function textsOf(locator: Locator): Promise<string[]> {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

/** A VS Code window, used as an author would: by keys and clicks, and by reading the screen. */
export class Editor {
  readonly page: Page;
  readonly close: () => Promise<void>;

  constructor({ page, close }: RunningEditor) {
    this.page = page;
    this.close = close;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  find(selector: string, text?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText: text }).filter({ visible: true });
  }

  async see(selector: string, text?: string | RegExp): Promise<Locator> {
    const found = this.find(selector, text).first();
    await found.waitFor();
    return found;
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
  }

  type(text: string): Promise<void> {
    return this.page.keyboard.type(text, { delay: 30 });
  }

  /** Waits for the picker or input box with this title. */
  async prompt(title: string): Promise<void> {
    await this.see('.quick-input-title', title);
  }

  pickerRows(text?: string | RegExp): Locator {
    return this.find('.quick-input-list .monaco-list-row', text);
  }

  async pick(text: string | RegExp): Promise<void> {
    await this.pickerRows(text).first().click();
  }

  /** Searches in a picker of many, and ticks the first result. Its text shows that the search is done: it must be new on top. */
  async tick(search: string, text: string): Promise<void> {
    await this.find('.quick-input-box input').fill(search);
    await this.find('.quick-input-list .monaco-list-row.focused', text).click();
    await this.pickerRows(text).locator('[aria-checked="true"], :checked').waitFor();
  }

  /** Answers the input box that has this prompt. */
  async enter(prompt: string, text: string): Promise<void> {
    await this.see('.quick-input-message', prompt);
    await this.find('.quick-input-box input').fill(text);
    await this.press('Enter');
  }

  private async quickOpen(text: string): Promise<void> {
    // An earlier picker may still be closing, and a page hands keys on to the editor with a delay.
    await eventually(async (wait) => {
      await this.press('F1');
      await this.find(PALETTE).waitFor(wait);
    });
    await this.find('.quick-input-box input').fill(text);
  }

  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`);
    await this.pickerRows()
      .filter({ has: this.page.getByText(title, { exact: true }) })
      .first()
      .click();
  }

  /** Opens a file with the cursor just after the first place where its saved text has `after`. */
  async open(file: string, after = ''): Promise<void> {
    const text = readFileSync(file, 'utf8');
    if (!text.includes(after)) throw new Error(`${file} lacks "${after}".`);
    const lines = text.slice(0, text.indexOf(after) + after.length).split('\n');
    const [line, column] = [lines.length, lines.at(-1)!.length + 1];
    await this.quickOpen(`${file}:${line}:${column}`);
    await this.pick(file.split(/[\\/]/).at(-1)!);
    await this.see('.statusbar-item', `Ln ${line}, Col ${column}`);
    await this.inText();
  }

  /** Waits until keys go to the text. */
  async inText(): Promise<void> {
    await this.see('.editor-group-container.active .monaco-editor.focused');
  }

  /** Leaves a panel open beside the text. */
  async returnToText(): Promise<void> {
    await this.find('.tab', '.tex').click();
    await this.inText();
  }

  /** Asks for the hover at the cursor until it has this text. */
  hover(text: string | RegExp): Promise<void> {
    return eventually(async (wait) => {
      await this.press('Escape', 'Ctrl+k', 'Ctrl+i');
      await this.find('.monaco-hover', text).first().waitFor(wait);
    });
  }

  /** Saves the active editor, which shows `file`, until the file passes the check. */
  saved(file: string, check: (text: string) => void): Promise<void> {
    return eventually(async () => {
      await this.press('Ctrl+s');
      check(readFileSync(file, 'utf8'));
    });
  }

  /** The rows of the completion list, top first. */
  async completions(): Promise<string[]> {
    const rows = this.find('.suggest-widget.visible .monaco-list-row');
    const indexed = await rows.evaluateAll((elements) =>
      elements.map(
        (row) => [Number(row.getAttribute('data-index')), (row as HTMLElement).innerText] as const,
      ),
    );
    return indexed.sort(([a], [b]) => a - b).map(([, text]) => text.replace(/\s+/g, ' '));
  }

  async ghostText(): Promise<string> {
    return (await textsOf(this.find('.ghost-text-decoration, .ghost-text-decoration-preview'))).join('');
  }

  /** Opens the quick fixes at the cursor, again if the server had none yet, and chooses one. */
  async quickFix(title: string | RegExp): Promise<void> {
    const row = this.find('.action-widget .monaco-list-row.action', title).first();
    await eventually(async (wait) => {
      await this.press('Escape', 'Ctrl+.');
      await row.waitFor(wait);
    });
    // The widget ignores clicks until the mouse has moved over it.
    await row.hover({ force: true });
    await row.click();
  }

  async answer(question: string | RegExp, button: string | RegExp): Promise<string> {
    const dialog = await this.see('.monaco-dialog-box', question);
    const text = await dialog.innerText();
    await dialog.getByRole('button', { name: button }).click();
    await dialog.waitFor({ state: 'hidden' });
    return text;
  }

  notification(text: string | RegExp): Promise<Locator> {
    return this.see('.notification-toast', text);
  }

  /** Saves and closes everything, for the next test. */
  async tidy(): Promise<void> {
    await eventually(async (wait) => {
      await this.press('Escape', TIDY_KEY);
      await this.find(PALETTE).waitFor(wait);
    });
    await this.press('Escape');
    await this.find('.quick-input-widget, .tabs-container .tab').first().waitFor({ state: 'detached' });
  }

  /** The page in the webview on show. */
  webview(): FrameLocator {
    return this.find('iframe.webview').contentFrame().locator('#active-frame').contentFrame();
  }
}
