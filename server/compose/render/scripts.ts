// pdfLaTeX stops at a character that it has no font for, and an accepted edit must not break the author's build.
import type { Manuscript } from '../../project/manuscript';
import { hasCommand } from './escape';

/** Stands for words in a script that only a reader can put into Latin letters. */
export const UNPRINTABLE = '[TODO: romanise]';
/** These need XeTeX or LuaTeX, or set up Chinese and Japanese under any engine. */
const UNICODE_PACKAGE =
  /^(?:fontspec|polyglossia|unicode-math|mathspec|xltxtra|xeCJK|ctex|luatexja|ltjs?[ab])/;
const UNICODE_PROGRAM = /%\s*!\s*TeX\s+(?:TS-)?program\s*=\s*(?:xe|lua)/i;
const CYRILLIC = /\p{sc=Cyrillic}/u;
const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef]/u;
/** The last font encoding or language that is loaded is the one in force. */
const CYRILLIC_OPTION = /^(?:T2[ABC]|(?:main=)?(?:russian|ukrainian|belarusian|bulgarian))$/;

/** Biber turns accent commands back into letters, and of these pdfLaTeX knows only a few. */
export const RARE_LETTER = /(?![ȘșȚț])[\u0180-\u024f\u1e00-\u1eff]/;

/** Cyrillic as English texts spell it, Greek letters that look like Latin ones, and signs that have a near match. */
const LATIN = new Map(
  `аa бb вv гg дd еe ёe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь эe юyu яya єye іi
  їyi ґg ўw ђdj јj љlj њnj ћc џdz αa βb εe ζz ηh ιi κk μm νn οo ρp τt χx ςσ əe ħh «“ »” „“ ‚‘ ‹‘ ›’ ʻ‘ ʼ’ ―— ‒– ⁄/ ⋅·
  ≪<< ≫>> ⩽≤ ⩾≥ ≲≤ ≳≥ ☉⊙ 、, 。.`
    .split(/\s+/)
    .map((pair) => [pair[0], pair.slice(1)]),
);

function inLatin(character: string): string {
  const lower = character.toLowerCase();
  const known = LATIN.get(lower);
  if (known !== undefined)
    return lower === character ? known : known.charAt(0).toUpperCase() + known.slice(1);
  // Ligatures, full-width forms and letters with marks come apart into simpler characters.
  const parts = character.normalize('NFKD');
  if (parts !== character)
    return [...parts].map((part) => (hasCommand(part) ? part : inLatin(part))).join('');
  return /\p{L}/u.test(character) ? UNPRINTABLE : '';
}

/** Whether a manuscript is set up for a character, as its packages show or the text that it prints already. */
function printerOf(manuscript: Manuscript): (character: string) => boolean {
  const { root, files, packages, paper, sections, citations, entries } = manuscript;
  if (
    [...packages.keys()].some((name) => UNICODE_PACKAGE.test(name)) ||
    UNICODE_PROGRAM.test(files.get(root) ?? '')
  )
    return () => true;
  const cited = citations.flatMap(({ keys }) => keys.map(({ key }) => entries.get(key)?.fields.title));
  const printed = [paper.title, ...sections.map(({ title }) => title), ...cited].join(' ');
  const inCyrillic = ['fontenc', 'babel'].some((name) =>
    CYRILLIC_OPTION.test(packages.get(name)?.at(-1) ?? ''),
  );
  const scripts = [CYRILLIC, CJK].filter(
    (script) => script.test(printed) || (script === CYRILLIC && inCyrillic),
  );
  return (character) => scripts.some((script) => script.test(character));
}

/** Plain text in which every character that `prints` denies is put into Latin letters, marked or dropped. */
export function romanised(text: string, prints: (character: string) => boolean = hasCommand): string {
  return text
    .normalize('NFC')
    .replace(/[^\p{ASCII}\s]/gu, (character) => (prints(character) ? character : inLatin(character)))
    .replace(/(\[TODO: romanise\])(?:[\s,]*\1)+/g, '$1');
}

/** The text as this manuscript can print it, once it is escaped. `viaBiber` is for the fields of an entry. */
export function printableIn(manuscript: Manuscript, text: string, viaBiber = false): string {
  let isSetUpFor: ReturnType<typeof printerOf> | undefined;
  return romanised(
    text,
    (character) =>
      (hasCommand(character) && !(viaBiber && RARE_LETTER.test(character))) ||
      (isSetUpFor ??= printerOf(manuscript))(character),
  );
}
