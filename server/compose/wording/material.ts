import type { DraftRequest } from '../draft';
import type { Contribution } from '../contribution';
import { contributionsOf } from './contributions';
import { dossierOf, type Dossier } from './dossier';
import { detailsOf, type Detail } from './details';
import { reportingForms, voiceOf, type Voice } from './predicates';
import { sharedTerms, type SharedTerms } from './shared-terms';

/** All that frames are filled from. */
export interface Material {
  dossier: Dossier;
  contributions: Contribution[];
  details: Detail[];
  terms: SharedTerms;
  say: Voice;
  /** The manuscript often makes cited authors its subject, or has shown no habit yet. */
  leadsWithAuthors: boolean;
}

export function materialOf({
  evidence,
  manuscript,
}: Pick<DraftRequest, 'evidence' | 'manuscript'>): Material {
  const dossier = dossierOf(evidence);
  const terms = sharedTerms(dossier);
  const details = detailsOf(dossier);
  const forms = reportingForms(manuscript);
  return {
    dossier,
    terms,
    contributions: contributionsOf(dossier, terms.labels, details),
    details,
    say: voiceOf(evidence.paper, forms),
    leadsWithAuthors: forms.length >= manuscript.contexts.length / 3,
  };
}
