import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { BIBLIOGRAPHY, writeProject, writeTrainingLibrary } from './fixtures';
import { eventually } from './harness/editor';
import { editor, it, itWithShortRetrain, openProject, proxy, scratch, services } from './window';

const CORAL = 'Our unpublished secret is that reefs bleach~\\cite{green2009coral}.';
const lookUps = () => services.requests.filter(({ url }) => url.pathname.startsWith('/openalex'));

function storedModels() {
  const folder = join(scratch, 'home/models');
  return existsSync(folder) ? readdirSync(folder) : [];
}

async function fetchFromDrafts() {
  const { tex } = await openProject('Marine heatwaves cause coral bleaching.');
  await editor.quickFix(/Insert related work sentence.*Green/);
  const offer = editor.webview().getByRole('button', { name: 'Fetch abstracts' });
  await offer.click();
  await editor.answer('Fetch abstracts', 'Send');
  return { tex, offer };
}

async function setOpenAlexKey(key, outcome) {
  await editor.command('AutoCite: Set OpenAlex or Semantic Scholar Key');
  await editor.pick(/^OpenAlex/);
  await editor.enter('secret storage', key);
  await editor.notification(`OpenAlex key is ${outcome}`);
}

async function addFolder(folder) {
  mkdirSync(join(folder, 'notes'));
  await editor.command('AutoCite: Add to Library');
  await editor.pick('A folder');
  await editor.pickerRows('..').waitFor();
  // The dialog ignores what it is told while it lists a folder.
  await eventually(async (wait) => {
    const add = editor.find('.quick-input-action .monaco-button', 'Add');
    if (!(await add.count())) return;
    await editor.find('.quick-input-box input').fill(folder + sep, wait);
    await editor.pickerRows('notes').waitFor(wait);
    await add.click(wait);
    await add.waitFor({ state: 'hidden', ...wait });
  });
}

async function addTrainingLibrary(reports = 120) {
  await addFolder(writeTrainingLibrary(join(mkdtempSync(join(scratch, 'field-')), 'materials'), reports));
  await editor.see('.statusbar-item', `${45 + reports} library papers`);
}

describe('going online', () => {
  it('sends nothing when the author declines', async () => {
    await openProject(CORAL);
    await editor.command('AutoCite: Fetch Abstracts for My .bib');
    assert.match(await editor.answer('Fetch abstracts', 'Cancel'), /titles of your references to OpenAlex/);
    await editor.command('AutoCite: Set Up GPU');
    assert.match(await editor.answer('Download', 'Cancel'), /\d+ MB, from/);
    assert.deepEqual(lookUps(), []);
  });

  it('fetches abstracts from a thin draft, keeps the keyboard there, and stops offering to', async () => {
    const { tex, offer } = await fetchFromDrafts();
    await offer.waitFor({ state: 'detached' });
    await editor.webview().locator('article button:focus').waitFor();
    await editor.press('Enter');
    await editor.inText();
    await editor.saved(tex, (text) => assert.match(text, /green2009coral/));
    await editor.open(tex, '{green');
    await editor.hover('forty reefs');
  });

  it('leaves the keyboard in the text if the author went back there during the fetch', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    services.fault = () => held;
    const { tex, offer } = await fetchFromDrafts();
    await editor.webview().locator('button:focus').waitFor();
    await editor.returnToText();
    release();
    await offer.waitFor({ state: 'detached' });
    await editor.press('End');
    await editor.type('%typed');
    await editor.saved(tex, (text) => assert.match(text, /bleaching\.%typed/));
  });

  it('finds related papers with the stored key, through the proxy, and sends no prose', async () => {
    const { bib } = await openProject(CORAL);
    await setOpenAlexKey('stored-key', 'stored');
    await editor.command('AutoCite: Find Related Papers Online');
    await editor.answer('Find related papers', 'Send');
    await editor.command('AutoCite: Focus on Related Work View');
    await editor.see('.sidebar .monaco-list-row', 'Heat Tolerant Algae');
    assert.ok(proxy.tunnels > 0);
    const traffic = JSON.stringify(lookUps());
    assert.ok(traffic.includes('stored-key') && !traffic.includes('unpublished'));
    assert.equal(readFileSync(bib, 'utf8'), BIBLIOGRAPHY);
    await setOpenAlexKey('', 'forgotten');
  });

  it('fetches the entry for a DOI typed as a key', async () => {
    const { bib } = await openProject('Algae adapt~\\cite{10.5555/algae}.', '{10.5');
    await editor.quickFix('Fetch the entry');
    assert.match(await editor.answer('Fetch this entry', 'Send'), /10\.5555\/algae/);
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /Heat Tolerant Algae/));
  });
});

describe('the library and retraining', () => {
  it('adds a folder to the library, and removes it', async () => {
    await openProject(CORAL);
    await addTrainingLibrary();
    await editor.command('AutoCite: Remove from Library');
    await editor.prompt('Remove from Library');
    await editor.pick('materials');
    await editor.pickerRows('materials').locator('[aria-checked="true"], :checked').waitFor();
    await editor.press('Enter');
    await editor.see('.statusbar-item', ', 5 library papers');
  });

  it('recalls what an earlier manuscript said and on which page, and takes it for a draft until told', async () => {
    const { tex } = await openProject(CORAL);
    await addFolder(
      writeProject(scratch, 'Reefs turn white in warm years~\\citep[p.~12]{green2009coral}.').folder,
    );
    await editor.notification('Kept as unpublished');
    await editor.open(tex, '{green');
    await editor.hover(/In your earlier manuscripts[^]*Reefs turn white[^]*p\.\s12/);
    await editor.command('Notifications: Show Notifications');
    await editor.find('.notifications-center .monaco-button', 'Treat as Published').click();
    await editor.answer('Are they all published', 'Treat as Published');
    await editor.returnToText();
    await editor.hover(/How others cite it[^]*Reefs turn white/);
  });

  it('retrains with progress while completion answers, and a cancel changes nothing', async () => {
    await openProject('Violin varnish adds acoustic damping');
    // So many that even a fast machine is still training when Cancel is clicked.
    await addTrainingLibrary(600);
    await editor.command('AutoCite: Retrain');
    const progress = await editor.notification(/Training the networks · \d+ min left/);
    await editor.type(' \\cite{');
    await eventually(async () => assert.match((await editor.completions())[0], /^jones2007violin/));
    await progress.getByRole('button', { name: 'Cancel' }).click();
    await editor.webview().getByText('The model is unchanged').waitFor();
    assert.deepEqual(storedModels(), []);
  });

  itWithShortRetrain('shows the curve and both figures, and can return to the shipped model', async () => {
    await openProject(CORAL);
    await addTrainingLibrary();
    await editor.command('AutoCite: Retrain');
    const page = editor.webview();
    await page.getByRole('img', { name: /Training loss/ }).waitFor();
    const table = await page.locator('table').innerText({ timeout: 120_000 });
    const [before, after] = table.match(/\d\.\d{3}/g);
    await editor.notification(`${before} before and ${after} after`);
    const adopted = /After.*in use/.test(table);
    assert.equal(storedModels().length > 0, adopted);

    await editor.command('AutoCite: Reset Model');
    if (adopted) await editor.answer('Return to the shipped model', 'Reset');
    await editor.notification('The shipped model');
    assert.deepEqual(storedModels(), []);
  });
});
