import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { check } from '../features/checks';
import type { Problem } from '../problem';
import type { Manuscript } from '../project/manuscript';
import type { Front } from './front';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
/** A file of another format named .bib would otherwise flood the editor. */
const MOST_IN_A_FILE = 500;

export function diagnosticOf({ documents }: Front, problem: Problem): Diagnostic {
  const { code, message, severity } = problem;
  return {
    range: documents.range(problem),
    source: 'AutoCite',
    code,
    message,
    severity: SEVERITIES[severity],
  };
}

/** Publishes the findings of whole manuscripts, their unopened chapters included. */
export class Diagnostics {
  private published = new Map<string, string>();

  constructor(private readonly front: Front) {}

  publish(manuscripts: readonly Manuscript[]): void {
    const { connection, documents, session } = this.front;
    const byFile = new Map<string, Map<string, Problem>>();
    for (const file of [...this.published.keys(), ...documents.files]) byFile.set(file, new Map());
    for (const manuscript of manuscripts)
      for (const problem of check(session.workspace, manuscript, session.recommender)) {
        const problems = byFile.get(problem.file) ?? new Map();
        // Two manuscripts that share a file find the same problems in it.
        if (problems.size < MOST_IN_A_FILE)
          byFile.set(problem.file, problems.set(`${problem.start} ${problem.code}`, problem));
      }
    for (const [file, problems] of byFile) {
      const diagnostics = [...problems.values()].map((problem) => diagnosticOf(this.front, problem));
      const uri = documents.uri(file);
      const digest = JSON.stringify([uri, diagnostics]);
      if (digest !== this.published.get(file)) void connection.sendDiagnostics({ uri, diagnostics });
      this.published.set(file, digest);
    }
  }
}
