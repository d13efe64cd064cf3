// Where the map's papers go, and which of their labels there is room for.
import type { Core, NodeSingular, Position } from 'cytoscape';
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { CitationMap } from '../../server/protocol';
import { FONT_SIZE } from './map-style';

const TICKS = 200;
const MARGIN = { x: 58, y: 26 };
/** A typical letter's width, in font sizes. */
const LETTER_WIDTH = 0.58;

/** Spots in arbitrary units, with linked papers close together. Papers placed before stay near their spots. */
export function arrange(
  nodes: CitationMap['nodes'],
  edges: CitationMap['edges'],
  earlier: ReadonlyMap<string, Position>,
): Map<string, Position> {
  const bodies = nodes.map(({ id, role }) => ({
    id,
    // The simulation picks a start for NaN.
    ...(earlier.get(id) ?? { x: NaN, y: NaN }),
    ...(role === 'manuscript' && { fx: 0, fy: 0 }),
  }));
  // The manuscript cites every reference, which says nothing about which belong together.
  const links = edges
    .filter(({ from }) => from !== 'manuscript')
    .map(({ from, to }) => ({ source: from, target: to }));
  forceSimulation(bodies)
    .alpha(nodes.filter(({ id }) => earlier.has(id)).length > nodes.length / 2 ? 0.1 : 1)
    .force(
      'links',
      forceLink<(typeof bodies)[number], (typeof links)[number]>(links).id(({ id }) => id),
    )
    .force('apart', forceManyBody().strength(-60))
    .force('room', forceCollide(20))
    .force('x', forceX().strength(0.15))
    .force('y', forceY().strength(0.15))
    .stop()
    .tick(TICKS);
  return new Map(bodies.map(({ id, x, y }) => [id, { x, y }]));
}

/** Stretches the nodes' spots over the whole canvas. */
export function spread(graph: Core): void {
  const scale = (axis: 'x' | 'y', length: number): ((node: NodeSingular) => number) => {
    const values = graph.nodes().map((node): number => node.data('spot')[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const share = (value: number): number => (high > low ? (value - low) / (high - low) : 0.5);
    return (node) => MARGIN[axis] + (length - 2 * MARGIN[axis]) * share(node.data('spot')[axis]);
  };
  const [x, y] = [scale('x', graph.width()), scale('y', graph.height())];
  graph.nodes().positions((node) => ({ x: x(node), y: y(node) }));
}

/** Hides each label that would cover a more important one. */
export function thinLabels(graph: Core): void {
  const importance = (node: NodeSingular): number =>
    4 * Number(node.selected()) - 2 * Number(node.hasClass('distant')) + Number(!node.hasClass('reference'));
  const shown: (Position & { reach: number })[] = [];
  const byImportance = graph.nodes().sort((a, b) => importance(b) - importance(a) || b.degree() - a.degree());
  graph.batch(() =>
    byImportance.forEach((node) => {
      const { x, y } = node.renderedPosition();
      const reach = (node.data('name').length * FONT_SIZE * LETTER_WIDTH) / 2;
      const covered = shown.some(
        (other) => Math.abs(other.x - x) < other.reach + reach && Math.abs(other.y - y) < FONT_SIZE * 1.4,
      );
      node.toggleClass('unlabelled', covered);
      if (!covered) shown.push({ x, y, reach });
    }),
  );
}
