import type { Draft, Intent } from '../../server/protocol';
import './drafts.css';
import type { DraftsState } from './messages';
import { button, connect, element, fill } from './page';

const INTENTS: Record<Intent, string> = { background: 'Background', use: 'We use it', contrast: 'We differ' };

function card({ latex, origin, evidence, action }: Draft): HTMLElement {
  return element(
    'article',
    {},
    element('p', { className: 'latex' }, latex.trim()),
    element(
      'div',
      { className: 'buttons' },
      button('Insert', () => send({ kind: 'insert', action }), 'primary'),
      element('span', { className: 'quiet' }, origin),
    ),
    evidence.length > 0 &&
      element(
        'dl',
        { ariaLabel: 'Evidence' },
        ...evidence.flatMap(({ source, text }, at) => [
          source !== evidence[at - 1]?.source && element('dt', { className: 'quiet' }, source),
          element('dd', {}, text),
        ]),
      ),
  );
}

function intentChoice(chosen: Intent): HTMLElement {
  const options = (Object.keys(INTENTS) as Intent[]).map((intent) => {
    const onchange = (): void => send({ kind: 'intent', intent });
    const radio = element('input', { type: 'radio', name: 'intent', checked: intent === chosen, onchange });
    return element('label', {}, radio, INTENTS[intent]);
  });
  return element(
    'div',
    { className: 'buttons', role: 'radiogroup', ariaLabel: 'Why you cite it' },
    ...options,
  );
}

let wasWaiting = false;

function draw({ heading, intent, drafts, notes, thin, waiting }: DraftsState): void {
  const wasChoosingIntent = document.activeElement instanceof HTMLInputElement;
  const wasOn = document.activeElement?.closest('article')?.firstChild?.textContent;
  fill(
    document.body,
    element('h1', {}, heading),
    intent && intentChoice(intent),
    ...drafts.map(card),
    ...[...notes, ...(waiting ? ['The writer is at work…'] : [])].map((note) =>
      element('p', { className: 'quiet', role: 'status' }, note),
    ),
    thin && button('Fetch abstracts for my .bib…', () => send({ kind: 'fetchAbstracts' })),
  );
  // The writer's answer comes at any moment, and must not put an unread draft under the author's Enter.
  const first = wasWaiting ? drafts.findIndex(({ latex }) => latex.trim() === wasOn) : 0;
  wasWaiting = waiting;
  if (document.hasFocus())
    focus(wasChoosingIntent ? 'input:checked' : `article:nth-of-type(${first + 1}) button`);
}

function focus(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
}

function onKey(event: KeyboardEvent): void {
  if (event.key === 'Escape') send({ kind: 'close' });
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...document.querySelectorAll<HTMLElement>('article button')];
  buttons[buttons.indexOf(document.activeElement as HTMLElement) + step]?.focus();
}

const send = connect<'drafts'>(draw);
window.addEventListener('keydown', onKey);
// The page may be drawn before the editor hands it the focus.
window.addEventListener('focus', () => document.activeElement === document.body && focus('article button'));
