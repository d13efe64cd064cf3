// NCN: Ebesu and Fang, "Neural Citation Network for Context-Aware Citation Recommendation", SIGIR 2017.

export interface NcnConfig {
  /** Of the embeddings, of each set of filters and of the GRU. */
  width: number;
  /** The citing and cited author networks. */
  authors: boolean;
  /** Word vectors start from the static table, and the context's pooled words reach the output directly. */
  pretrained: boolean;
}

export const PUBLISHED_NCN: NcnConfig = { width: 64, authors: true, pretrained: false };
export const OUR_NCN: NcnConfig = { ...PUBLISHED_NCN, pretrained: true };
