import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { BIBLIOGRAPHY } from './fixtures';
import { eventually, textsOf } from './harness/editor';
import { editor, it, openProject } from './window';

async function problemsAre(...codes) {
  await editor.command('Problems: Focus on Problems View');
  await eventually(async () => {
    assert.deepEqual((await textsOf(editor.find('.markers-panel .marker-code'))).sort(), codes);
  });
}

describe('checks', () => {
  it('reports an undefined key and a broken entry, and mends the key', async () => {
    const body = 'Ice melts~\\cite{adams2001glaicer}.\nLater~\\cite{soon}. % autocite: ignore';
    const { tex } = await openProject(
      body,
      '{adams',
      `@article{broken,\n  title = {Half typed\n\n${BIBLIOGRAPHY}`,
    );
    await editor.quickFix('Change to adams2001glacier');
    await editor.saved(tex, (text) => assert.match(text, /\\cite\{adams2001glacier\}/));
    await problemsAre('broken-entry');
  });

  it('finds a sentence that needs a citation, on request', async () => {
    const claim =
      'Previous studies by Green and others have shown that many recently proposed methods, such as Bayesian networks, Gaussian processes and Markov models, which have been widely used in the literature, can predict coral bleaching on the Great Barrier Reef after marine heatwaves';
    const { tex } = await openProject(`${claim}.\n\nWe thank our colleagues.`);
    await editor.command('AutoCite: Find Sentences That Need a Citation');
    await editor.pick(/Previous studies[^]*Green 2009/);
    await editor.see('.quick-input-list [data-index="0"]', 'Coral Bleaching after');
    await editor.press('Enter');
    await editor.saved(tex, (text) => assert.match(text, /heatwaves.\\citep?\{green2009coral\}\./));
  });

  it('reports a paper under two keys, a published preprint and a retraction, and mends the first two', async () => {
    const more = `
@article{reef, author = {G. Green}, title = {Coral bleaching after marine heatwaves}, year = {2009}}
@article{flow, author = {King, Kim and Knox, Kai}, title = {Optic Flow as the Odometer of Foraging Honeybees},
  journal = {arXiv preprint arXiv:1801.00001}, year = {2018}}
@article{gone, author = {Doe, Jane}, title = {RETRACTED: A Generic Result}, year = {2010}}`;
    const body = 'Reefs~\\cite{green2009coral,reef}.\nBees~\\cite{flow}.\nOnce~\\cite{gone}.';
    const { tex } = await openProject(body, body, BIBLIOGRAPHY + more);
    await problemsAre('duplicate-paper', 'preprint-published', 'retracted-paper');
    await editor.open(tex, ',re');
    await editor.quickFix('Cite green2009coral throughout');
    await editor.saved(tex, (text) => assert.match(text, /\{green2009coral\}/));
    await editor.open(tex, '{fl');
    await editor.quickFix('Cite the published version');
    await editor.saved(tex, (text) => assert.match(text, /\{king2018optic\}/));
    await problemsAre('retracted-paper');
  });

  it('gives an undefined key the entry of a library paper', async () => {
    const { bib } = await openProject('Bees see flow~\\cite{King2018}.', '{King');
    await editor.quickFix('from your library as King2018');
    await eventually(() => assert.match(readFileSync(bib, 'utf8'), /\{King2018,[^@]*Optic Flow/));
  });

  it('makes one problem of a missing .bib, and says so in the status bar', async () => {
    const { bib } = await openProject('Ice~\\cite{adams2001glacier} and reefs~\\cite{green2009coral}.');
    rmSync(bib);
    await (await editor.see('.statusbar-item:has(.codicon-warning)', 'AutoCite')).hover();
    await editor.see('.monaco-hover', /Cannot find references/);
    await problemsAre('missing-bibliography');
  });
});
