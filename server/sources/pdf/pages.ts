import { messageOf, UserError } from '../../errors';

/** A run of text at one place on a page, in points from the bottom left. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** Not horizontal, as arXiv's stamp or the label of an axis. */
  turned: boolean;
}

const MOST_PAGES = 2000;
/** Readers accept some padding after the end marker, and so do we. */
const TRAILER_BYTES = 4096;

function checkEnds(bytes: Uint8Array): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!buffer.subarray(0, 1024).includes('%PDF-')) throw new UserError('it is not a PDF');
  // pdf.js would make do with what is there, and the references, which come last, would be silently missing.
  if (!buffer.subarray(-TRAILER_BYTES).includes('%%EOF'))
    throw new UserError('the PDF is cut off; download it again');
}

/** The text of each page in the order in which it is drawn, which for typeset papers is the order of reading. */
export async function readPages(bytes: Uint8Array): Promise<Piece[][]> {
  checkEnds(bytes);
  const { getDocument } = await (await import('unpdf')).getResolvedPDFJS();
  // pdf.js takes over the buffer that it is given.
  const task = getDocument({ data: new Uint8Array(bytes), verbosity: 0, useSystemFonts: true });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > MOST_PAGES) throw new UserError(`the PDF has more than ${MOST_PAGES} pages`);
    const pages: Piece[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(
        items.flatMap((item) => {
          if (!('str' in item) || !item.str.trim()) return [];
          const [a, b, c, d, x, y] = item.transform;
          return {
            text: item.str,
            x,
            y,
            width: item.width,
            size: Math.hypot(c, d),
            turned: Math.abs(b) > Math.abs(a) / 10,
          };
        }),
      );
    }
    return pages;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const locked = error instanceof Error && error.name === 'PasswordException';
    throw new UserError(
      locked ? 'the PDF is encrypted with a password' : `the PDF is damaged (${messageOf(error)})`,
    );
  } finally {
    await task.destroy();
  }
}
