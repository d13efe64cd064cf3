// The words by which a title shows what kind of work it names.
import { headOf } from '../english/grammar';
import { wordSet, type Phrase, type Token } from '../english/tokens';

export const ARTEFACTS =
  wordSet(`algorithm approach architecture baseline benchmark calculus classifier code compiler corpus
  criterion database dataset decoder descriptor detector device embedding encoder engine environment estimator extension
  formalism formula formulation framework generalization generator grammar heuristic implementation index infrastructure
  instrument interface lexicon library measure method methodology metric model notation optimizer package parser pipeline
  platform procedure processor program protocol prover representation resource scheme server simulator software solution
  solver strategy suite system tagger technique testbed tool toolbox toolkit transformer treebank workbench workflow`);
/** Artefacts in computing, but often the subject of study elsewhere. */
export const DEVICES = wordSet(
  'network net kernel feature vector machine filter test sampler autoencoder  operator',
);
export const ACTIVITY =
  /(?:ion|ing|ment|analysis|inference|retrieval|discovery|(?<!re)search|transfer|synthesis|control)$/;
/** Activities of researchers and their programs. "Replication" and "regulation" are nature's. */
export const COMPUTING =
  /(?:analysis|learning|training|tuning|parsing|tagging|labell?ing|modell?ing|mapping|matching|tracking|ranking|sampling|clustering|answering|mining|planning|reasoning|understanding|programming|computing|processing|testing|checking|rendering|scoring|forecasting|decoding|embedding|editing|sequencing|inference|retrieval|search|discovery|synthesis|alignment|(?:detec|predic|extrac|construc|selec|induc|correc|recogni|genera|estima|classifica|identifica|quantifica|verifica|simplifica|segmenta|annota|transla|evalua|simula|optimi[sz]a|visuali[sz]a|summari[sz]a|normali[sz]a|locali[sz]a|adapta|disambigua|resolu|calcula|computa|calibra|registra|naviga|comple|determina|decomposi|approxima|integra|acquisi|recommenda|manipula)tion|compression|regression)$/;
/** Plural heads that name what a paper contains, and not its subject. */
export const CONTENTS = wordSet(
  'studies trials experiments recommendations statistics guidelines observations investigations analyses comparisons simulations calculations estimates',
);
export const SURVEYS = wordSet(
  'survey review summary overview introduction tutorial primer guide handbook course perspective',
);
export const FINDINGS = wordSet(
  'observation discovery detection evidence result measurement constraint limit identification isolation',
);
/** Authors do not "understand consumption": they study it. */
export const THINKING =
  wordSet(`understand explore study investigate examine analyze analyse revisit rethink elucidate uncover
  unravel dissect demystify characterize characterise assess evaluate compare test probe decipher explain reconsider`);
/** Activities that a paper can offer a method for. */
export const TASKS =
  wordSet(`learn extract generate detect predict estimate identify build train classify parse model measure
  compute calculate recognize discover find infer induce construct mine solve select rank align translate summarize resolve
  combine improve reduce incorporate integrate quantify visualize optimize automate accelerate simulate compress adapt
  acquire annotate create determine disambiguate encode capture map convert verify retrieve segment control synthesize`);
/** In a title these are nouns or adjectives far more often than activities. */
export const NOT_ACTIVITIES =
  wordSet(`emerging existing increasing changing growing living missing binding signaling signalling
  dueling duelling transiting moving working programming engineering computing processing sampling coding scheduling
  aging ageing reading writing planning reasoning cloning screening competing interacting rising floating operating
  circulating developing opposing contrasting underlying ongoing leading boosting bagging clustering smoothing timing
  meaning spreading rotating oscillating mating feeding housing banking marketing accounting stabilizing balancing purifying manufacturing sleeping`);

/** These promise a way of doing something, where "recombination in HIV" promises none. */
export const METHODICAL =
  /\b(?:automatic|automated|efficient|fast|accurate|robust|scalable|(?:un|semi-|weakly )?supervised|neural|statistical|probabilistic|Bayesian|discriminative|generative|joint|incremental|end-to-end|real-time|multilingual|cross-lingual|\w+-based|deep|online|practical)\b/;
/** A claim that ends by saying in what it was seen. */
export const ORGANISM =
  /^(.*(?<!role|roles|involved|results?|changes|than|not|but|and|only)) in (mice|rats|humans|zebrafish|plants|(?:budding |fission )?yeast|Drosophila|Arabidopsis|(?:[A-Z]\.|[A-Z][a-z]+) [a-z]+(?:us|ae|is|i|ans|um|er|a)|(?:[\w+-]+ ){1,3}(?:cells|mice|patients|neurons))$/;

export function singularOf({ lower, plural }: Token): string {
  const word = lower.replace(/^.*-/, '');
  return plural
    ? word
        .replace(/^corpora$/, 'corpus')
        .replace(/ies$/, 'y')
        .replace(/(?<=ch|x)es$|s$/, '')
    : word;
}

export function isTool(phrase: Phrase): boolean {
  const tool = singularOf(phrase[headOf(phrase)]);
  return (
    ARTEFACTS.has(tool) ||
    DEVICES.has(tool) ||
    /^(?:learning|supervision|attention|training|programming|field|search|lstm|rnn|cnn)$/.test(tool)
  );
}
