// Titles and file names come from anywhere. These keep them text in the places where VS Code reads markup.
import { MarkdownString, window } from 'vscode';
import type { PaperInfo } from '../server/protocol';
import { byline, inert } from '../server/wording';

/** MarkdownString's own appendText makes every space a non-breaking one, and a long line then does not wrap. */
function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function paragraphs(...texts: (string | false | undefined)[]): MarkdownString {
  const markdown = new MarkdownString();
  for (const text of texts) if (text) markdown.appendMarkdown(`${escapeMarkdown(text)}\n\n`);
  return markdown;
}

export function paperTooltip(paper: PaperInfo): MarkdownString {
  const via = paper.via?.length ? `Led to by ${paper.via.join(', ')}` : undefined;
  return paragraphs(paper.title, byline(paper.label, paper.venue), paper.reason, via, paper.abstract);
}

export function errorText(error: unknown): string {
  return inert(error instanceof Error ? error.message : String(error));
}

export function showError(error: unknown): void {
  void window.showErrorMessage(errorText(error));
}
