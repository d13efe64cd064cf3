// The requests of protocol.ts, which views and pickers make.
import type { CancellationToken } from 'vscode-languageserver';
import type { Writer } from '../compose/writer';
import { citationMap, MANUSCRIPT_ID } from '../features/citation-map';
import { citationNeeds } from '../features/citation-needs';
import { authorYear, firstAuthorYear, linkTo } from '../features/describe';
import { setDismissed } from '../features/dismissals';
import { offerRelatedWork, offerSentences, type Offers } from '../features/drafts';
import { missedWork } from '../features/missed-work';
import { keyOfEntry } from '../features/navigation';
import { search } from '../features/search';
import type * as protocol from '../protocol';
import type { Candidate, MissedWork } from '../recommend/advisor';
import { prepared } from './edits';
import { asked, type Front } from './front';

type Handlers = {
  [Method in keyof protocol.Requests]: (
    params: protocol.Requests[Method]['params'],
    token: CancellationToken,
  ) => protocol.Requests[Method]['result'] | Promise<protocol.Requests[Method]['result']>;
};

const START = { line: 0, character: 0 };

function paperInfos(
  { documents, session }: Front,
  uri: string,
  papers: (Candidate & Partial<MissedWork>)[],
): protocol.PaperInfo[] {
  const { entries } = session.workspace.manuscriptOf(documents.file(uri));
  return papers.map(({ id, key, paper, cited, reason, via }) => {
    const entry = entries.get(key ?? '');
    const { title, venue, abstract } = paper;
    const label = authorYear(paper) || (key ?? '');
    return {
      id,
      key,
      title,
      label,
      shortLabel: firstAuthorYear(paper) || label,
      venue,
      abstract,
      cited,
      reason,
      via,
      link: linkTo(paper),
      entry: entry && documents.link(keyOfEntry(entry)),
    };
  });
}

function draftsOf(front: Front, { offers, notes, thin }: Offers): protocol.Drafts {
  const drafts = offers.map(({ point, choice, ...shown }) => ({
    ...shown,
    action: prepared(front, point, choice),
  }));
  return { drafts, notes, thin };
}

function writerOf({ connection }: Front, named: protocol.Writer, token: CancellationToken): Writer {
  if (named.kind === 'editor') return (prompt) => connection.sendRequest('autocite/write', { prompt }, token);
  const cancel = new AbortController();
  token.onCancellationRequested(() => cancel.abort());
  return async (prompt) => (await import('../sources/writer')).addressWriter(named, cancel.signal)(prompt);
}

function handlersOf(front: Front): Handlers {
  const { documents, session } = front;
  return {
    'autocite/missed'({ uri, scope, position = START }) {
      const { heading, inBibliography, notInBibliography, dismissed } = missedWork(
        session,
        documents.point(uri, position),
        scope,
      );
      return {
        heading,
        inBibliography: paperInfos(front, uri, inBibliography),
        notInBibliography: paperInfos(front, uri, notInBibliography),
        dismissed: paperInfos(front, uri, dismissed),
      };
    },
    'autocite/dismiss'({ uri, id, dismissed }) {
      setDismissed(session.home, session.workspace.manuscriptOf(documents.file(uri)), id, dismissed);
      return null;
    },
    'autocite/search': ({ uri, selection, text }) =>
      paperInfos(front, uri, search(session, documents.location(uri, selection), text)),
    async 'autocite/drafts'({ place, id, intent, writer }, token) {
      const options = { id, intent, writer: writer && writerOf(front, writer, token) };
      const offers = await offerSentences(session, documents.pointOf(place), options);
      // A writer takes seconds, in which the author may have typed on.
      documents.pointOf(place);
      return draftsOf(front, offers);
    },
    'autocite/relatedWork': ({ place, ids }) =>
      draftsOf(front, offerRelatedWork(session, documents.pointOf(place), ids)),
    'autocite/citationNeeds': ({ uri }) =>
      citationNeeds(session, documents.file(uri)).map((need) => ({
        ...documents.link(need),
        sentence: need.sentence,
        place: documents.place(need),
        candidates: paperInfos(front, uri, need.candidates),
      })),
    'autocite/map'({ uri }) {
      const file = documents.file(uri);
      const { references, suggestions, edges } = citationMap(session, file);
      const label = 'This manuscript';
      const title = session.workspace.manuscriptOf(file).paper.title || label;
      const nodes: protocol.CitationMap['nodes'] = [
        { id: MANUSCRIPT_ID, role: 'manuscript', title, label, shortLabel: label, cited: false },
        ...paperInfos(front, uri, references).map((paper) => ({ ...paper, role: 'reference' as const })),
        ...paperInfos(front, uri, suggestions).map((paper) => ({ ...paper, role: 'suggestion' as const })),
      ];
      return { nodes, edges };
    },
  };
}

export function serveRequests(front: Front): void {
  for (const [method, handler] of Object.entries(handlersOf(front)))
    front.connection.onRequest(method, asked<never, unknown>(front, handler));
}
