// How a manuscript cites, read from its own citations and, where it has none yet, from its packages.
import { isStandardCite } from '../../latex/cite-commands';
import type { Manuscript } from '../../project/manuscript';
import { mostCommon, share } from '../counting';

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
  /^(?:plain|unsrt|abbrv|alpha|ieeetr|IEEEtran|acm|siam|ams\w+|splncs\d*|naturemag|vancouver|JHEP|utphys|elsarticle-num)$/;
/** Enough to tell a habit, however long the manuscript. */
const SAMPLE = 200;

const styles = new WeakMap<Manuscript, CiteStyle>();

function packageCommands({
  packages,
  bibliographyStyle = '',
  citations,
  bibliographies,
}: Manuscript): Pick<CiteStyle, 'parenthetical' | 'textual'> {
  if (packages.has('biblatex')) return { parenthetical: 'autocite', textual: 'textcite' };
  const apacite = packages.get('apacite');
  if (apacite && !apacite.includes('natbibapa')) return { parenthetical: 'cite', textual: 'citeA' };
  // A class may load natbib unseen.
  const natbib = apacite || packages.has('natbib') || citations.some(({ command }) => command === 'citep');
  if (!natbib) return { parenthetical: 'cite' };
  const unlabelled = bibliographies.some(
    ({ format, text }) => format === 'bibitems' && /\\bibitem\s*\{/.test(text),
  );
  return {
    parenthetical: 'citep',
    textual: unlabelled || NAMELESS_STYLE.test(bibliographyStyle) ? undefined : 'citet',
  };
}

function readStyle(manuscript: Manuscript): CiteStyle {
  const step = Math.ceil(manuscript.citations.length / SAMPLE);
  const uses = manuscript.citations
    .filter(
      ({ command, form }, i) => (form === 'textual' || i % step === 0) && !SPECIAL_PURPOSE.test(command),
    )
    .map(({ file, start, end, command, form, keys }) => {
      const text = manuscript.files.get(file) ?? '';
      const lead = text.slice(Math.max(0, start - 12), start);
      // \Citet is \citet at the start of a sentence.
      return {
        form,
        keys,
        lead,
        source: text.slice(start, end),
        command: isStandardCite(command) ? command[0].toLowerCase() + command.slice(1) : command,
      };
    })
    // A wrapper with further arguments, or with its keys built in, cannot be written from keys alone.
    .filter(
      ({ source, keys }) =>
        /^\\[a-zA-Z]+\*?(\[[^\]]*\])*\{[^{}]*\}$/.test(source) && !keys.some(({ indirect }) => indirect),
    );
  const offered = packageCommands(manuscript);
  // Under natbib, \cite may print the authors. It does where the manuscript mostly makes it a subject, or also has \citep.
  const plain = uses.filter(({ command }) => command === 'cite');
  const isNoun = ({ lead }: { lead: string }): boolean => /(?:^|[.,]\s+|\n\s*\n|\b(?:by|of)[ ~])$/.test(lead);
  const ambiguous =
    offered.textual === 'citet' &&
    (share(plain, isNoun) > 0.3 || share(uses, ({ command }) => command === 'citep') > 0.1);
  const beside = uses.filter(
    ({ form, command }) => form === 'parenthetical' && !(ambiguous && command === 'cite'),
  );
  const textual = mostCommon(uses.filter(({ form }) => form === 'textual').map(({ command }) => command));
  const spellsNames = beside.some(({ lead }) => /et[ ~]al\b\W*$/.test(lead));
  return {
    parenthetical: mostCommon(beside.map(({ command }) => command)) ?? offered.parenthetical,
    textual: textual ?? (spellsNames ? undefined : offered.textual),
    tie: mostCommon(beside.flatMap(({ lead }) => /[\p{L}\d)}]([~ ]?)$/u.exec(lead)?.[1] ?? [])) ?? '~',
    comma: mostCommon(uses.flatMap(({ source }) => /, ?(?=[^\s{}][^{}]*\}$)/.exec(source)?.[0] ?? [])) ?? ',',
  };
}

export function citeStyle(manuscript: Manuscript): CiteStyle {
  if (!styles.has(manuscript)) styles.set(manuscript, readStyle(manuscript));
  return styles.get(manuscript)!;
}
