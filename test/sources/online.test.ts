import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { libraryRevision } from '../../server/library/read';
import { Workspace } from '../../server/project/workspace';
import { exportLibrary } from '../../server/sources/disk/export';
import { fetchPaper } from '../../server/sources/fetch-paper';
import { describeService, expandLibrary } from '../../server/sources/online/expand';
import { markSentences } from '../../server/sources/online/mark-sentences';
import { seedsOfLibrary, seedsOfManuscript } from '../../server/sources/online/seeds';
import { libraryFixture } from '../library/support';
import { startFakeServices, type FakeWork } from './fake-services';

const SHEEP: FakeWork = {
  id: 'W1',
  title: 'Counting <i>sheep</i> at night',
  authors: ['Jane Doe'],
  year: 2001,
  doi: '10.1000/sheep',
  abstract: 'We count sheep and we sleep.',
  cites: { W4: ['Wool is warm [3].'] },
};
const WORKS: FakeWork[] = [
  SHEEP,
  {
    id: 'W9',
    title: 'Sleep in large herds',
    authors: ['Other Person'],
    year: 2005,
    abstract: 'The wrong paper.',
  },
  {
    id: 'W2',
    title: 'Sleep in Large Herds',
    authors: ['Rick Roe'],
    year: 2005,
    abstract: 'Herds sleep.',
    retracted: true,
  },
  {
    id: 'W3',
    title: 'Ravens & rest',
    authors: ['Pat Poe'],
    year: 2017,
    arxiv: '1706.00001',
    abstract: 'Ravens rest 5% more.',
  },
  { id: 'W4', title: 'The warmth of wool', authors: ['Will Wu'], year: 1990 },
  {
    id: 'W5',
    title: 'Lambs, a sequel',
    authors: ['Lee Lamb'],
    year: 2020,
    cites: { W1: ['Sheep were counted (Doe, 2001) and shorn (Wu, 1990).'], W4: [] },
  },
  {
    id: 'W6',
    title: 'Goats and their habits',
    authors: ['Gil Goat'],
    year: 1975,
    abstract: 'An earlier namesake.',
  },
];
const PROJECT = String.raw`%! main.tex
\documentclass{article}\title{Confidential thesis}\begin{document}
A confidential idea \cite{keyRoe,keyDoe,keySoon}. \bibliography{refs}\end{document}
%! refs.bib
@article{keyPoe, title={Ravens \& rest}, author={Poe, Pat}, year=2017, url={https://arxiv.org/abs/1706.00001v2}}
@article{keyDoe, title={Counting sheep at night}, author={Doe, Jane}, year=2001, doi={10.1000/SHEEP}}
@article{keyRoe, title={Sleep in large herds}, author={Roe, Rick}, year=2005}
@article{keyGoat, title={Goats and their habits}, author={Goat, Gil}, year=2015}
@unpublished{keySoon, title={Confidential plans}, author={Me, My}, year=2030}
`;
const AT_ONCE = { 'retry-after': '0' };

afterEach(() => vi.unstubAllEnvs());

async function online(works = WORKS, env = {}, project = PROJECT) {
  const services = await startFakeServices(works);
  onTestFinished(async () => void (await services.close()));
  for (const [name, value] of Object.entries({ ...services.env, ...env })) vi.stubEnv(name, value);
  const library = libraryFixture(project);
  const seeds = seedsOfManuscript(new Workspace().manuscriptOf(library.path('main.tex')));
  return {
    ...library,
    services,
    seeds,
    expand: (options = {}, job = library.job) => expandLibrary(library.home, seeds, options, job),
    filters: () => services.requests.map(({ url }) => url.searchParams.get('filter')),
  };
}

describe('OpenAlex', () => {
  it.each([
    '@article{x, title={Secret plans}, author={Me, My}, year=2030, journal={Nature}, note={Submitted}}',
    '@article{x, title={Secret plans}, author={Me, My}, year=2030, pubstate={inpreparation}}',
  ])('is not told the title of %s', async (entry) => {
    const bib = `@misc{y, title={Open plans}, author={Me, My}, year=2020}\n${entry}`;
    const main = String.raw`\documentclass{article}\begin{document}See \cite{x}.\bibliography{refs}\end{document}`;
    const { expand, add, home, job, filters } = await online([], {}, `${main}\n%! refs.bib\n${bib}`);
    await expand();
    await add();
    await expandLibrary(home, await seedsOfLibrary(home, job), {}, job);
    expect(filters()).toEqual(['title.search:open plans']);
  });

  it('is not told the title of a printed reference that is in preparation', async () => {
    const { expand, filters } = await online(
      [],
      {},
      String.raw`
      \documentclass{article}\begin{document}See \cite{x,y}.
      \begin{thebibliography}{9}
      \bibitem{x} Jane Doe. 2030. \newblock Secret plans for sheep. \newblock In preparation.
      \bibitem{z} J. Doe, Secret plans for goats (2030), submitted to Nature.
      \bibitem{y} Jane Doe. 2020. \newblock Open plans for sheep. \newblock Journal of Examples.
      \end{thebibliography}\end{document}`,
    );
    await expand();
    expect(filters()).toEqual(['title.search:open plans for sheep']);
  });

  it('tells of a retraction that the publisher has put into the title', async () => {
    const { expand, warnings } = await online([
      { ...WORKS[2], title: 'RETRACTED ARTICLE: Sleep in Large Herds' },
    ]);
    await expand();
    expect(warnings).toEqual(['Retracted, says OpenAlex: "Sleep in Large Herds"']);
  });

  it('gives abstracts, neighbours and retractions, cited papers first, and only for verified matches', async () => {
    const { expand, add, papers, edges, filters, warnings } = await online();
    await add('refs.bib');
    expect((await expand()).map(describeService)).toEqual([
      'OpenAlex knows 3 of 4 references, 3 with an abstract.',
    ]);
    expect(filters()).toEqual([
      ...[
        'doi:10.1000/sheep',
        'cited_by:W1',
        'cites:W1',
        'title.search:sleep in large herds',
        'cited_by:W2',
        'cites:W2',
      ],
      ...['doi:10.48550/arxiv.1706.00001', 'cited_by:W3', 'cites:W3', 'title.search:goats and their habits'],
    ]);
    const abstracts = (await papers()).slice(0, 4).map(({ abstract }) => abstract);
    expect(abstracts).toEqual([
      'Ravens rest 5% more.',
      'We count sheep and we sleep.',
      'Herds sleep.',
      undefined,
    ]);
    expect((await edges()).sort()).toEqual([
      'Counting sheep at night -> The warmth of wool',
      'Lambs, a sequel -> Counting sheep at night',
      'Lambs, a sequel -> The warmth of wool',
    ]);
    expect(warnings).toEqual(['Retracted, says OpenAlex: "Sleep in Large Herds"']);
  });

  it('is sent nothing of the manuscript, whether that is named or in the library', async () => {
    const { expand, add, services, home, job } = await online();
    await add();
    await expandLibrary(home, await seedsOfLibrary(home, job), {}, job);
    const asked = services.requests.length;
    await expand();
    expect([asked, services.requests.length]).toEqual([10, 10]);
    expect(JSON.stringify(services.requests)).not.toMatch(/confidential|key[A-Z]|main\.tex|refs/i);
  });

  it('fetches abstracts alone when told to, and asks nothing twice', async () => {
    const { expand, titles, filters, home } = await online();
    await expand({ abstracts: true });
    const revision = await libraryRevision(home);
    await expand({ abstracts: true });
    expect([await titles(), filters().length, await libraryRevision(home)]).toEqual([
      ['Counting sheep at night', 'Ravens & rest', 'Sleep in Large Herds'],
      4,
      revision,
    ]);
  });

  it('follows cursors', async () => {
    const citing = Array.from({ length: 130 }, (_, n) => ({
      id: `W1${n}`,
      title: `Sequel ${n}`,
      authors: ['A B'],
      year: 2020,
      cites: { W1: [] },
    }));
    const { expand, edges } = await online([SHEEP, ...citing]);
    await expand();
    expect(await edges()).toHaveLength(130);
  });

  it('outlasts rate limits, failures, dropped connections and cut-off replies', async () => {
    const { expand, services } = await online();
    const faults = [
      { status: 429, headers: AT_ONCE },
      { status: 503, headers: AT_ONCE },
      undefined,
      'drop' as const,
      undefined,
      { body: '{"meta": {' },
    ];
    services.fault = () => faults.shift();
    expect(await expand()).toMatchObject([{ found: 3, stopped: undefined }]);
  });

  it('gives up on a service that stays busy', async () => {
    const { expand, services } = await online();
    services.fault = () => ({ status: 429, headers: AT_ONCE });
    expect(await expand()).toMatchObject([
      { found: 0, unknown: 0, stopped: 'OpenAlex is limiting requests. Try again later.' },
    ]);
    expect(services.requests).toHaveLength(5);
  });

  it('finds the identifier that spoils a batch, and goes by its title', async () => {
    const { expand, services } = await online(
      WORKS,
      {},
      PROJECT.replace('year=2005', 'year=2005, doi={10.1000/bad}'),
    );
    services.fault = ({ url }) => (url.search.includes('bad') ? { status: 400 } : undefined);
    expect(await expand({ abstracts: true })).toMatchObject([{ found: 3 }]);
  });

  it.each(['budget', 'cancel'])('keeps what it has at a %s, and resumes there', async (end) => {
    const { expand, services, filters, cancel, titles, job } = await online();
    services.fault = (_, reply) => {
      if (end === 'cancel' && services.requests.length === 4) cancel.abort();
      const remaining = end === 'budget' && services.requests.length === 3 ? '0' : '0.05';
      return { ...reply, headers: { 'x-ratelimit-remaining-usd': remaining, 'x-ratelimit-reset': '7000' } };
    };
    if (end === 'cancel') await expect(expand()).rejects.toThrow();
    else expect(describeService((await expand())[0])).toMatch(/3 not looked up yet.*budget is spent.*in 2 h/);
    expect(await titles()).toContain('Lambs, a sequel');
    services.requests.length = 0;
    services.fault = undefined;
    expect(await expand({}, { ...job, signal: new AbortController().signal })).toMatchObject([{ found: 3 }]);
    expect(filters()[0]).toBe('title.search:sleep in large herds');
  });

  it('says once that it is out of reach', async () => {
    const { expand, services, warnings } = await online();
    await services.close();
    await expect(expand()).rejects.toThrow(
      /^Cannot reach 127.0.0.1:\d+ \(ECONNREFUSED\).*everything else works offline/,
    );
    expect(warnings).toEqual([]);
  });

  it('gets the key in a header, and its refusal does not show it', async () => {
    const { expand, services } = await online(WORKS, { OPENALEX_API_KEY: 'hush' });
    services.fault = () => ({ status: 403, body: 'bad key hush' });
    expect(await expand()).toMatchObject([
      { stopped: 'OpenAlex refuses the key (OPENALEX_API_KEY) with HTTP 403.' },
    ]);
    expect(services.requests[0].headers.authorization).toBe('Bearer hush');
    expect(services.requests[0].url.href).not.toContain('hush');
  });
});

describe('Semantic Scholar', () => {
  const KEY = { SEMANTIC_SCHOLAR_API_KEY: 'hush' };
  const ONE_ENTRY = PROJECT.replace(/^@\w+\{key(?!Doe).*\n/gm, '');

  it('gives citing sentences, which an export leaves out', async () => {
    const { expand, edges, services, home, job } = await online(WORKS, KEY, ONE_ENTRY);
    await expand();
    expect((await edges()).sort()).toEqual([
      'Counting sheep at night -> The warmth of wool: Wool is warm [CITE].',
      'Lambs, a sequel -> Counting sheep at night: Sheep were counted [CITE] and shorn [OTHER].',
      'Lambs, a sequel -> The warmth of wool',
    ]);
    for (const { url, headers } of services.requests)
      expect(headers['x-api-key']).toBe(url.pathname.startsWith('/s2') ? 'hush' : undefined);
    const theirs = libraryFixture('%! README\n');
    await exportLibrary(home, theirs.folder, {}, job);
    await theirs.add();
    expect((await theirs.edges()).join()).not.toContain('[CITE]');
  });

  it('tells what is withheld from what is missing', async () => {
    const { expand } = await online([{ ...SHEEP, withheld: ['abstract', 'references'] }], KEY, ONE_ENTRY);
    expect(describeService((await expand())[1])).toBe(
      'Semantic Scholar knows 1 of 1 reference, 0 with an abstract. Publishers withhold 1 abstract and 1 reference list.',
    );
  });

  it('marks a sentence only where the marker is certain', () => {
    const cited = { title: 'Counting sheep', authors: ['Doe, Jane'], year: 2001 };
    expect(
      markSentences(
        ['Sheep rest (12–14) and graze (37, 47).', 'They were counted (13).', 'No marker.', 'Goats (2).'],
        cited,
      ),
    ).toEqual(['Sheep rest [CITE] and graze [OTHER].', 'They were counted [CITE].']);
    expect(markSentences(['Sheep [1] and goats [2] graze.'], cited)).toEqual([]);
    expect(markSentences(['Doe et al. (2001) follow Wu and Li (1990).'], cited)).toEqual([
      '[CITE] follow [OTHER].',
    ]);
  });
});

describe('a typed identifier', () => {
  it('gives a clean paper', async () => {
    await online();
    expect(await fetchPaper({ doi: '10.1000/sheep' })).toEqual({
      ...{
        title: 'Counting sheep at night',
        authors: ['Doe, Jane'],
        year: 2001,
        type: 'article',
        doi: '10.1000/sheep',
      },
      ...{
        venue: 'Journal of Examples',
        volume: '7',
        pages: '11-19',
        abstract: 'We count sheep and we sleep.',
      },
    });
    expect(await fetchPaper({ arxiv: '1706.00001' })).toMatchObject({
      title: 'Ravens & rest',
      authors: ['Poe, Pat'],
      year: 2017,
      abstract: 'Ravens rest 5% more.',
    });
  });

  it('says when it is unknown', async () => {
    await online();
    await expect(fetchPaper({ doi: '10.1000/none' })).rejects.toThrow(
      'doi.org has no record of 10.1000/none.',
    );
    await expect(fetchPaper({ arxiv: '1706.99999' })).rejects.toThrow('arXiv has no paper 1706.99999.');
  });

  it('goes through the proxy', async () => {
    const { services } = await online();
    const tunnels: string[] = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url!);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(Number(new URL(services.address).port), '127.0.0.1')).pipe(socket);
    });
    await new Promise<void>((listening) => proxy.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void proxy.close());
    vi.stubEnv('http_proxy', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
    vi.stubEnv('no_proxy', '');
    // The fake's own address, spelt in a way that does not bypass a proxy.
    const host = `[::ffff:7f00:1]:${new URL(services.address).port}`;
    vi.stubEnv('AUTOCITE_ARXIV_URL', `http://${host}/arxiv`);
    vi.resetModules();
    const fresh = await import('../../server/sources/fetch-paper');
    expect(await fresh.fetchPaper({ arxiv: '1706.00001' })).toMatchObject({ year: 2017 });
    expect(tunnels).toEqual([host]);
  });
});
