import type { TrainingState } from './messages';
import { connect, element, fill } from './page';
import './training.css';

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [440, 220, 44, 196, 8];

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): Element {
  const created = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, String(value));
  created.append(...children);
  return created;
}

function curve(losses: number[]): Element {
  const [low, high] = [Math.min(...losses), Math.max(...losses)];
  const x = (step: number): number => LEFT + ((WIDTH - LEFT) * step) / (losses.length - 1);
  const y = (loss: number): number => BOTTOM - ((BOTTOM - TOP) * (loss - low)) / (high - low || 1);
  const tick = (loss: number): Element =>
    svg('text', { x: LEFT - 6, y: y(loss) + 4, 'text-anchor': 'end' }, loss.toFixed(2));
  const description = `Training loss, from ${losses[0].toFixed(2)} to ${losses.at(-1)!.toFixed(2)}`;
  return svg(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': description },
    svg('polyline', { class: 'axes', points: `${LEFT},${TOP} ${LEFT},${BOTTOM} ${WIDTH},${BOTTOM}` }),
    svg('polyline', { class: 'loss', points: losses.map((loss, step) => `${x(step)},${y(loss)}`).join(' ') }),
    tick(low),
    tick(high),
    svg('text', { x: LEFT, y: HEIGHT - 4 }, 'Loss as training goes on; lower is better'),
  );
}

function comparison({ before, after, adopted }: NonNullable<TrainingState['figures']>): HTMLElement {
  const row = (name: string, figure: number, inUse: boolean): HTMLElement =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, name),
      element('td', {}, figure.toFixed(3)),
      element('td', { className: 'quiet' }, inUse && 'in use'),
    );
  return element(
    'section',
    {},
    element('h1', {}, 'On citations held out of training'),
    element('table', {}, row('Before', before, !adopted), row('After', after, adopted)),
    element(
      'p',
      { className: 'quiet' },
      'Mean reciprocal rank: 1 would be the right paper first every time.',
    ),
  );
}

connect<'training'>(({ losses, message, figures }) =>
  fill(
    document.body,
    element('h1', {}, 'Retraining'),
    element('p', {}, message),
    losses.length > 1 && curve(losses),
    figures && comparison(figures),
  ),
);
