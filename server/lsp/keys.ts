// The requests about a cite key.
import { inlayHints } from '../features/inlay-hints';
import { definition, references, renamableKey, rename } from '../features/navigation';
import { hover } from '../features/paper-details';
import { workspaceEditOf } from './edits';
import { asked, type Front, unasked } from './front';
import { markupOf } from './markup';

export function serveKeys(front: Front): void {
  const { connection, documents, session } = front;

  connection.onHover(
    unasked(front, ({ textDocument, position }) => {
      const found = hover(session, documents.point(textDocument.uri, position));
      return (
        found && {
          contents: markupOf(found.blocks, front.client.markdownHovers),
          range: documents.range(found.location),
        }
      );
    }),
  );

  connection.languages.inlayHint.on(
    unasked(front, ({ textDocument, range }) => {
      if (!front.settings.inlayHints) return [];
      const part = documents.location(textDocument.uri, range);
      return inlayHints(session.workspace.manuscriptOf(part.file), part).map(({ offset, label }) => ({
        position: documents.position({ file: part.file, offset }),
        label,
        paddingLeft: true,
      }));
    }),
  );

  connection.onDefinition(
    unasked(front, ({ textDocument, position }) => {
      const entry = definition(session.workspace, documents.point(textDocument.uri, position));
      return entry && documents.link(entry);
    }),
  );

  connection.onReferences(
    unasked(front, ({ textDocument, position, context }) => {
      const point = documents.point(textDocument.uri, position);
      const entry = context?.includeDeclaration && definition(session.workspace, point);
      const uses = references(session.workspace, point, documents.folders);
      return (entry ? [entry, ...uses] : uses).map((location) => documents.link(location));
    }),
  );

  connection.onPrepareRename(
    asked(front, ({ textDocument, position }) => {
      const use = renamableKey(session.workspace, documents.point(textDocument.uri, position));
      return use ? documents.range(use) : null;
    }),
  );

  connection.onRenameRequest(
    asked(front, ({ textDocument, position, newName }) => {
      session.workspace.refresh();
      const edits = rename(
        session.workspace,
        documents.point(textDocument.uri, position),
        newName.trim(),
        documents.folders,
      );
      return edits.length ? workspaceEditOf(front, { edits }) : null;
    }),
  );
}
