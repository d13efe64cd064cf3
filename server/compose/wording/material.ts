import { decodedMethods } from '../decoded';
import { queryOf, type DraftRequest } from '../draft';
import type { Contribution } from '../contribution';
import { contributionsOf } from './contributions';
import { dossierOf, type Dossier } from './dossier';
import { detailsOf, type Detail } from './details';
import { reportingForms, voiceOf, type Voice } from './predicates';
import { labelsOf } from './shared-terms';

/** All that frames are filled from. */
export interface Material {
  dossier: Dossier;
  contributions: Contribution[];
  details: Detail[];
  say: Voice;
  /** The manuscript often makes cited authors its subject, or has shown no habit yet. */
  leadsWithAuthors: boolean;
}

export function materialOf(request: DraftRequest): Material {
  const { evidence, manuscript, networks } = request;
  const dossier = dossierOf(evidence);
  const decoded = networks ? decodedMethods(networks, queryOf(request), dossier) : [];
  const details = detailsOf(dossier);
  const forms = reportingForms(manuscript);
  return {
    dossier,
    contributions: contributionsOf(dossier, labelsOf(dossier), details, decoded),
    details,
    say: voiceOf(evidence.paper, forms),
    leadsWithAuthors: forms.length >= manuscript.contexts.length / 3,
  };
}
