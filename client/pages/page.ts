// What every webview page uses. Pages build elements and never parse HTML, so a title can only be text.
import type { Pages } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  fill(created, ...children);
  return created;
}

/** Replaces the children, leaving out the absent ones. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return element('button', { onclick, className }, label);
}

/** Draws each state that the extension sends. Returns the way to answer. */
export function connect<Name extends keyof Pages>(
  draw: (state: Pages[Name]['state']) => void,
): (message: Pages[Name]['message']) => void {
  const editor = acquireVsCodeApi();
  window.addEventListener('message', ({ data }) => draw(data));
  editor.postMessage('loaded');
  return (message) => editor.postMessage(message);
}
