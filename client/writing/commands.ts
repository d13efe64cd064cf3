// The commands that choose papers for the place at the cursor.
import { Selection, TextEditorRevealType, window, type QuickPickItem } from 'vscode';
import type { CitationNeed } from '../../server/protocol';
import { inert } from '../../server/wording';
import { placeOf } from '../manuscript';
import type { Services } from '../services';
import { editorRange, type PaperActions } from './paper-actions';
import { pickPapers } from './paper-picker';

export async function findCitation({ server, manuscript }: Services, actions: PaperActions): Promise<void> {
  await actions.cite(await pickPapers(server, await manuscript.focus(), 'Find Citation'));
}

export async function draftRelatedWork(
  { server, manuscript }: Services,
  actions: PaperActions,
): Promise<void> {
  const editor = await manuscript.focus();
  const { uri, position } = placeOf(editor);
  const missed = await server.request('autocite/missed', { uri, position, scope: 'section' });
  // In turns, so that the best new papers do not stand behind the last leftovers of the .bib.
  const papers = [missed.inBibliography, missed.notInBibliography]
    .flatMap((list) => [...list.entries()])
    .sort(([a], [b]) => a - b)
    .map(([, paper]) => paper);
  await actions.draft(await pickPapers(server, editor, 'Draft Related Work: Tick the Papers', papers));
}

/** Lists the sentences, showing each in the editor; choosing one offers its candidates. */
export async function findUncitedClaims(services: Services, actions: PaperActions): Promise<void> {
  const { server, manuscript } = services;
  const editor = await manuscript.focus();
  const needs = await server.request('autocite/citationNeeds', { uri: placeOf(editor).uri });
  if (!needs.length)
    return void window.showInformationMessage('No sentence in this file seems to lack a citation.');

  const items = needs.map((need) => ({
    need,
    label: inert(need.sentence),
    detail: inert(
      `Line ${need.range.start.line + 1}: perhaps ${need.candidates.map(({ label }) => label).join('; ') || 'a paper that you do not have yet'}`,
    ),
  }));
  const select = (span: CitationNeed['range']): void => {
    const range = editorRange(span);
    editor.selection = new Selection(range.start, range.end);
    editor.revealRange(range, TextEditorRevealType.InCenter);
  };
  const before = editor.selection;
  const chosen = await window.showQuickPick(items, {
    title: 'Sentences That May Need a Citation',
    onDidSelectItem: (item: QuickPickItem | string) => select((item as (typeof items)[number]).need.range),
  });
  if (!chosen) return select(before);
  const { position } = chosen.need.place;
  select({ start: position, end: position });
  await findCitation(services, actions);
}
