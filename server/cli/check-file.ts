// `autocite check FILE.tex`
import { isAbsolute, relative } from 'node:path';
import { messageOf } from '../errors';
import { check } from '../features/checks';
import { finding } from '../features/checks/finding';
import { nearestEntries } from '../features/checks/undefined-keys';
import { citationNeeds } from '../features/citation-needs';
import { authorYear } from '../features/describe';
import { citedKeys } from '../features/keys';
import type { Session } from '../features/session';
import { locateHome } from '../home';
import { EMPTY_REVISION, libraryRevision } from '../library/read';
import type { Problem } from '../problem';
import { LineIndex } from '../project/lines';
import type { Manuscript } from '../project/manuscript';
import type { Workspace } from '../project/workspace';
import { counted } from '../wording';
import { openManuscript } from './open-manuscript';
import { printable } from './terminal';

export interface CheckOptions {
  json?: boolean;
  needs?: boolean;
  encoding?: string;
}

/** Lines and columns count from 1. */
type Reported = Omit<Problem, 'start' | 'end'> & { line: number; column: number };

/** Undefined when neither the library nor the model has anything to add, as in most CI runs. */
async function loadSession(workspace: Workspace, needs?: boolean): Promise<Session | undefined> {
  const home = locateHome();
  if (!needs && (await libraryRevision(home).catch(messageOf)) === EMPTY_REVISION) return undefined;
  const recommender = new (await import('../recommend/recommender')).Recommender(home);
  await recommender.settled();
  if (recommender.status.problem) console.error(printable(recommender.status.problem));
  return { home, workspace, recommender };
}

function needsOf(session: Session, manuscript: Manuscript): Problem[] {
  return [...manuscript.files.keys()].flatMap((file) =>
    citationNeeds(session, file).map((need) => {
      const candidates = need.candidates.map(({ key, paper }) => key ?? authorYear(paper)).join(', ');
      const message = `“${need.sentence}” may need a citation${candidates && `, such as ${candidates}`}.`;
      return finding(need, 'citation-needed', 'info', message);
    }),
  );
}

function reported(problems: Problem[], workspace: Workspace, manuscript: Manuscript): Reported[] {
  const files = [...new Set([...manuscript.files.keys(), ...problems.map(({ file }) => file)])];
  return files.flatMap((file) => {
    const own = problems.filter((problem) => problem.file === file).sort((a, b) => a.start - b.start);
    const text = own.length ? (workspace.textOf(file) ?? '') : '';
    const lines = new LineIndex(text);
    return own.map(({ start, end, code, severity, message }) => {
      const [nearest] = code === 'undefined-key' ? nearestEntries(text.slice(start, end), manuscript) : [];
      const { line, character } = lines.positionAt(start);
      const hint = nearest ? ` Did you mean ${nearest.key}?` : '';
      return { file, line: line + 1, column: character + 1, severity, code, message: message + hint };
    });
  });
}

function shownPath(file: string): string {
  const path = relative('.', file);
  return path.startsWith('..') || isAbsolute(path) ? file : path;
}

function printText(problems: Reported[], root: string, cited: number, entries: number): void {
  const lines = problems.map(
    ({ file, line, column, severity, code, message }) =>
      `${shownPath(file)}:${line}:${column}: ${severity}: ${message} [${code}]`,
  );
  const count = (severity: string): string =>
    counted(problems.filter((problem) => problem.severity === severity).length, severity);
  const summary = `${shownPath(root)}: ${counted(cited, 'key')} cited, ${entries.toLocaleString('en')} defined; ${count('error')}, ${count('warning')}`;
  console.log(printable([...lines, summary].join('\n')));
}

/** Prints the report and gives the exit code. */
export async function checkFile(name: string, { json, needs, encoding }: CheckOptions): Promise<number> {
  const { workspace, file } = openManuscript(name, encoding);
  const manuscript = workspace.manuscriptOf(file);
  const session = await loadSession(workspace, needs);
  const found = [
    ...check(workspace, manuscript, session?.recommender),
    ...(session && needs ? needsOf(session, manuscript) : []),
  ];
  const problems = reported(found, workspace, manuscript);
  const { root } = manuscript;
  const cited = [...new Set(citedKeys(manuscript).map(({ key }) => key))];
  const entries = [...new Set(manuscript.entries.values())];
  if (json) {
    const report = {
      root,
      files: [...manuscript.files.keys()],
      bibliographies: [...new Set(manuscript.bibliographies.map(({ file }) => file))],
      entries: entries.map(({ key, paper: { title, authors, year = null } }) => ({
        key,
        title,
        authors,
        year,
      })),
      cited,
      problems,
    };
    console.log(JSON.stringify(report, null, 2));
  } else printText(problems, root, cited.length, entries.length);
  return problems.some(({ severity }) => severity === 'error') ? 1 : 0;
}
