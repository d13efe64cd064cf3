import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { BEE_BIBLIOGRAPHY } from './fixtures';
import { eventually } from './harness/editor';
import { editor, it, openProject } from './window';

const listStartsWith = (pattern) =>
  eventually(async () => assert.match((await editor.completions())[0], pattern));
const ghostTextIs = (pattern) => eventually(async () => assert.match(await editor.ghostText(), pattern));

/** The paper has been cited for these very words, and they hold its name and its author's. */
const SURE = 'Young tracked zebrafish fin regeneration with ZebraFin';
const CITED_BEFORE = `${SURE}~\\cite{young2015zebrafish}. Fins grow back within weeks.\n\n`;

describe('typing', () => {
  it('ranks the list by the sentence, and leaves out the keys before a comma', async () => {
    const { tex } = await openProject('Lactic acid bacteria drive sourdough fermentation');
    await editor.type(' \\cite{');
    await listStartsWith(/^clark2010lactic.*Lactic Acid Bacteria/);
    await editor.press('Ctrl+Space');
    await editor.see('.suggest-details', /Why: [^]*Cleo Clark/);
    await editor.press('Ctrl+Space');
    await editor.press('Enter');
    await editor.type(',');
    await eventually(async () => {
      const rows = await editor.completions();
      assert.ok(rows.length > 3 && !rows.some((row) => row.includes('clark2010lactic')));
    });
    await editor.type('white 03');
    await listStartsWith(/^2003XyZ/);
    await editor.press('Enter');
    await editor.saved(tex, (text) =>
      assert.match(text, /\\cite\{clark2010lactic,2003XyZ\.\.\.594\.\.665W\}\n/),
    );
  });

  it('gives a library paper its entry when it is taken from the list', async () => {
    const { bib } = await openProject(
      'Optic flow is the odometer of foraging honeybees',
      undefined,
      BEE_BIBLIOGRAPHY,
    );
    await editor.type(' \\cite{');
    await listStartsWith(/^king2018optic/);
    await editor.press('Enter');
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /@article\{king2018optic,/));
    assert.ok(readFileSync(bib, 'utf8').includes(BEE_BIBLIOGRAPHY));
  });

  it('shows the key as ghost text inside a cite command, and Tab takes it', async () => {
    const { tex } = await openProject(`${CITED_BEFORE}As noted, ${SURE}`);
    await editor.type(' \\cite{');
    await listStartsWith(/^young2015zebrafish/);
    await ghostTextIs(/^young2015zebrafish$/);
    await editor.press('Tab');
    await editor.saved(tex, (text) => assert.match(text, /ZebraFin \\cite\{young2015zebrafish\}\n/));
  });

  it('offers the whole citation as ghost text after a clause', async () => {
    const { tex } = await openProject(`${CITED_BEFORE}As noted, ${SURE.slice(0, -3)}`);
    await editor.type('Fin ');
    await ghostTextIs(/\\cite\{young2015zebrafish\}$/);
    await editor.press('Tab');
    await editor.saved(tex, (text) =>
      assert.match(text, /As noted.*ZebraFin[ ~]\\cite\{young2015zebrafish\}\n/),
    );
  });

  it('offers a related-work sentence as ghost text at the end of a paragraph', async () => {
    const paragraph =
      'Honeybees dance~\\citep{baker2005waggle}. King and Knox took optic flow as the odometer of foraging honeybees';
    const { tex, bib } = await openProject(
      `\\section{Related work}\n${paragraph}`,
      paragraph,
      BEE_BIBLIOGRAPHY,
    );
    await editor.type('. ');
    await ghostTextIs(/king2018optic/);
    await editor.press('Tab');
    await editor.saved(tex, (text) => assert.match(text, /honeybees\.\s[^]*\{king2018optic\}[^]*\.\n/));
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /@article\{king2018optic,/));
  });

  it("highlights placeholders within VS Code's own grammar, and fills them", async () => {
    const { tex } = await openProject(
      'Millisecond pulsars show timing noise [?] as in \\cite{?}.',
      'noise [?',
    );
    const colourOf = (text) =>
      editor
        .find('.view-line span span', text)
        .last()
        .evaluate((span) => getComputedStyle(span).color);
    await eventually(async () => {
      assert.equal(await editor.find('.view-line span span', /^\[?\?\]?$/).count(), 2);
      assert.notEqual(await colourOf(/^\?$/), await colourOf('pulsars'));
    });
    await editor.quickFix('Davis 2012');
    await editor.saved(tex, (text) => assert.match(text, /noise[ ~]\\citep?\{davis2012timing\} as in/));
  });
});
