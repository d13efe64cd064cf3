import cytoscape, { type NodeSingular } from 'cytoscape';
import type { CitationMap } from '../../server/protocol';
import { byline } from '../../server/wording';
import { arrange, spread, thinLabels } from './map-layout';
import { mapStyle } from './map-style';
import './map.css';
import type { PaperAction } from './messages';
import { button, connect, element, fill } from './page';

type MapPaper = CitationMap['nodes'][number];

const HELP = 'Click a paper, or go through them with the arrow keys. Enter cites it; + and − zoom.';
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
    element('span', { className: 'linked' }, 'Linked by citations'),
    element('span', { className: 'alike' }, 'Alike'),
  ),
  canvas,
  details,
);
const graph = cytoscape({
  container: canvas,
  minZoom: 1,
  maxZoom: 8,
  autoungrabify: true,
  boxSelectionEnabled: false,
});
const selected = (): NodeSingular | undefined => graph.nodes(':selected')[0];

function describe(paper: MapPaper): (HTMLElement | false)[] {
  const line = (text?: string, className = ''): HTMLElement | false =>
    !!text && element('p', { className }, text);
  const act = (label: string, kind: PaperAction, className?: string): HTMLElement =>
    button(label, () => send({ kind, id: paper.id }), className);
  return [
    element('h1', {}, paper.title),
    line(byline(paper.label, paper.reason), 'quiet'),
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
  thinLabels(graph);
  fill(details, ...(node ? describe(node.data()) : [element('p', { className: 'quiet' }, HELP)]));
}

function selectNext(step: number): void {
  const nodes = [...graph.nodes('.suggestion'), ...graph.nodes('.reference')];
  const at = nodes.findIndex((node) => node.selected());
  const next = nodes.at((at < 0 ? Math.min(step, 0) : at + step) % nodes.length);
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

/** Marks keep their size on screen at any zoom, so that zooming in makes room for more labels. */
function restyle(): void {
  graph.style(mapStyle(graph.zoom()));
  thinLabels(graph);
}

function fit(): void {
  graph.resize().reset();
  spread(graph);
  restyle();
}

function draw({ nodes, edges }: CitationMap): void {
  const chosen = selected()?.id();
  const spots = arrange(nodes, edges, new Map(graph.nodes().map((node) => [node.id(), node.data('spot')])));
  graph.elements().remove();
  graph.add([
    ...nodes.map((paper) => ({
      data: { ...paper, name: paper.shortLabel, spot: spots.get(paper.id) },
      classes: paper.role,
      selected: paper.id === chosen,
    })),
    ...edges.map(({ from, to, kind }) => ({ data: { source: from, target: to }, classes: kind })),
  ]);
  fit();
  showSelection();
}

const send = connect<'map'>(draw);
graph.on('select unselect', showSelection);
graph.on('zoom', restyle);
graph.on('tap', () => canvas.focus());
canvas.addEventListener('keydown', (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
window.addEventListener('focus', () => document.activeElement === document.body && canvas.focus());
window.addEventListener('resize', fit);
// The editor changes theme by rewriting the variables on the root element.
new MutationObserver(restyle).observe(document.documentElement, { attributes: true });
if (document.hasFocus()) canvas.focus();
