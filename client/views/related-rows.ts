import { ThemeIcon, TreeItemCollapsibleState, type TreeItem } from 'vscode';
import type { MissedWork, PaperInfo } from '../../server/protocol';
import { byline, inert } from '../../server/wording';
import { paperTooltip } from '../text';

/** So that both groups fit on a laptop's screen. */
const SHOWN_AT_FIRST = 6;

export interface Row extends TreeItem {
  children?: Row[];
  paper?: PaperInfo;
}

const { Collapsed, Expanded } = TreeItemCollapsibleState;

function paperRow(paper: PaperInfo, state: 'missed' | 'dismissed'): Row {
  const row = {
    id: `${state} ${paper.id}`,
    label: inert(paper.title),
    tooltip: paperTooltip(paper),
    paper,
    contextValue: paper.link || paper.entry ? `${state} openable` : state,
  };
  if (state === 'dismissed') return row;
  // The side bar is too narrow for a title and a reason on one line.
  const why = paper.via?.length ? `via ${paper.via.join(', ')}` : paper.reason;
  const reason = {
    ...row,
    id: `why ${paper.id}`,
    label: '',
    description: inert(byline(paper.shortLabel, why)),
  };
  return { ...row, collapsibleState: Expanded, children: [reason] };
}

function missedGroup(label: string, papers: PaperInfo[]): Row {
  const rows = papers.map((paper) => paperRow(paper, 'missed'));
  const rest = rows.splice(SHOWN_AT_FIRST);
  if (rest.length)
    rows.push({
      id: `more ${label}`,
      label: `${rest.length} more`,
      collapsibleState: Collapsed,
      children: rest,
    });
  return { id: label, label, collapsibleState: Expanded, children: rows };
}

function commandRow(label: string, icon: string, command: string): Row {
  return { label, iconPath: new ThemeIcon(icon), command: { title: label, command } };
}

export function rowsOf({ inBibliography, notInBibliography, dismissed }: MissedWork): Row[] {
  const fresh = missedGroup('New', notInBibliography);
  if (!notInBibliography.length)
    fresh.children = [
      commandRow('Add papers from disk…', 'add', 'autocite.addToLibrary'),
      commandRow('Find related papers online…', 'globe', 'autocite.findOnline'),
    ];
  const rows = [
    ...(inBibliography.length ? [missedGroup('In your .bib, not cited', inBibliography)] : []),
    fresh,
  ];
  const children = dismissed.map((paper) => paperRow(paper, 'dismissed'));
  if (children.length)
    rows.push({ id: 'Dismissed', label: 'Dismissed', collapsibleState: Collapsed, children });
  return rows;
}
