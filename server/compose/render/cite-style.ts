// How a manuscript cites, read from its own citations and, where it has none yet, from its packages.
import type { Citation, Manuscript } from '../../project/manuscript';
import { mostCommon } from '../counting';

export interface CiteStyle {
  /** The command for a citation that stands beside the sentence. */
  parenthetical: string;
  /** The command that prints the authors. Absent where they are spelt out, as in "Smith et al.~\cite". */
  textual?: string;
  /** Between a word and its parenthetical citation. */
  tie: string;
  /** Between two keys. */
  comma: string;
}

/** These print a part of a reference, or all of it, and so are no model for an ordinary citation. */
const SPECIAL_PURPOSE =
  /author|year|title|date|url|num|text$|full|entry|al[pt]$|NP$|cites$|poss|^shortcite$/i;
/** With these styles natbib knows no author names, and \citet prints "(author?)". */
const NAMELESS_STYLE =
  /\\bibliographystyle\s*\{(?:plain|unsrt|abbrv|alpha|ieeetr|IEEEtran|acm|siam|ams\w+|splncs\d*)\}/;
/** Enough to tell a habit, however long the manuscript. */
const SAMPLE = 200;

const styles = new WeakMap<Manuscript, CiteStyle>();

function packageCommands({ packages, files }: Manuscript): Pick<CiteStyle, 'parenthetical' | 'textual'> {
  if (packages.has('biblatex')) return { parenthetical: 'autocite', textual: 'textcite' };
  const apacite = packages.get('apacite');
  if (apacite && !apacite.includes('natbibapa')) return { parenthetical: 'cite', textual: 'citeA' };
  if (!apacite && !packages.has('natbib')) return { parenthetical: 'cite' };
  const nameless = [...files.values()].some((text) => NAMELESS_STYLE.test(text));
  return { parenthetical: 'citep', textual: nameless ? undefined : 'citet' };
}

function readStyle(manuscript: Manuscript): CiteStyle {
  const around = ({ file, start, end }: Citation): { lead: string; source: string } => {
    const text = manuscript.files.get(file) ?? '';
    return { lead: text.slice(Math.max(0, start - 12), start), source: text.slice(start, end) };
  };
  const step = Math.ceil(manuscript.citations.length / SAMPLE);
  const uses = manuscript.citations
    .filter(
      ({ command, form }, i) => (form === 'textual' || i % step === 0) && !SPECIAL_PURPOSE.test(command),
    )
    .map((citation) => ({ ...citation, ...around(citation) }))
    .filter(({ source, keys }) => keys.length && /^\\[a-zA-Z]+\*?(\[[^\]]*\])*\{[^{}]*\}$/.test(source));
  const beside = uses.filter(({ form }) => form === 'parenthetical');
  const textual = mostCommon(uses.filter(({ form }) => form === 'textual').map(({ command }) => command));
  const spellsNames = beside.some(({ lead }) => /et[ ~]al\b\W*$/.test(lead));
  const offered = packageCommands(manuscript);
  const parenthetical = mostCommon(beside.map(({ command }) => command)) ?? offered.parenthetical;
  const ties = beside.flatMap(({ lead }) => /[\p{L}\d)}]([~ ]?)$/u.exec(lead)?.[1] ?? []);
  return {
    parenthetical,
    textual:
      textual?.replace(/^Cite(?=t$)|^Text/, (start) => start.toLowerCase()) ??
      (spellsNames
        ? undefined
        : (offered.textual ?? (parenthetical === 'citep' ? natbibTextual(manuscript) : undefined))),
    tie: mostCommon(ties) ?? '~',
    comma: mostCommon(uses.flatMap(({ source }) => /, ?(?=[^\s{}][^{}]*\}$)/.exec(source)?.[0] ?? [])) ?? ',',
  };
}

/** A class that gives \citep has loaded natbib unseen. */
function natbibTextual(manuscript: Manuscript): string | undefined {
  return packageCommands({ ...manuscript, packages: new Map([['natbib', []]]) }).textual;
}

export function citeStyle(manuscript: Manuscript): CiteStyle {
  if (!styles.has(manuscript)) styles.set(manuscript, readStyle(manuscript));
  return styles.get(manuscript)!;
}
