import { basename } from 'node:path';
import { Disposable, StatusBarAlignment, window } from 'vscode';
import type { Status } from '../../server/protocol';
import { counted } from '../../server/wording';
import type { Services } from '../services';
import { errorText, paragraphs } from '../text';

function summary({ busy, problem, manuscript, papers }: Status): string {
  if (busy) return '$(sync~spin) AutoCite: indexing';
  const entries = manuscript?.entries ?? 0;
  const loaded = [
    ...(entries ? [counted(entries, 'entry', 'entries')] : []),
    ...(papers ? [counted(papers, 'library paper')] : []),
  ];
  return `$(${problem ? 'warning' : 'book'}) AutoCite: ${loaded.join(', ') || 'no references'}`;
}

function details({ problem, manuscript, papers, sentences, model }: Status): (string | undefined)[] {
  const files = manuscript?.bibliographies.map((file) => basename(file)).join(', ');
  return [
    problem,
    manuscript &&
      `${basename(manuscript.root)} cites ${manuscript.cited} of ${counted(manuscript.entries, 'entry', 'entries')}${files ? ` in ${files}` : ''}.`,
    papers
      ? `The library has ${counted(papers, 'paper')} and ${counted(sentences, 'citing sentence')}.`
      : 'The library is empty. Add to it to find papers beyond your .bib.',
    `The ${model} model is in use.`,
  ];
}

/** Says what is loaded, or why there are no suggestions. A click lists the commands. */
export function showStatusBar({ server, manuscript }: Services): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = 'AutoCite';
  item.command = {
    title: 'Show Commands',
    command: 'workbench.action.quickOpen',
    arguments: ['>AutoCite: '],
  };

  async function refresh(): Promise<void> {
    const { uri, editor } = manuscript;
    if (!uri || !window.visibleTextEditors.some(({ document }) => document === editor?.document))
      return item.hide();
    try {
      const status = await server.run('autocite.status', { uri });
      if (uri !== manuscript.uri) return;
      item.text = summary(status);
      item.tooltip = paragraphs(...details(status));
    } catch (error) {
      item.text = '$(error) AutoCite: not running';
      item.tooltip = paragraphs(errorText(error), 'The AutoCite output channel has the details.');
    }
    item.show();
  }

  void refresh();
  return Disposable.from(item, server.onChanged(refresh), manuscript.onChanged(refresh));
}
