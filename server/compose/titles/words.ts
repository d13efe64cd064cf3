// The words by which a title shows what kind of work it names.
import { INSTITUTIONS } from '../english/casing';
import { headOf } from '../english/grammar';
import { wordSet, type Phrase, type Token } from '../english/tokens';

export const ARTEFACTS =
  wordSet(`algorithm approach architecture baseline benchmark calculus classifier code compiler corpus
  criterion database dataset decoder descriptor detector device embedding encoder engine environment estimator extension
  formalism formula formulation framework generator grammar heuristic implementation index infrastructure
  instrument interface lexicon library measure method methodology metric model notation optimizer package parser pipeline
  platform procedure processor program protocol prover representation resource scheme server simulator software solution
  solver strategy suite system tagger technique testbed tool toolbox toolkit transformer treebank way workbench workflow`);
/** Artefacts in computing, but often the subject of study elsewhere. */
export const DEVICES = wordSet(
  'network net kernel feature vector machine filter test sampler autoencoder operator',
);
export const DOCUMENTS =
  wordSet(`guide manual note report tutorial documentation homepage website card page review workshop group
  story cookbook handbook summary example plan document specification standard pearl annal transaction bulletin journal
  dictionary thesaurus encyclopedia`);
/** A subtitle with such a head leans on the main title. */
export const AFTERTHOUGHT =
  /^(?:implication|insight|lesson|application|case|result|experience|evidence|relevance|consequence|update|story|report|look|aim|theory|practice|perspective|principle|concept|stability|issue|problem|challenge|year|summary|status|state|past|overview|study|step|method|technique|foundation|approach|algorithm|best|trend|data|revision|edition|variant|part)$/;
export const ACTIVITY =
  /(?:ion|ing|ment|analysis|inference|retrieval|discovery|(?<!re)search|transfer|synthesis|control)$/;
/** Activities of researchers and their programs. "Replication" and "regulation" are nature's. */
export const COMPUTING =
  /(?:analysis|learning|training|tuning|parsing|tagging|labell?ing|modell?ing|mapping|matching|tracking|ranking|sampling|clustering|answering|mining|planning|reasoning|understanding|programming|computing|processing|testing|checking|rendering|scoring|forecasting|decoding|embedding|editing|sequencing|inference|retrieval|search|discovery|synthesis|alignment|(?:detec|predic|extrac|construc|selec|induc|correc|recogni|genera|estima|classifica|identifica|quantifica|verifica|simplifica|segmenta|annota|transla|evalua|simula|optimi[sz]a|visuali[sz]a|summari[sz]a|normali[sz]a|locali[sz]a|adapta|disambigua|resolu|calcula|computa|calibra|registra|naviga|comple|determina|decomposi|approxima|integra|acquisi|recommenda|manipula)tion|compression|regression)$/;
/** Activities that a paper can offer a method for. */
export const TASKS =
  wordSet(`learn extract generate detect predict estimate identify build train classify parse model measure
  compute calculate recognize discover find infer induce construct mine solve select rank align translate summarize resolve
  evaluate track combine improve reduce incorporate integrate quantify visualize optimize automate accelerate simulate compress adapt
  acquire annotate create determine disambiguate encode capture map convert verify retrieve segment synthesize
  represent decouple compose obtain stabilize stabilise optimise recognise summarise visualise mitigate prevent avoid eliminate
  remove recover reconstruct derive design develop implement prove check handle correct distinguish separate transform
  simplify generalize locate monitor teach protect secure combat achieve maximize minimize refine interpret distill
  calibrate constrain compile specify formalize unify modularize collect normalize regularize
  fuse fine-tune defend diagnose boost evade enforce enable manage debug rewrite enrich prune approximate decode forecast
  embed recommend validate relate reconcile cache
`);
export const THINKING = wordSet(
  'explore study investigate examine analyze analyse revisit characterize characterise assess evaluate compare test',
);
/** Authors do not "understand consumption": they examine it. */
export const GRASPING = wordSet(
  'understand elucidate uncover unravel dissect demystify decipher rethink probe explain',
);
/** What authors do on the way to their aim. */
export const MEANS = wordSet(
  'use exploit apply leverage employ utilize harness introduce add inject extend enhance augment',
);

/** "Extracting" at the start of a title is what its authors do, where "emerging" or "scaling" may describe a noun. */
export function isAuthorsVerb({ verb }: Token): boolean {
  return [TASKS, THINKING, GRASPING, MEANS].some((verbs) => verbs.has(verb?.lemma ?? ''));
}

export function singularOf({ lower, plural }: Token): string {
  const word = lower.replace(/^.*-/, '');
  return plural
    ? word
        .replace(/^corpora$/, 'corpus')
        .replace(/ies$/, 'y')
        .replace(/(?<=ch|x)es$|s$/, '')
    : word;
}

export function isComputing(phrase: Phrase): boolean {
  return COMPUTING.test(phrase[headOf(phrase)]?.lower ?? '');
}

/** "Sentence compression" is a problem to address, where "reinforcement learning" is a field or a method. */
export function isProblem(phrase: Phrase): boolean {
  const head = phrase[headOf(phrase)]?.lower ?? '';
  return (
    COMPUTING.test(head) &&
    !/(?:learning|training|computing|processing|programming|sampling|embedding|regression)$/.test(head) &&
    phrase.every(({ kind }, i) => kind === 'open' || (i > 0 && /^(?:preposition|determiner)$/.test(kind)))
  );
}

/** "The Zwicky Transient Facility", which a paper of that title presents. */
export function isFacility(phrase: Phrase): boolean {
  const head = phrase[headOf(phrase)];
  return phrase[0]?.lower === 'the' && !!head?.name && INSTITUTIONS.has(head.text);
}

export function isTool(phrase: Phrase): boolean {
  const head = phrase[headOf(phrase)];
  const tool = head ? singularOf(head) : '';
  return (
    ARTEFACTS.has(tool) ||
    DEVICES.has(tool) ||
    /^(?:learning|supervision|attention|training|programming|field|search|lstm|rnn|cnn)$/.test(tool)
  );
}
