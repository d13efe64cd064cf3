import { relative } from 'node:path';
import { Workspace } from '../../server/project/workspace';
import { fixture } from '../support/fixture';

/** Opens a project at its cursor, or at the end of its first file. */
export function read(source: string) {
  const project = fixture(source);
  const workspace = new Workspace({ folders: [project.folder] });
  const manuscript = workspace.manuscriptOf(project.cursor.file);
  const name = (path: string) => relative(project.folder, path).replaceAll('\\', '/');
  return {
    ...project,
    workspace,
    manuscript,
    root: name(manuscript.root),
    files: [...manuscript.files.keys()].map(name),
    bibs: manuscript.bibliographies.map(({ file }) => name(file)),
    keys: [...manuscript.entries.keys()],
    cited: manuscript.citations.flatMap(({ keys }) => keys.map(({ key }) => key)),
    sentences: manuscript.citations.map(({ passage }) => `${passage.before}[CITE]${passage.after}`),
    codes: manuscript.problems.map(({ code }) => code),
    at: workspace.cursorAt(project.cursor.file, project.cursor.offset),
  };
}
