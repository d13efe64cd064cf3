import { onTestFinished, vi } from 'vitest';
import { locateHome } from '../../server/home';
import type { SourceBatch } from '../../server/library/records';
import { replaceSource } from '../../server/library/write';
import { type FakeWork, startFakeServices } from '../sources/fake-services';
import { type Fixture, fixture } from '../support/fixture';

export const BIB = String.raw`@inproceedings{vaswani2017attention,
  author = {Vaswani, Ashish and Shazeer, Noam and Parmar, Niki},
  title = {Attention Is All You Need},
  booktitle = {Advances in Neural Information Processing Systems},
  year = {2017},
}

@article{hochreiter1997long,
  author = {Hochreiter, Sepp and Schmidhuber, J{\"u}rgen},
  title = {Long Short-Term Memory},
  journal = {Neural Computation},
  year = {1997},
}

@inproceedings{perozzi2014deepwalk,
  author = {Perozzi, Bryan and Al-Rfou, Rami and Skiena, Steven},
  title = {{DeepWalk}: Online Learning of Social Representations},
  booktitle = {Knowledge Discovery and Data Mining},
  year = {2014},
  abstract = {We present DeepWalk, a method that learns vectors for the nodes of a graph from random walks.},
}

@article{2003ApJ...594..665B,
  author = {Blake, Chris and Glazebrook, Karl},
  title = {Probing Dark Energy Using Baryonic Oscillations in the Galaxy Power Spectrum as a Cosmological Ruler},
  journal = {The Astrophysical Journal},
  year = {2003},
  doi = {10.1086/376983},
}
`;

/** An article around `body`, with the sample .bib. `body` may end with further files. */
export function article(body: string, { bib = BIB, files = '' } = {}): Fixture {
  const main = `\\documentclass{article}\\author{Richard Roe}\n\\begin{document}\n${body}\n\n\\bibliography{refs}\n\\end{document}\n`;
  return fixture(`${main}%! refs.bib\n${bib}${files}`);
}

const paper = (title: string, author: string, year: number, more = {}) => ({
  title,
  authors: [author],
  year,
  ...more,
});

export const LIBRARY: Required<SourceBatch> = {
  records: [
    { id: 'attention', paper: paper('Attention Is All You Need', 'Vaswani, Ashish', 2017) },
    {
      id: 'gcn',
      paper: paper('Semi-Supervised Classification with Graph Convolutional Networks', 'Kipf, Thomas', 2017, {
        type: 'inproceedings',
        venue: 'International Conference on Learning Representations',
      }),
    },
    { id: 'survey', paper: paper('A Generic Survey of Sequences', 'Doe, Jane', 2021) },
    {
      id: 'draft',
      paper: paper('My Earlier Manuscript', 'Roe, Richard', 2022),
      draft: true,
      root: '/earlier/main.tex',
    },
  ],
  citations: [
    { citing: 'survey', cited: 'attention', text: 'The Transformer [CITE] reads all words at once.' },
    { citing: 'survey', cited: 'gcn', text: 'Graph convolutions [CITE] mix the features of neighbours.' },
    {
      citing: 'draft',
      cited: 'attention',
      text: 'We borrow the position signal of [CITE].',
      postnote: 'p. 6',
    },
  ],
};

export async function withLibrary(project: Fixture, batch: SourceBatch = LIBRARY): Promise<Fixture> {
  const job = { report() {}, signal: new AbortController().signal };
  await replaceSource(locateHome(project.home), { location: 'sample', kind: 'dataset' }, [batch], job);
  return project;
}

/** Points this process and its children at services on loopback, until the test ends. */
export async function useFakeServices(works: FakeWork[]) {
  const services = await startFakeServices(works);
  for (const [name, value] of Object.entries(services.env)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await services.close();
  });
  return services;
}
