import { basename } from 'node:path';
import { Uri, window } from 'vscode';
import { byline, counted, inert } from '../../server/wording';
import { askProgram } from '../program';
import type { Services } from '../services';
import { agrees } from '../trust';
import { announce, encodingOption, runJob } from './run-job';

interface Source {
  location: string;
  papers: number;
  citations: number;
  draft: boolean;
}

async function choosePaths({ server, manuscript }: Services): Promise<string[] | undefined> {
  const title = 'Add to Library';
  const uri = manuscript.uri;
  const current = uri ? (await server.run('autocite.status', { uri })).manuscript : undefined;
  // On Windows and Linux one dialog cannot take both files and folders.
  const browse = async (canSelectFolders: boolean): Promise<string[] | undefined> => {
    const options = {
      title,
      openLabel: 'Add',
      canSelectMany: true,
      canSelectFolders,
      canSelectFiles: !canSelectFolders,
    };
    return (await window.showOpenDialog(options))?.map(({ fsPath }) => fsPath);
  };
  const ways = [
    {
      label: '$(folder) A folder…',
      detail: 'PDFs, your earlier papers, arXiv sources or a shared library',
      paths: () => browse(true),
    },
    {
      label: '$(files) Files…',
      detail: '.bib, .tex, PDF, RIS, CSL JSON or an arXiv source archive',
      paths: () => browse(false),
    },
  ];
  if (current)
    ways.push({
      label: '$(book) This manuscript and its .bib',
      detail: 'With the PDFs that its entries name, so that your other projects know them',
      paths: async () => [current.root, ...current.bibliographies],
    });
  return (await window.showQuickPick(ways, { title }))?.paths();
}

async function add(services: Services, paths: string[], ...options: string[]): Promise<void> {
  const job = { title: 'Adding to the library', command: ['add', encodingOption(), ...options], paths };
  const result = await runJob<{ drafts: number }>(services, job);
  if (!result?.data.drafts) return announce(services, result);
  const detail =
    'Published papers are suggested, can be exported, and teach the retrained model its wording. This covers every manuscript and PDF that you just added, your own among them.';
  announce(services, result, {
    note: `Kept as unpublished, and so never suggested: ${counted(result.data.drafts, 'manuscript')}.`,
    title: 'Treat as Published…',
    async run() {
      if (await agrees('Are they all published?', detail, 'Treat as Published'))
        await add(services, paths, '--published');
    },
  });
}

/** From the Explorer's menu it is given the clicked file and the selection; from elsewhere it asks. */
export async function addToLibrary(services: Services, clicked?: unknown, selection?: Uri[]): Promise<void> {
  const paths =
    clicked instanceof Uri
      ? (selection?.length ? selection : [clicked]).map(({ fsPath }) => fsPath)
      : await choosePaths(services);
  if (paths) await add(services, paths);
}

export async function removeFromLibrary(services: Services): Promise<void> {
  const listing = await askProgram(['library', 'list', '--json']);
  const { sources }: { sources: Source[] } = JSON.parse(listing);
  if (!sources.length) return void window.showInformationMessage('The library is empty.');
  const items = sources.map(({ location, papers, citations, draft }) => ({
    location,
    label: inert(basename(location)),
    description: byline(counted(papers, 'paper'), counted(citations, 'citation'), draft && 'draft'),
    detail: inert(location),
  }));
  const chosen = await window.showQuickPick(items, {
    title: 'Remove from Library',
    placeHolder: 'Tick the sources to forget. Their files stay on disk.',
    canPickMany: true,
    matchOnDetail: true,
  });
  if (!chosen?.length) return;
  const paths = chosen.map(({ location }) => location);
  announce(services, await runJob(services, { title: 'Removing', command: ['library', 'remove'], paths }));
}
