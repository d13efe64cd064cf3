import { quantile } from '../quantile';

/** The samples of one case, by the row that they go in. */
export class Column {
  readonly rows = new Map<string, number[]>();

  constructor(readonly name: string) {}

  add(row: string, value: number): void {
    this.rows.set(row, [...(this.rows.get(row) ?? []), value]);
  }
}

const shown = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });

/** The median and, of ten samples or more, the 95th percentile. */
function cell(samples: number[] = []): string {
  if (!samples.length) return '';
  return (samples.length < 10 ? [0.5] : [0.5, 0.95])
    .map((share) => shown(quantile(samples, share)))
    .join(' / ');
}

export function markdownTable(corner: string, columns: Column[]): string {
  const rows = [...new Set(columns.flatMap((column) => [...column.rows.keys()]))];
  const lines = [
    [corner, ...columns.map(({ name }) => name)],
    ...rows.map((row) => [row, ...columns.map((column) => cell(column.rows.get(row)))]),
  ];
  const widths = lines[0].map((_, at) => Math.max(3, ...lines.map((line) => line[at].length)));
  lines.splice(
    1,
    0,
    widths.map((width, at) => '-'.repeat(width - 1) + (at ? ':' : '-')),
  );
  return lines
    .map(
      (line) =>
        `| ${line.map((text, at) => (at ? text.padStart(widths[at]) : text.padEnd(widths[at]))).join(' | ')} |`,
    )
    .join('\n');
}
