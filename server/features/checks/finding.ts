import type { Problem } from '../../problem';
import type { Choice } from '../choices';
import type { Location } from '../session';

/** A problem, with its cure where the check that found it knows one. */
export interface Finding extends Problem {
  fix?: { title: string; choice: Choice };
}

export function finding(
  { file, start, end }: Location,
  code: string,
  severity: Problem['severity'],
  message: string,
): Finding {
  return { file, start, end, code, severity, message };
}
