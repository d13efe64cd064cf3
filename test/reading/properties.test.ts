import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BibitemReader } from '../../server/bibtex/bibitems';
import { BibReader, readBib } from '../../server/bibtex/entries';
import { parseReference } from '../../server/bibtex/reference';
import { memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';
import { BIB_PIECES, LATEX_PIECES, REFERENCE_PIECES } from './pieces';

// For a longer run: FUZZ_RUNS=50000 FUZZ_SEED=2 npx vitest run test/reading/properties.test.ts
const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const options = { timeout: 120_000 + 100 * settings.numRuns };
const textOf = (pieces: string[], maxLength = 60) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const editsOf = (pieces: string[]) =>
  fc.array(fc.tuple(fc.nat(), fc.nat(12), textOf(pieces, 3)), { minLength: 1, maxLength: 4 });
const edited = (text: string, [where, removed, added]: [number, number, string]) =>
  text.slice(0, where % (text.length + 1)) + added + text.slice((where % (text.length + 1)) + removed);
const newWorkspace = () =>
  new Workspace({ fileSystem: memoryFileSystem({ 'inc.tex': '\\def\\m{inner \\cite{i}}Text.' }) });

function seen(workspace: Workspace, text: string, offset: number) {
  workspace.setText('main.tex', text);
  const { citations, sections, problems, entries, paper } = workspace.manuscriptOf('main.tex');
  const cursor = workspace.cursorAt('main.tex', offset % (text.length + 1));
  return {
    citations,
    sections,
    problems,
    keys: [...entries.keys()],
    paper,
    cursor,
    sentences: workspace.sentencesOf('main.tex'),
  };
}

it('reads an edited manuscript just as it would read it afresh', options, () => {
  fc.assert(
    fc.property(textOf(LATEX_PIECES), editsOf(LATEX_PIECES), (text, edits) => {
      const workspace = newWorkspace();
      seen(workspace, text, 0);
      for (const edit of edits) {
        text = edited(text, edit);
        expect(seen(workspace, text, edit[0])).toEqual(seen(newWorkspace(), text, edit[0]));
      }
    }),
    settings,
  );
});

it('reads a book as afresh, whichever of its chapters is edited', options, () => {
  const names = ['main.tex', 'one.tex', 'two.tex', 'three.tex'];
  const chapter = textOf([...LATEX_PIECES, ...Array(8).fill('Prose~\\cite{a}.\n\n'), '\\section{Part}'], 30);
  const read = (workspace: Workspace, texts: string[], offset: number) => {
    texts.forEach((text, at) => workspace.setText(names[at], text));
    const { citations, sections, problems, files } = workspace.manuscriptOf('main.tex');
    const cursors = [...files].map(([file, text]) => workspace.cursorAt(file, offset % (text.length + 1)));
    return { citations, sections, problems, cursors };
  };
  fc.assert(
    fc.property(
      fc.tuple(chapter, chapter, chapter),
      editsOf(LATEX_PIECES),
      fc.nat(),
      (chapters, edits, first) => {
        const texts = [
          String.raw`\documentclass{book}\begin{document}\input{one}\input{two}\input{three}\end{document}`,
          ...chapters,
        ];
        const workspace = newWorkspace();
        read(workspace, texts, 0);
        edits.forEach((edit, turn) => {
          const at = 1 + ((first + turn) % chapters.length);
          texts[at] = edited(texts[at], edit);
          expect(read(workspace, texts, edit[0])).toEqual(read(newWorkspace(), texts, edit[0]));
        });
      },
    ),
    settings,
  );
});

it('reads every prefix of a manuscript, with each key at its place', options, () => {
  fc.assert(
    fc.property(textOf(LATEX_PIECES, 15), (whole) => {
      const workspace = newWorkspace();
      for (let length = 0; length <= whole.length; length += whole[length] === 'x' ? 50 : 1) {
        const text = whole.slice(0, length);
        const keys = seen(workspace, text, length).citations.flatMap(({ file, keys }) =>
          file.endsWith('main.tex') ? keys : [],
        );
        for (const { key, start, end, indirect } of keys)
          if (!indirect) expect(text.slice(start, end)).toBe(key);
      }
    }),
    { ...settings, numRuns: settings.numRuns / 10 },
  );
});

it('reads an edited .bib as it would afresh, and loses no entry to the text before it', options, () => {
  fc.assert(
    fc.property(textOf(BIB_PIECES), editsOf(BIB_PIECES), (text, edits) => {
      const reader = new BibReader();
      for (const edit of edits) {
        text = edited(text, edit);
        const whole = `${text}\n@misc{last, title={Whole}}`;
        const [result] = reader.read([{ file: 'a.bib', text: whole }]);
        expect(result).toEqual(readBib('a.bib', whole));
        expect(result.entries.at(-1)).toMatchObject({ key: 'last', paper: { title: 'Whole' } });
        for (const { key, keySpan } of result.entries)
          expect(whole.slice(keySpan.start, keySpan.end)).toBe(key);
      }
    }),
    settings,
  );
});

it('takes the title of a reference from its text, whatever that is', options, () => {
  fc.assert(
    fc.property(textOf(REFERENCE_PIECES, 30), textOf(LATEX_PIECES, 10), (text, latex) => {
      for (const word of parseReference(text).title.match(/\p{L}+/gu) ?? []) expect(text).toContain(word[0]);
      expect(
        new BibitemReader().read([{ file: 'a.bbl', text: `\\bibitem{a}${text}${latex}` }])[0][0].key,
      ).toBe('a');
    }),
    settings,
  );
});
