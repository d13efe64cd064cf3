import { window, type QuickPickItem, type TextEditor } from 'vscode';
import type { PaperInfo } from '../../server/protocol';
import { byline, inert } from '../../server/wording';
import { plainPosition } from '../manuscript';
import type { Server } from '../server';
import { showError } from '../text';

interface PaperItem extends QuickPickItem {
  paper: PaperInfo;
}

function itemOf(paper: PaperInfo): PaperItem {
  return {
    paper,
    label: inert(paper.title),
    detail: inert(byline(paper.label, paper.key ?? 'not in your .bib', paper.reason)),
    // The server has matched by meaning; the picker would hide whatever lacks the letters typed.
    alwaysShow: true,
  };
}

/**
 * Lets the author search and tick papers; ticks outlast further searches. Enter with none ticked takes the
 * highlighted one. Before anything is typed it lists `initial`, or else what fits the selection or sentence.
 */
export function pickPapers(
  server: Server,
  { document, selection }: TextEditor,
  title: string,
  initial?: PaperInfo[],
): Promise<PaperInfo[]> {
  const picker = window.createQuickPick<PaperItem>();
  // sortByLabel, which the typings leave out, would undo the ranking.
  Object.assign(picker, { title, canSelectMany: true, sortByLabel: false });
  picker.placeholder = 'Search by meaning, author, title or year';
  const around = {
    uri: document.uri.toString(),
    selection: { start: plainPosition(selection.start), end: plainPosition(selection.end) },
  };

  async function search(text: string): Promise<void> {
    picker.busy = true;
    try {
      const papers = (!text && initial) || (await server.request('autocite/search', { ...around, text }));
      if (text !== picker.value) return;
      const ticked = picker.selectedItems;
      const found = papers.filter(({ id }) => !ticked.some(({ paper }) => paper.id === id)).map(itemOf);
      picker.items = [...ticked, ...found];
      picker.selectedItems = ticked;
      picker.activeItems = found.slice(0, 1);
      picker.busy = false;
    } catch (error) {
      picker.hide();
      showError(error);
    }
  }

  return new Promise((resolve) => {
    let searching = search('');
    picker.onDidChangeValue((text) => (searching = search(text)));
    picker.onDidAccept(async () => {
      // A quick typist's Enter is meant for the results of all that was typed.
      await searching;
      const highlighted = picker.activeItems.length ? picker.activeItems : picker.items.slice(0, 1);
      resolve((picker.selectedItems.length ? picker.selectedItems : highlighted).map(({ paper }) => paper));
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve([]);
      picker.dispose();
    });
    picker.show();
  });
}
