import { decodedMethods } from '../decoded';
import { queryOf, type DraftRequest } from '../draft';
import type { Contribution } from '../contribution';
import { contributionsOf } from './contributions';
import { dossierOf, type Dossier } from './dossier';
import { detailsOf, type Detail } from './details';
import { reportingForms, voiceOf, type Voice } from './predicates';
import { fieldsOf, type Field } from './fields';
import { kindOf, type Term } from './shared-terms';

/** All that frames are filled from. */
export interface Material {
  dossier: Dossier;
  contributions: Contribution[];
  details: Detail[];
  fields: Field[];
  /** What others take its work for, such as "dataset". */
  kind?: Term;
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
  const kind = kindOf(dossier);
  return {
    dossier,
    contributions: contributionsOf(dossier, details, decoded, kind),
    details,
    fields: fieldsOf(dossier, manuscript.title),
    kind,
    say: voiceOf(evidence.paper, forms),
    leadsWithAuthors: forms.length >= manuscript.contexts.length / 3,
  };
}
