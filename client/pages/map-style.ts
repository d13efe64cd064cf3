import type { Css, StylesheetJson } from 'cytoscape';

export const FONT_SIZE = 11;

/** The map is a canvas, which cannot use the theme's CSS variables: this reads their present values. */
export function mapStyle(zoom: number): StylesheetJson {
  const page = getComputedStyle(document.documentElement);
  const theme = (name: string): string => page.getPropertyValue(`--vscode-${name}`);
  const pixels = (length: number): number => length / zoom;
  const mark = (shape: Css.NodeShape, size: number, colour: string): Css.Node => ({
    shape,
    width: pixels(size),
    height: pixels(size),
    'background-color': theme(colour),
  });
  const rules: Record<string, Css.Node | Css.Edge> = {
    node: {
      label: 'data(name)',
      'z-index': 1,
      color: theme('editor-foreground'),
      'font-family': theme('font-family'),
      'font-size': pixels(FONT_SIZE),
      'text-valign': 'bottom',
      'text-margin-y': pixels(2),
      'text-events': 'yes',
      'text-outline-color': theme('editor-background'),
      'text-outline-width': pixels(2),
    },
    'node.reference': mark('ellipse', 10, 'charts-blue'),
    'node.suggestion': mark('diamond', 15, 'charts-green'),
    'node.manuscript': mark('star', 24, 'editor-foreground'),
    'node.unlabelled': { label: '', 'z-index': 0 },
    'node.unlabelled.reference': mark('ellipse', 6, 'charts-blue'),
    'node.distant': { opacity: 0.35 },
    'node:selected': {
      'outline-color': theme('focusBorder'),
      'outline-width': pixels(2),
      'outline-offset': pixels(4),
      'font-weight': 'bold',
      'z-index': 2,
    },
    edge: { width: pixels(1), opacity: 0.2, 'line-color': theme('editor-foreground'), events: 'no' },
    'edge[source = "manuscript"]': { opacity: 0.08 },
    'edge.alike': { 'line-style': 'dashed', 'line-dash-pattern': [pixels(3), pixels(3)], opacity: 0.4 },
    'edge.leads-to': { 'line-color': theme('charts-green'), opacity: 0.5 },
    'edge.distant': { opacity: 0.04 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
