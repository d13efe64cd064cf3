/** LaTeX's section counters. */
export class Numbering {
  private counters = [0, 0, 0, 0];
  private hasChapters = false;
  private inAppendix = false;

  next(level: number): string | undefined {
    // The standard classes number three levels.
    if (level > (this.hasChapters ? 2 : 3)) return undefined;
    this.hasChapters ||= level === 0;
    this.counters[level]++;
    this.counters.fill(0, level + 1);
    const [first, ...rest] = this.counters.slice(this.hasChapters ? 0 : 1, level + 1);
    return [
      this.inAppendix && first > 0 && first <= 26 ? String.fromCharCode(64 + first) : first,
      ...rest,
    ].join('.');
  }

  startAppendix(): void {
    if (!this.inAppendix) this.counters = [0, 0, 0, 0];
    this.inAppendix = true;
  }
}
