// AutoCite: Wang, Xiong, Zhang, Zhang and Zhu, "AutoCite: Multi-Modal Representation Fusion for Contextual
// Citation Generation", WSDM 2021. Equation numbers in this folder are that paper's.

export interface AutoCiteConfig {
  /** d. */
  width: number;
  /** K. */
  heads: number;
  /** How many references, and how many citers, of a node are read. */
  neighbours: number;
  /** l: how many sentences of a node are read. */
  contexts: number;
  /** How many word pieces the BiLSTM reads before and after the citation. */
  window: [number, number];
  /** The BiLSTM's state in one direction. */
  readerWidth: number;
  /** A node's vector and gates are a function of its text, and each context has a skip path of pooled words. */
  inductive: boolean;
  /** Of eq. 4. */
  activation: 'sigmoid' | 'tanh';
  /** Off, graph attention treats references and citers alike. */
  graphRoles: boolean;
  /** Off, one BiLSTM serves both roles and contexts are averaged, without co-attention. */
  contextRoles: boolean;
  fusion: 'gates' | 'concat' | 'add' | 'graph only' | 'contexts only';
  decoderWidth: number;
  /** The decoder attends to the cited paper's words and can copy them. */
  copying: boolean;
}

export const PUBLISHED: AutoCiteConfig = {
  width: 128,
  heads: 4,
  neighbours: 16,
  contexts: 2,
  window: [30, 19],
  readerWidth: 64,
  inductive: false,
  activation: 'sigmoid',
  graphRoles: true,
  contextRoles: true,
  fusion: 'gates',
  decoderWidth: 128,
  copying: false,
};

export const OURS: AutoCiteConfig = {
  ...PUBLISHED,
  contexts: 16,
  window: [6, 3],
  readerWidth: 16,
  inductive: true,
  activation: 'tanh',
  decoderWidth: 192,
  copying: true,
};

/** The paper's superscripts: the outer node of a pair cites the inner one. */
export const OUTER = 0;
export const INNER = 1;
export type Role = typeof OUTER | typeof INNER;

/** One for each role or, if they do not differ, the same one twice. */
export function byRole<T>(differ: boolean, make: (role: string) => T): [T, T] {
  const outer = make('outer');
  return [outer, differ ? make('inner') : outer];
}
