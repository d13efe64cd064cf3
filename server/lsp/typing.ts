// Completions and ghost text: the requests that come with every keystroke.
import {
  type Command,
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  type MarkupContent,
} from 'vscode-languageserver';
import { complete, type Completion } from '../features/completion';
import { firstAuthorYear } from '../features/describe';
import { ghostText } from '../features/ghost-text';
import { namesAuthor } from '../features/inlay-hints';
import { completionDetails } from '../features/paper-details';
import type { Candidate } from '../recommend/advisor';
import { byline, inert } from '../wording';
import { applyCommand } from './edits';
import { type Front, unasked } from './front';
import { markupOf } from './markup';

const LISTED = { alone: 30, besideFullList: 8 };
const OPEN_ARGUMENT = /\{[^{}]*$/;

type ItemData = Pick<CompletionParams, 'position'> & { uri: string; id: string; why: string };

const whyOf = ({ reason }: Completion): string => `Why: ${reason}.`;

function addEntryCommand(
  at: Pick<ItemData, 'uri' | 'position'>,
  { id, key: existing }: Candidate,
  key: string,
): Command | undefined {
  return existing ? undefined : applyCommand('Add the entry', { kind: 'addEntry', ...at, id, key });
}

/**
 * A row has room for some 45 characters, and an editor that shares them out leaves scraps of each part. So it is one
 * text with what tells papers apart first. The author leads only where the key does not name them.
 */
function wording(
  { client }: Front,
  { paper, reason, key, insert }: Completion,
): Pick<CompletionItem, 'label' | 'labelDetails' | 'detail'> {
  const author = namesAuthor(insert, paper) ? '' : firstAuthorYear(paper);
  const what = inert(byline(paper.retracted && 'RETRACTED', !key && 'new', author, paper.title, reason));
  return client.labelDetails
    ? { label: insert, labelDetails: { detail: ` ${what}` } }
    : { label: insert, detail: what };
}

function completionItems(
  front: Front,
  { textDocument: { uri }, position, context }: CompletionParams,
): CompletionItem[] | undefined {
  const { documents, session, client } = front;
  const point = documents.point(uri, position);
  // Most spaces and commas are in prose, which is told without reading the manuscript again.
  const lead =
    documents.workspace.textOf(point.file)?.slice(Math.max(0, point.offset - 2000), point.offset) ?? '';
  if (context?.triggerCharacter && !OPEN_ARGUMENT.test(lead)) return undefined;
  const found = complete(session, point, client.besideFullList ? LISTED.besideFullList : LISTED.alone);
  if (!found) return undefined;
  const range = documents.range({ file: point.file, ...found.slot });
  return found.items.map((item, rank) => ({
    ...wording(front, item),
    kind: CompletionItemKind.Reference,
    // Until an item has some documentation, VS Code ignores the key that opens its details.
    documentation: whyOf(item),
    sortText: String(rank).padStart(3, '0'),
    // Editors sort by how well an item matches what is typed. When all match in full, the ranking stands.
    filterText: found.typed || item.insert,
    preselect: rank === 0 || undefined,
    textEdit: { range, newText: item.insert },
    command: addEntryCommand({ uri, position }, item, item.insert),
    data: { uri, position, id: item.id, why: whyOf(item) } satisfies ItemData,
  }));
}

export function serveTyping(front: Front): void {
  const { connection, documents, session } = front;
  connection.onCompletion(
    unasked(front, (params) => {
      const items = completionItems(front, params);
      return items && { isIncomplete: true, items };
    }),
  );

  // Neovim resolves an item again on accepting it, and drops its command if a key is pressed before the answer.
  let resolved: { item: string; documentation: MarkupContent } | undefined;
  const documentationOf = unasked(front, (data: ItemData) => {
    const item = JSON.stringify(data);
    if (resolved?.item !== item) {
      const blocks = completionDetails(session, documents.point(data.uri, data.position), data.id);
      resolved = {
        item,
        documentation: markupOf([{ kind: 'text', text: data.why }, ...blocks], front.client.markdownDetails),
      };
    }
    return resolved.documentation;
  });
  connection.onCompletionResolve((item, token) => ({
    ...item,
    documentation: documentationOf(item.data, token) ?? undefined,
  }));

  connection.languages.inlineCompletion.on(
    unasked(front, ({ textDocument: { uri }, position, context }) => {
      const ghost = ghostText(session, documents.point(uri, position), front.settings.ghostText);
      const selected = context?.selectedCompletionInfo;
      // An empty list, since Neovim answers null by keeping the last ghost text on show.
      if (!ghost || (selected && !ghost.edit.text.startsWith(selected.text))) return { items: [] };
      const command = addEntryCommand({ uri, position }, ghost.candidate, ghost.key);
      return { items: [{ insertText: ghost.edit.text, range: documents.range(ghost.edit), command }] };
    }),
  );
}
