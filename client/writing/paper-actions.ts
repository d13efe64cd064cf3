import { env, Range, Uri, window } from 'vscode';
import type { PaperInfo } from '../../server/protocol';
import { placeOf } from '../manuscript';
import type { PaperAction } from '../pages/messages';
import type { Services } from '../services';
import type { DraftsPanel } from './drafts';

/** What the view, the picker and the map do with the papers chosen. Text goes in at the manuscript's cursor. */
export type PaperActions = Record<PaperAction, (papers: PaperInfo[]) => Promise<void>>;

export function editorRange({ start, end }: NonNullable<PaperInfo['entry']>['range']): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

export function paperActions({ server, manuscript }: Services, drafts: DraftsPanel): PaperActions {
  return {
    async cite(papers) {
      if (!papers.length) return;
      const place = placeOf(await manuscript.focus());
      await server.run('autocite.apply', { kind: 'cite', place, ids: papers.map(({ id }) => id) });
    },
    async draft(papers) {
      if (!papers.length) return;
      const place = placeOf(await manuscript.focus());
      await drafts.show(
        place,
        papers.map(({ id }) => id),
      );
    },
    async open(papers) {
      for (const { link, entry } of papers) {
        if (link) await env.openExternal(Uri.parse(link));
        else if (entry)
          await window.showTextDocument(Uri.parse(entry.uri), { selection: editorRange(entry.range) });
      }
    },
  };
}
