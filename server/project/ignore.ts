const IGNORE = /(?<!\\)%+\s*autocite:\s*ignore\b/i;

/** Whether `% autocite: ignore` ends the line at `offset`, or stands alone on the line above it. */
export function isIgnored(text: string, offset: number): boolean {
  const lineStart = (at: number): number => (at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0);
  const start = lineStart(offset);
  const end = text.indexOf('\n', offset);
  const above = text.slice(lineStart(start - 1), start).trimStart();
  return IGNORE.test(text.slice(start, end < 0 ? undefined : end)) || above.search(IGNORE) === 0;
}
