export type Text = [x: number, y: number, size: number, text: string];

/** A PDF that draws these texts. pdf.js rebuilds the table of offsets that it lacks. */
export function pdfOf(pages: Text[][], trailer = ''): Buffer {
  const draw = ([x, y, size, text]: Text) =>
    `BT /F ${size} Tf ${x} ${y} Td (${text.replace(/[()]/g, '\\$&')}) Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, page) => `${3 + 2 * page} 0 R`).join(' ')}]>>`,
    ...pages.flatMap((texts, page) => {
      const stream = texts.map(draw).join('\n');
      const font = '/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>';
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${font}/Contents ${4 + 2 * page} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF\n`);
}

/** Lines down a column. Each space at the start of one indents it, and an empty one leaves a gap. */
export const column = (x: number, lines: string[], top = 660): Text[] =>
  lines.map((line, at) => [x + 10 * line.search(/\S|$/), top - 12 * at, 10, line.trim()]);
