import type { StylesheetJson } from 'cytoscape';

/** The map is a canvas, which cannot use the theme's CSS variables: this reads their present values. */
export function mapStyle(): StylesheetJson {
  const page = getComputedStyle(document.documentElement);
  const theme = (name: string): string => page.getPropertyValue(`--vscode-${name}`);
  return [
    {
      selector: 'node',
      style: {
        width: 13,
        height: 13,
        label: 'data(label)',
        color: theme('editor-foreground'),
        'background-color': theme('charts-blue'),
        'font-family': theme('font-family'),
        'font-size': 12,
        'min-zoomed-font-size': 6,
        'text-valign': 'bottom',
        'text-margin-y': 2,
        'text-max-width': '130',
        'text-wrap': 'ellipsis',
        'text-events': 'yes',
        'text-outline-color': theme('editor-background'),
        'text-outline-width': 2,
      },
    },
    {
      selector: 'node.suggestion',
      style: { shape: 'diamond', width: 18, height: 18, 'background-color': theme('charts-green') },
    },
    {
      selector: 'node.manuscript',
      style: { shape: 'star', width: 28, height: 28, 'background-color': theme('charts-yellow') },
    },
    {
      selector: 'node:selected',
      style: {
        'outline-color': theme('focusBorder'),
        'outline-width': 2,
        'outline-offset': 3,
        'font-weight': 'bold',
      },
    },
    {
      selector: 'edge',
      style: {
        width: 1,
        opacity: 0.25,
        'line-color': theme('editor-foreground'),
        'curve-style': 'straight',
        events: 'no',
      },
    },
    {
      selector: 'edge.cites',
      style: {
        'target-arrow-shape': 'vee',
        'target-arrow-color': theme('editor-foreground'),
        'arrow-scale': 0.7,
      },
    },
    {
      selector: 'edge.leads-to',
      style: { 'line-style': 'dashed', 'line-color': theme('charts-green'), opacity: 0.6 },
    },
    { selector: 'node.distant', style: { opacity: 0.35 } },
    { selector: 'edge.distant', style: { opacity: 0.08 } },
  ];
}
