import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { BEE_BIBLIOGRAPHY, MARKUP_TITLE } from './fixtures';
import { eventually, textsOf } from './harness/editor';
import { editor, it, openProject } from './window';

const BEES =
  '\\section{Bees}\nHoneybees dance to report distance~\\cite{baker2005waggle}. They judge it by eye.';
const ROWS = '.sidebar .monaco-list-row';

/** Clicks a button of a paper's row in the Related Work view. */
async function act(name, title = 'Optic Flow') {
  const row = await editor.see(ROWS, title);
  await row.hover();
  await row.getByRole('button', { name }).click();
}

describe("the writer's desk", () => {
  it('lists missed work with its reason, to dismiss, restore and cite', async () => {
    const { tex } = await openProject(BEES, 'by eye');
    await editor.command('AutoCite: Focus on Related Work View');
    await editor.see(ROWS, 'King 2018 · via baker2005waggle');
    const groups = await textsOf(editor.find(`${ROWS}[aria-level="1"]`));
    assert.deepEqual(groups, ['In your .bib, not cited', 'New']);
    await act('Dismiss');
    await (await editor.see(ROWS, 'Dismissed')).click();
    await act('Restore');
    await editor.see(ROWS, 'King 2018 · via baker2005waggle');
    await act('Cite at the Cursor');
    await editor.saved(tex, (text) => assert.match(text, /by eye~\\cite\{king2018optic\}\./));

    const chooseScope = async (scope) => {
      await editor.command('AutoCite: Show Related Work for the Manuscript, Chapter or Section');
      await editor.pick(scope);
    };
    await chooseScope('The section');
    const title = await editor.see('.sidebar .message', 'For “Bees”');
    await chooseScope('The whole manuscript');
    await title.waitFor({ state: 'hidden' });
  });

  it('opens a missed paper at its entry, and drafts a sentence for another', async () => {
    const unlinked = `${BEE_BIBLIOGRAPHY}@book{moss1999, author = {Moss, Max}, title = {Beekeeping}, year = {1999}}`;
    const { tex } = await openProject(BEES, BEES, unlinked);
    await editor.command('AutoCite: Focus on Related Work View');
    await act('Open', 'Beekeeping');
    await editor.see('.tab.active', 'references.bib');
    await act('Draft a Sentence');
    await editor.webview().getByRole('button', { name: 'Insert' }).first().click();
    await editor.saved(tex, (text) => assert.match(text, /by eye\.\s[^]*king2018optic/));
  });

  it('finds several papers by their key binding, by sentence and by search', async () => {
    const { tex } = await openProject('Marine heatwaves cause coral bleaching.', 'bleaching');
    await editor.press('Ctrl+k', 'b');
    await editor.prompt('Find Citation');
    await editor.see('.quick-input-list [data-index="0"]', 'Coral Bleaching');
    await editor.tick('music', 'Violin Varnish');
    await editor.tick('green 2009', 'Coral Bleaching');
    await editor.press('Enter');
    await editor.saved(tex, (text) =>
      assert.match(text, /bleaching.\\citep?\{jones2007violin, ?green2009coral\}\./),
    );
  });

  it('explains a key by hint and hover, goes to its entry and renames it', async () => {
    const body =
      'Galaxies cluster~\\cite{2003XyZ...594..665W}. Bees dance~\\cite{baker2005waggle}.\nAgain~\\cite{baker2005waggle}.';
    const { tex, bib } = await openProject(body, '{baker');
    await editor.see('.view-line', /665W.*White\s2003/);
    await editor.hover(
      /The Waggle Dance[^]*In this manuscript[^]*Again[^]*Dancing bees report how far they flew/,
    );
    await editor.press('Escape', 'Shift+F12');
    await editor.see('.peekview-title', /References \([23]\)/);
    await editor.find('.reference-zone-widget .monaco-list:focus').waitFor();
    await editor.press('Escape');
    await editor.find('.peekview-title').waitFor({ state: 'hidden' });
    await editor.inText();
    await editor.press('F2');
    await editor.find('.rename-box input:focus').fill('waggle');
    await editor.press('Enter');
    await editor.saved(tex, (text) => assert.equal(text.match(/\{waggle\}/g)?.length, 2));
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /@article\{waggle,/));
    await editor.press('F12');
    await editor.see('.tab.active', 'references.bib');
  });

  it('draws a map that works by keyboard, keeps titles as text and loads nothing from outside', async () => {
    const { tex } = await openProject(
      'Ash grounds flights~\\cite{irwin2011volcanic}. It stays aloft.',
      'aloft',
    );
    await editor.command('AutoCite: Show Citation Map');
    const page = editor.webview();
    await page.locator('main:focus canvas').first().waitFor();
    await eventually(async (wait) => {
      await editor.press('Escape', 'ArrowLeft');
      assert.equal(await page.locator('aside h1').innerText(wait), MARKUP_TITLE);
    });
    assert.equal(await page.locator('img, a').count(), 0);
    const policy = await page.locator('meta[http-equiv]').getAttribute('content');
    assert.match(policy, /^default-src 'none'; script-src [^;]+; style-src [^;]+$/);

    await editor.press('ArrowRight');
    await page.locator('aside h1', { hasNotText: MARKUP_TITLE }).waitFor();
    const author = /^\w+/.exec(await page.locator('aside p').first().innerText())[0].toLowerCase();
    await editor.press('Enter');
    await editor.inText();
    await editor.saved(tex, (text) => assert.match(text, new RegExp(`aloft~\\\\cite\\{(${author}|2003XyZ)`)));
  });

  it('redraws the map in the colours of a new theme', async () => {
    await openProject(BEES);
    await editor.command('AutoCite: Show Citation Map');
    const hasColourOfText = (wait) =>
      editor
        .webview()
        .locator('canvas')
        .last()
        .evaluate(
          (canvas) => {
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            const text = getComputedStyle(canvas).getPropertyValue('--vscode-editor-foreground');
            const pixel = `,${text.match(/\w\w/g).map((hex) => parseInt(hex, 16))},255,`;
            return data.join().includes(pixel.repeat(4).replaceAll(',,', ','));
          },
          undefined,
          wait,
        );
    for (const colorScheme of ['light', 'dark']) {
      await editor.page.emulateMedia({ colorScheme });
      await editor.webview().locator(`body.vscode-${colorScheme}`).waitFor();
      await eventually(async (wait) => assert.ok(await hasColourOfText(wait)));
    }
    await editor.page.emulateMedia({ colorScheme: 'light' });
  });

  it('walks a newcomer to a first suggestion, missed work, a library and a retrain', async () => {
    await editor.command('Welcome: Open Walkthrough...');
    await editor.pick('Get Started with AutoCite');
    await (await editor.see('.monaco-button', 'Open the Example')).click();
    await editor.see('.statusbar-item', 'AutoCite: 40 entries');
    await editor.inText();
    await editor.type(' \\cite{');
    await eventually(async () => assert.match((await editor.completions())[0], /^velickovic2018graph/));

    await editor.find('.tab', 'Welcome').click();
    const step = async (title, button) => {
      await editor.find('.getting-started-step .step-title', title).click();
      await editor.find('.getting-started-step.expanded .monaco-button', button).click();
    };
    await step('See the work that you missed', 'Show Related Work');
    await editor.see(ROWS, 'In your .bib, not cited');
    await step('Retrain', 'Retrain');
    await editor.notification('too little to retrain on');
    await step('Build a library', 'Add to Library');
    await editor.prompt('Add to Library');
  });
});
