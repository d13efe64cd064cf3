import { locateHome } from '../../server/home';
import type { JobEvent } from '../../server/job';
import { readLibrary } from '../../server/library/read';
import { addToLibrary, type AddOptions } from '../../server/sources/disk/add';
import { fixture } from '../support/fixture';

/** A project on disk with a library of its own, and what a user would see of both. */
export function libraryFixture(source: string) {
  const project = fixture(source);
  const home = locateHome(project.home);
  const warnings: string[] = [];
  const cancel = new AbortController();
  const report = (event: JobEvent) => {
    if (event.type === 'warning')
      warnings.push(event.message.replaceAll(project.folder, '.').replaceAll('\\', '/'));
  };
  const job = { report, signal: cancel.signal };
  const papers = () => readLibrary(home, (library) => [...library.papers()]);
  return {
    ...project,
    home,
    job,
    cancel,
    warnings,
    papers,
    add: (names: string | string[] = '.', options: AddOptions = {}) =>
      addToLibrary(home, [names].flat().map(project.path), options, job),
    titles: async () => (await papers()).map(({ title }) => title).sort(),
    /** As "citing -> cited: sentence". */
    edges: () =>
      readLibrary(home, (library) => {
        const titles = [...library.papers()].map(({ title }) => title);
        return [...library.citations()].map(
          ({ citing, cited, text }) => `${titles[citing]} -> ${titles[cited]}${text && `: ${text}`}`,
        );
      }),
  };
}

export const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
