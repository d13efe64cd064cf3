import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIBLIOGRAPHY } from './fixtures';
import { eventually } from './harness/editor';
import { editor, it, openProject, scratch, services } from './window';

const PARAGRAPH =
  'Foraging honeybees dance to report distance~\\citep{baker2005waggle}. Their odometer may be optic flow.';

/** Returns the page once its first draft has the focus. */
async function showDrafts() {
  await editor.quickFix(/Insert related work sentence.*King/);
  const page = editor.webview();
  await page.locator('article button:focus').waitFor();
  return page;
}

async function closeDrafts() {
  await editor.press('Escape');
  await backInText();
}

async function backInText() {
  await editor.find('.tab', 'Drafts').waitFor({ state: 'detached' });
  await editor.inText();
}

describe('drafts', () => {
  it('inserts a sentence with its entry in an unopened .bib, and one undo takes both back', async () => {
    const { tex, bib } = await openProject(PARAGRAPH);
    const before = readFileSync(tex, 'utf8');
    const first = (await showDrafts()).locator('article').first();
    assert.match(await first.locator('dl').innerText(), /optic flow/i);
    const sentence = await first.locator('.latex').innerText();
    assert.match(sentence, /\{king2018optic\}/);
    assert.equal(readFileSync(bib, 'utf8'), BIBLIOGRAPHY);

    await editor.press('Enter');
    await backInText();
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /@article\{king2018optic,/));
    await editor.saved(tex, (text) =>
      assert.ok(text.replace(/\s+/g, ' ').includes(`${PARAGRAPH} ${sentence}`), text),
    );

    await editor.press('Ctrl+z');
    await eventually(() => assert.equal(readFileSync(bib, 'utf8'), BIBLIOGRAPHY));
    await editor.saved(tex, (text) => assert.equal(text, before));
  });

  it('leaves the author a placeholder for how the work differs', async () => {
    const { tex, bib } = await openProject(PARAGRAPH);
    const page = await showDrafts();
    await page.getByLabel('We differ').check();
    await page.locator('article', { hasText: 'TODO' }).first().getByRole('button').click();
    await backInText();
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /king2018optic/));
    await editor.see('.monaco-editor.focused .snippet-placeholder');
    await editor.type('study ants');
    await editor.saved(tex, (text) => assert.match(text, /we\s+study ants\./));
    await eventually(async () => {
      await editor.press('Ctrl+z', 'Ctrl+s');
      assert.doesNotMatch(readFileSync(tex, 'utf8'), /king2018optic/);
    });
    await eventually(() => assert.equal(readFileSync(bib, 'utf8'), BIBLIOGRAPHY));
  });

  it('keeps its place while the author edits the text', async () => {
    const { tex } = await openProject(PARAGRAPH, 'optic flow.');
    const page = await showDrafts();
    await editor.returnToText();
    await editor.press('ArrowUp', 'End');
    await editor.type('\nA new first line.');
    await editor.saved(tex, (text) => assert.match(text, /first line\./));
    await eventually(async (wait) => {
      if (await editor.find('.tab', 'Drafts').count())
        await page.locator('article button').first().click(wait);
      await editor.find('.tab', 'Drafts').waitFor({ state: 'detached', ...wait });
    });
    await editor.saved(tex, (text) =>
      assert.ok(text.includes(PARAGRAPH) && /be optic flow\.\s[^]*king2018optic/.test(text), text),
    );
  });

  it('drafts related work from papers ticked across searches', async () => {
    const { tex } = await openProject('\\section{Related work}\nViolin varnish adds acoustic damping.');
    await editor.command('AutoCite: Draft Related Work');
    await editor.prompt('Draft Related Work');
    await editor.tick('aqueduct', 'Roman Aqueduct');
    await editor.tick('jones', 'Violin Varnish');
    await editor.press('Enter');
    await editor.webview().getByRole('button', { name: 'Insert' }).click();
    await backInText();
    await editor.saved(tex, (text) =>
      assert.ok(/evans2008roman/.test(text) && /jones2007violin/.test(text), text),
    );
  });

  it('asks the writer only once the author has set it up, with its key', async () => {
    const sent = () => services.requests.filter(({ url }) => url.pathname.endsWith('/chat/completions'));
    const content = '[CITE] show that honeybees measure distance by optic flow.';
    services.fault = () => ({ body: { choices: [{ message: { content } }] } });
    await openProject(PARAGRAPH);
    await showDrafts();
    await closeDrafts();
    assert.equal(sent().length, 0);

    await editor.command('AutoCite: Set Up Writer');
    await editor.pick('OpenAI-compatible');
    await editor.enter('The address', `${services.address}/v1`);
    await editor.enter("The model's name", 'small');
    await editor.enter('Its key', 'secret-key');
    await editor.notification('The writer is on');
    await (await showDrafts()).locator('article', { hasText: /writer/ }).waitFor();
    assert.equal(sent()[0].headers.authorization, 'Bearer secret-key');
    const settings = ['User', 'Machine']
      .map((name) => readFileSync(join(scratch, 'user-data', name, 'settings.json')))
      .join();
    assert.ok(settings.includes(`${services.address}/v1`) && !settings.includes('secret-key'));

    await closeDrafts();
    await editor.command('AutoCite: Set Up Writer');
    await editor.pick('None');
    await editor.notification('The writer is off');
  });
});
