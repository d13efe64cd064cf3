import { expect, test } from 'vitest';
import { CodeActionTriggerKind } from 'vscode-languageserver';
import type { Action, Drafts, PaperInfo } from '../../server/protocol';
import { openEditor } from '../support/editor';
import type { LspClient } from '../support/lsp-client';
import { article, BIB, withLibrary } from './sample';

const PARAGRAPH = String.raw`The nodes of a graph can be given vectors that are learned from the links~\cite{vaswani2017attention}.`;
const IN_VS_CODE = { initializationOptions: { clientCommands: true } };

async function idOf(editor: LspClient, text: string) {
  const { uri, position } = editor.place;
  const [{ id }] = await editor.request<PaperInfo[]>('autocite/search', {
    uri,
    text,
    selection: { start: position, end: position },
  });
  return id;
}

const drafts = async (editor: LspClient, words: string, options = {}) =>
  editor.request<Drafts>('autocite/drafts', {
    place: editor.place,
    id: await idOf(editor, words),
    ...options,
  });
const apply = (editor: LspClient, action: Action) =>
  editor.run<boolean>({ command: 'autocite.apply', arguments: [action] });

test('the quick fix offers three papers that are not cited yet', async () => {
  const editor = await openEditor(article(`${PARAGRAPH}‸`), IN_VS_CODE);
  const titles = (await editor.quickFixes()).map(({ title }) => title);
  expect(titles).toHaveLength(3);
  for (const title of titles)
    expect(title).toMatch(/^Insert related work sentence: (Perozzi|Blake|Hochreiter)/);
});

test('unasked, it is offered only at the end of a paragraph', async () => {
  const editor = await openEditor(article(`${PARAGRAPH}‸`), IN_VS_CODE);
  expect(await editor.quickFixes(CodeActionTriggerKind.Automatic)).toHaveLength(3);
  editor.cursor.offset -= 60;
  expect(await editor.quickFixes(CodeActionTriggerKind.Automatic)).toEqual([]);
});

test.each([
  ['takes commands', undefined],
  ['announces nothing', {}],
])('in an editor that %s, the sentence and its entry are one edit', async (_, capabilities) => {
  const project = await withLibrary(
    article('Graph convolutional networks classify the nodes of a graph.‸', { bib: '' }),
  );
  const editor = await openEditor(project, { capabilities });
  await editor.accept((await editor.quickFixes()).find(({ title }) => title.includes('kipf2017semi'))!);
  expect(editor.undoSteps).toBe(1);
  expect(editor.text()).toMatch(/of a graph\.\s.*\\cite\{kipf2017semi\}/s);
  expect(editor.text(project.path('refs.bib'))).toContain('@inproceedings{kipf2017semi,');
});

test('from within a sentence, the new one goes behind it', async () => {
  const editor = await openEditor(article('The nodes of a ‸graph can be given vectors. That is useful.'));
  await apply(editor, (await drafts(editor, 'deepwalk')).drafts[0].action);
  expect(editor.text()).toMatch(
    /The nodes of a graph can be given vectors\.\s.*perozzi2014deepwalk.*\sThat is useful\./s,
  );
});

test('drafts come with their evidence, and the bare citation comes last', async () => {
  const editor = await openEditor(article(`${PARAGRAPH} ‸`));
  const offered = await drafts(editor, 'deepwalk');
  expect(offered.drafts[0].evidence[0].text).toContain('DeepWalk');
  expect(offered.drafts.at(-1)!.latex).toBe(String.raw`\cite{perozzi2014deepwalk}`);
  expect([offered.thin, (await drafts(editor, 'hochreiter')).thin]).toEqual([false, true]);
});

test('words already typed are continued, not repeated', async () => {
  const editor = await openEditor(article(`${PARAGRAPH} More recently, ‸`));
  await apply(editor, (await drafts(editor, 'deepwalk')).drafts[0].action);
  expect(editor.text().match(/More recently/g)).toHaveLength(1);
  expect(editor.text()).toMatch(/More recently,\s[^.]*(et al\.)?[^.]*perozzi2014deepwalk/);
});

test('an intent leaves a tab stop for what only the author knows', async () => {
  const editor = await openEditor(article(`${PARAGRAPH} ‸`));
  await apply(editor, (await drafts(editor, 'deepwalk', { intent: 'contrast' })).drafts[0].action);
  expect(editor.text()).toContain('${1:');
});

test('a paper can be added to the citation at the cursor', async () => {
  const editor = await openEditor(
    article(String.raw`Sequences can be read~\cite[see][]{vaswani‸2017attention}.`),
  );
  const joined = (await drafts(editor, 'hochreiter')).drafts.find(
    ({ origin }) => origin === 'added to this citation',
  );
  await apply(editor, joined!.action);
  expect(editor.text()).toContain(String.raw`\cite[see][]{vaswani2017attention,hochreiter1997long}.`);
});

test('related work cites each chosen paper, and adds the entries that are missing', async () => {
  const project = await withLibrary(article(`${PARAGRAPH}\n\n‸`));
  const editor = await openEditor(project);
  const ids = await Promise.all(['deepwalk', 'kipf', 'hochreiter'].map((words) => idOf(editor, words)));
  const { drafts } = await editor.request<Drafts>('autocite/relatedWork', { place: editor.place, ids });
  await apply(editor, drafts[0].action);
  for (const key of ['perozzi2014deepwalk', 'kipf2017semi', 'hochreiter1997long'])
    expect(editor.text()).toContain(key);
  await expect.poll(() => project.read('refs.bib')).toContain('{kipf2017semi,');
});

test('the editor is asked to write only when named, and the offline draft outlives its failure', async () => {
  const editor = await openEditor(article(`A private result stands here.\n\n${PARAGRAPH} ‸`));
  const prompts: string[] = [];
  editor.connection.onRequest('autocite/write', ({ prompt }) => {
    prompts.push(prompt);
    throw new Error('No model is installed.');
  });
  const offline = await drafts(editor, 'deepwalk');
  expect(prompts).toEqual([]);
  const written = await drafts(editor, 'deepwalk', { writer: { kind: 'editor' } });
  expect(prompts.join()).toContain('DeepWalk');
  expect(prompts.join()).not.toContain('private result');
  expect(written.drafts[0].latex).toBe(offline.drafts[0].latex);
  expect(written.notes.join()).toContain('No model is installed.');
});

test('in another language, only the citation is offered', async () => {
  const german =
    'Die Knoten eines Graphen lassen sich durch Vektoren darstellen, welche aus zufälligen Wegen gelernt werden. ' +
    'Solche Verfahren wurden seit einigen Jahren ausführlich untersucht und vielfach erfolgreich eingesetzt‸.';
  const editor = await openEditor(article(german));
  expect((await editor.quickFixes())[0].title).toMatch(/^Cite .*English only/);
  const offered = await drafts(editor, 'deepwalk');
  expect(offered.drafts.map(({ latex }) => latex)).toEqual([String.raw`~\cite{perozzi2014deepwalk}`]);
  expect(offered.notes.join()).toContain('English only');
});

test.each([
  ['DeepWalk learns social representations [‸?].', String.raw`representations~\cite{perozzi2014deepwalk}.`],
  [
    String.raw`DeepWalk learns social representations \citep[p.~2]{?‸}.`,
    String.raw`\citep[p.~2]{perozzi2014deepwalk}.`,
  ],
])('the placeholder in "%s" is filled', async (body, filled) => {
  const editor = await openEditor(article(body));
  await editor.accept((await editor.quickFixes(CodeActionTriggerKind.Automatic))[0]);
  expect(editor.text()).toContain(filled);
});

test('nothing is inserted into text that has changed since the fix was offered', async () => {
  const editor = await openEditor(article(`${PARAGRAPH}‸`));
  const [fix] = await editor.quickFixes();
  editor.type(' More.');
  const typed = editor.text();
  await editor.accept(fix);
  expect(editor.text()).toBe(typed);
  expect(editor.messages).toEqual([expect.stringContaining('The text has changed')]);
});

test('an entry goes behind what the .bib has gained since the fix was offered', async () => {
  const project = await withLibrary(article('Graph convolutional networks classify nodes [?]‸.'));
  const editor = await openEditor(project);
  const fix = (await editor.quickFixes()).find(({ title }) => title.includes('Kipf'))!;
  const grown = `@misc{first, title = {Added Meanwhile}}\n${BIB}`;
  project.write('refs.bib', grown);
  await editor.accept(fix);
  expect(editor.text(project.path('refs.bib')).startsWith(`${grown}\n@inproceedings{kipf2017semi,`)).toBe(
    true,
  );
});

test('an exported .bib is left alone: a new one is made and declared in the same edit', async () => {
  const bib = `% Automatically generated by Mendeley Desktop\n${BIB}`;
  const project = await withLibrary(article('Graph convolutional networks classify nodes [?]‸.', { bib }));
  const editor = await openEditor(project);
  await editor.accept((await editor.quickFixes()).find(({ title }) => title.includes('Kipf'))!);
  expect(editor.text()).toContain(String.raw`\bibliography{refs,extra-references}`);
  await expect.poll(() => project.read('extra-references.bib')).toContain('{kipf2017semi,');
  expect([editor.undoSteps, project.read('refs.bib')]).toEqual([1, bib]);
});

test('nothing is cited in the preamble', async () => {
  const editor = await openEditor(article(PARAGRAPH));
  editor.cursor.offset = 0;
  expect(
    await apply(editor, { kind: 'cite', place: editor.place, ids: [await idOf(editor, 'deepwalk')] }),
  ).toBe(false);
  expect(editor.messages).toEqual([expect.stringContaining('Put the cursor in the text')]);
  await expect(drafts(editor, 'deepwalk')).rejects.toThrow('Put the cursor in the text');
});
