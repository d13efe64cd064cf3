import cytoscape, { type NodeSingular } from 'cytoscape';
import type { CitationMap } from '../../server/protocol';
import { mapStyle } from './map-style';
import './map.css';
import type { PaperAction } from './messages';
import { button, connect, element, fill } from './page';

type MapPaper = CitationMap['nodes'][number];

const HELP = 'Click a paper, or go through them with the arrow keys. Enter cites it; + and − zoom.';
const PADDING = 16;
const ZOOM_STEP = 1.25;

const canvas = element('main', { tabIndex: 0, role: 'application', ariaLabel: `Citation map. ${HELP}` });
const details = element('aside', { ariaLive: 'polite' });
fill(
  document.body,
  element(
    'header',
    { className: 'buttons' },
    element('span', { className: 'reference' }, 'You cite'),
    element('span', { className: 'suggestion' }, 'Suggested'),
  ),
  canvas,
  details,
);
const graph = cytoscape({ container: canvas, style: mapStyle(), maxZoom: 2.5, boxSelectionEnabled: false });
const selected = (): NodeSingular | undefined => graph.nodes(':selected')[0];

function describe(paper: MapPaper): (HTMLElement | false)[] {
  const line = (text?: string, className = ''): HTMLElement | false =>
    !!text && element('p', { className }, text);
  const act = (label: string, kind: PaperAction, className?: string): HTMLElement =>
    button(label, () => send({ kind, id: paper.id }), className);
  return [
    element('h1', {}, paper.title),
    line([paper.label, paper.reason].filter(Boolean).join(' · '), 'quiet'),
    paper.role !== 'manuscript' &&
      element(
        'div',
        { className: 'buttons' },
        act('Cite', 'cite', 'primary'),
        act('Draft a sentence', 'draft'),
        Boolean(paper.link ?? paper.entry) && act('Open', 'open'),
      ),
    line(paper.venue, 'quiet'),
    line(paper.abstract),
  ];
}

function showSelection(): void {
  const node = selected();
  graph.elements().removeClass('distant');
  if (node) graph.elements().not(node.closedNeighborhood()).addClass('distant');
  fill(details, ...(node ? describe(node.data()) : [element('p', { className: 'quiet' }, HELP)]));
}

function selectNext(step: number): void {
  const nodes = graph.nodes().toArray();
  const next = nodes.at((nodes.findIndex((node) => node.selected()) + step) % nodes.length);
  if (!next) return;
  graph.nodes().unselect();
  next.select();
  const { x, y } = next.renderedPosition();
  if (x < 0 || y < 0 || x > graph.width() || y > graph.height()) graph.center(next);
}

function zoom(factor: number): void {
  const renderedPosition = selected()?.renderedPosition() ?? { x: graph.width() / 2, y: graph.height() / 2 };
  graph.zoom({ level: graph.zoom() * factor, renderedPosition });
}

function citeSelected(): void {
  const node = selected();
  if (node && !node.hasClass('manuscript')) send({ kind: 'cite', id: node.id() });
}

const KEYS: Record<string, () => void> = {
  ArrowRight: () => selectNext(1),
  ArrowDown: () => selectNext(1),
  ArrowLeft: () => selectNext(-1),
  ArrowUp: () => selectNext(-1),
  Enter: citeSelected,
  Escape: () => graph.nodes().unselect(),
  '+': () => zoom(ZOOM_STEP),
  '=': () => zoom(ZOOM_STEP),
  '-': () => zoom(1 / ZOOM_STEP),
};

function draw({ nodes, edges }: CitationMap): void {
  const known = new Map(graph.nodes().map((node) => [node.id(), node.position()]));
  graph.elements().remove();
  graph.add([
    ...nodes.map((paper) => ({ data: { ...paper }, classes: paper.role, position: known.get(paper.id) })),
    ...edges.map(({ from, to, kind }) => ({ data: { source: from, target: to }, classes: kind })),
  ]);
  // Papers stay where the author last saw them, unless there is a new one to place.
  if (nodes.some(({ id }) => !known.has(id)))
    graph
      .layout({
        name: 'cose',
        animate: false,
        randomize: known.size === 0,
        nodeDimensionsIncludeLabels: true,
        padding: PADDING,
      })
      .run();
  showSelection();
}

const send = connect<'map'>(draw);
graph.on('select unselect', showSelection);
graph.on('tap', () => canvas.focus());
canvas.addEventListener('keydown', (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
window.addEventListener('focus', () => document.activeElement === document.body && canvas.focus());
window.addEventListener('resize', () => graph.resize().fit(undefined, PADDING));
// The editor changes theme by rewriting the variables on the root element.
new MutationObserver(() => graph.style(mapStyle())).observe(document.documentElement, { attributes: true });
if (document.hasFocus()) canvas.focus();
