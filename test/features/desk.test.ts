import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { CitationMap, CitationNeed, MissedWork, PaperInfo } from '../../server/protocol';
import { openEditor } from '../support/editor';
import type { LspClient } from '../support/lsp-client';
import { article, withLibrary } from './sample';

const BODY = String.raw`\section{Sequences}
The Transformer relies on attention~\cite{vaswani2017attention}.
\section{Dark energy and the power spectrum of galaxies}
\subsection{Surveys}
Baryonic oscillations serve as a ruler‸.`;

const labels = (papers: PaperInfo[]) => papers.map(({ label }) => label);
const missed = (editor: LspClient, scope = 'manuscript') =>
  editor.request<MissedWork>('autocite/missed', { ...editor.place, scope });

function search(editor: LspClient, text: string, selected = 0) {
  const { uri, position } = editor.place;
  const selection = { start: { ...position, character: position.character - selected }, end: position };
  return editor.request<PaperInfo[]>('autocite/search', { uri, text, selection });
}

test('missed work tells the uncited entries from new papers, and which references lead to them', async () => {
  const { inBibliography, notInBibliography } = await missed(
    await openEditor(await withLibrary(article(BODY))),
  );
  expect(labels(inBibliography).sort()).toEqual([
    'Blake and Glazebrook 2003',
    'Hochreiter and Schmidhuber 1997',
    'Perozzi et al. 2014',
  ]);
  expect(labels(notInBibliography).sort()).toEqual(['Doe 2021', 'Kipf 2017']);
  expect(notInBibliography.find(({ label }) => label === 'Kipf 2017')!.via).toEqual(['vaswani2017attention']);
});

test('missed work follows the section at the cursor', async () => {
  const { heading, inBibliography } = await missed(await openEditor(article(BODY)), 'section');
  expect([heading, inBibliography[0].link]).toEqual([
    'Dark energy and the power spectrum of galaxies',
    'https://doi.org/10.1086/376983',
  ]);
});

test('a dismissal outlasts the session, holds for the quick fix, and can be undone', async () => {
  const project = article(BODY);
  const first = await openEditor(project);
  const [{ id }] = await search(first, 'blake');
  await first.request('autocite/dismiss', { ...first.document, id, dismissed: true });

  const second = await openEditor(project, { initializationOptions: { clientCommands: true } });
  const lists = await missed(second);
  expect([labels(lists.dismissed), lists.inBibliography.length]).toEqual([['Blake and Glazebrook 2003'], 2]);
  expect((await second.quickFixes()).map(({ title }) => title.includes('Blake'))).toEqual([false, false]);
  await second.request('autocite/dismiss', {
    ...second.document,
    id: lists.dismissed[0].id,
    dismissed: false,
  });
  expect((await missed(first)).inBibliography).toHaveLength(3);
});

test('dismissals follow a project that moves, and pass to no other', async () => {
  const project = article(BODY);
  const first = await openEditor(project);
  const [{ id }] = await search(first, 'blake');
  await first.request('autocite/dismiss', { ...first.document, id, dismissed: true });
  const dismissedIn = async (body) =>
    labels((await missed(await openEditor({ ...article(body), home: project.home }))).dismissed);
  expect(await dismissedIn(BODY)).toEqual([]);
  rmSync(project.path('main.tex'));
  expect(await dismissedIn(BODY)).toEqual(['Blake and Glazebrook 2003']);
  expect(await dismissedIn('Other work~\\cite{hochreiter1997long}‸.')).toEqual([]);
});

test('search ranks by the selection, or by the meaning of the words, and cites several papers at once', async () => {
  const editor = await openEditor(
    article('Dark energy and baryonic oscillations in galaxy surveys need long short-term memory‸.'),
  );
  const [selected] = await search(editor, '', 'long short-term memory'.length);
  const [meant] = await search(editor, 'astronomy');
  await editor.run({
    command: 'autocite.apply',
    arguments: [{ kind: 'cite', place: editor.place, ids: [selected.id, meant.id] }],
  });
  expect(editor.text()).toContain(String.raw`memory~\cite{hochreiter1997long,2003ApJ...594..665B}.`);
});

test('the map joins the manuscript to its references, and those to the suggestions', async () => {
  const editor = await openEditor(await withLibrary(article(BODY)));
  const { nodes, edges } = await editor.request<CitationMap>('autocite/map', editor.document);
  const name = (id: string) => nodes.find((node) => node.id === id)!.label;
  expect(edges.map(({ from, kind, to }) => `${name(from)} ${kind} ${name(to)}`)).toEqual(
    expect.arrayContaining([
      'This manuscript cites Vaswani et al. 2017',
      'Vaswani et al. 2017 leads-to Kipf 2017',
      'Vaswani et al. 2017 alike Perozzi et al. 2014',
    ]),
  );
});

test('on request, a claim about earlier work is listed with candidates, and the outline of the paper is not', async () => {
  const claim =
    'Long short-term memory was first proposed by Hochreiter and Schmidhuber, and has been widely used in previous work';
  const body = `\\section{Introduction}\n${claim}.\nThe rest of this paper is organized as follows.\n${claim} too. % autocite: ignore`;
  const editor = await openEditor(article(body));
  const needs = await editor.request<CitationNeed[]>('autocite/citationNeeds', editor.document);
  expect(
    needs.map(({ sentence, candidates, place }) => [sentence, candidates[0].key, place.position.character]),
  ).toEqual([[`${claim}.`, 'hochreiter1997long', claim.length]]);
  expect(editor.diagnostics.get(editor.cursor.file)).toEqual([]);
});

test('the status says what is loaded, or why there is nothing to suggest', async () => {
  const project = await withLibrary(article(BODY));
  const status = await (await openEditor(project)).settle();
  expect(status).toMatchObject({
    papers: 4,
    sentences: 3,
    roots: [project.path('main.tex')],
    manuscript: { entries: 4, cited: 1 },
  });
  expect((await (await openEditor(article('Text.', { bib: '' }))).settle()).problem).toMatch(
    /^refs\.bib has no entries/,
  );
});

test.each([
  ['It needs a mem‸ory of sorts.', String.raw`It needs a memory~\cite{hochreiter1997long} of sorts.`],
  ['It needs a memory.‸', String.raw`It needs a memory~\cite{hochreiter1997long}.`],
  [String.raw`One.\cite{vaswani2017attention} Two.‸`, String.raw`Two.~\cite{hochreiter1997long}`],
])('a paper picked at "%s" is cited where this author would put it', async (body, cited) => {
  const editor = await openEditor(article(body));
  const [{ id }] = await search(editor, 'hochreiter');
  await editor.run({
    command: 'autocite.apply',
    arguments: [{ kind: 'cite', place: editor.place, ids: [id] }],
  });
  expect(editor.text()).toContain(cited);
});

test('a large library does not crowd the uncited entries out of their list', async () => {
  const crowd = Array.from({ length: 200 }, (_, i) => ({
    id: `p${i}`,
    paper: { title: `Attention in Transformer number ${i}`, authors: ['Doe, Jane'] },
  }));
  const lists = await missed(await openEditor(await withLibrary(article(BODY), { records: crowd })));
  expect([lists.inBibliography.length, lists.notInBibliography.length]).toEqual([3, 15]);
});
