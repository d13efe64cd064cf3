import type { MarkupContent } from 'vscode-languageserver';
import type { Block } from '../features/paper-details';

/** Titles and abstracts are other people's text: no link, image, tag, formula or list may come of it. */
function escape(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>#|~&$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, '\\$&');
}

function asMarkdown(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `**${escape(block.text)}**`;
    case 'link':
      return `<${block.text}>`;
    case 'quote':
      return `> ${escape(block.text)}${block.source && ` — *${escape(block.source)}*`}`;
    case 'text':
      return escape(block.text);
  }
}

function asText(block: Block): string {
  return block.kind === 'quote' ? `“${block.text}”${block.source && ` — ${block.source}`}` : block.text;
}

export function markupOf(blocks: readonly Block[], markdown: boolean): MarkupContent {
  return {
    kind: markdown ? 'markdown' : 'plaintext',
    value: blocks.map(markdown ? asMarkdown : asText).join('\n\n'),
  };
}
