import { commonest, GAP, type Line, sameSize } from './lines';

/** The usual distance from one line to the next, as a multiple of the type size. */
export function leadingOf(lines: readonly Line[]): number {
  const steps = lines.slice(1).map((line, at) => (10 * (lines[at].y - line.y)) / line.size);
  return (
    commonest(
      steps.filter((step) => step > 9 && step < 30),
      (step) => step,
      () => 1,
    ) / 10 || 1.2
  );
}

/** Whether a line follows another with no gap or change of type between them. */
export function follows(line: Line, previous: Line, leading: number): boolean {
  const step = previous.y - line.y;
  return (
    line.column === previous.column && sameSize(line.size, previous.size) && step < 1.25 * leading * line.size
  );
}

export const CAPTION = /^(?:Fig(?:ure|\.)|Table|Algorithm) ?[A-Z]?[\d.]+[.:]/i;
/** How many captions, notes, formulas and table parts may stand inside a sentence. */
const MOST_INTERRUPTIONS = 25;

/** Groups lines into paragraphs, and rejoins one that a float, a formula or a new column broke in mid-sentence. */
export function paragraphsOf(lines: readonly Line[]): Line[][] {
  const leading = leadingOf(lines);
  const blocks: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at > 0 && follows(line, lines[at - 1], leading)) blocks.at(-1)!.push(line);
    else blocks.push([line]);
  }
  const isProse = ({ text }: Line): boolean =>
    (text.match(/(?:^| )\p{Ll}{2,}/gu)?.length ?? 0) >= 3 && !text.includes(GAP);
  const paragraphs: Line[][] = [];
  for (const block of blocks) {
    const [first] = block;
    const broken = paragraphs.slice(-MOST_INTERRUPTIONS).findLast((paragraph) => {
      const last = paragraph.at(-1)!;
      return (
        sameSize(last.size, first.size) &&
        !CAPTION.test(paragraph[0].text) &&
        paragraph.slice(-2).some(isProse)
      );
    });
    const last = broken?.at(-1);
    const open = last && !/[.!?:][)”’⟧\d⟦]*$/.test(last.text.replace(/al\.$/, '').slice(-12));
    const resumes =
      /^[\p{Ll}([]|^\d{4}[a-z]?[;,)]/u.test(first.text) || (last?.column !== first.column && isProse(first));
    if (open && resumes && !CAPTION.test(first.text) && !first.text.includes(GAP)) broken!.push(...block);
    else paragraphs.push(block);
  }
  return paragraphs;
}
