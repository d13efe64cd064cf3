// OpenAlex, Semantic Scholar, doi.org and arXiv on one loopback port. The replies follow the services'
// documents and the shapes of recorded replies; none is a recording.
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface FakeWork {
  id: string;
  title: string;
  /** In reading order, as the services give them. */
  authors: string[];
  year: number;
  doi?: string;
  arxiv?: string;
  abstract?: string;
  retracted?: boolean;
  /** The ids that it cites, each with its sentences as printed. */
  cites?: Record<string, string[]>;
  withheld?: ('abstract' | 'references')[];
}

export interface SeenRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

const NOT_FOUND: Reply = { status: 404, body: '<html>Not Found</html>' };
const doiOf = (work: FakeWork) => work.doi ?? (work.arxiv && `10.48550/arxiv.${work.arxiv}`);
const matches = (work: FakeWork, search: string) =>
  search.split(' ').every((word) => work.title.toLowerCase().includes(word));

function openAlex(works: FakeWork[], { searchParams: query }: URL): Reply {
  const [, field, value] = /^([^:]+):(.*)$/.exec(query.get('filter')!)!;
  const values = value.split('|');
  const perPage = Number(query.get('per_page'));
  if (values.length > 100 || perPage > 100 || value.includes(','))
    return { status: 400, body: { error: 'Invalid query parameters error.' } };
  const hits = works.filter(
    {
      doi: (work: FakeWork) => values.includes(doiOf(work)!),
      'title.search': (work: FakeWork) => matches(work, value),
      cites: (work: FakeWork) => value in (work.cites ?? {}),
      cited_by: (work: FakeWork) => work.id in (works.find(({ id }) => id === value)?.cites ?? {}),
    }[field]!,
  );
  const start = Number(query.get('cursor')!.replace('*', '0'));
  const results = hits.slice(start, start + perPage).map((work) => {
    const index: Record<string, number[]> = Object.create(null);
    work.abstract?.split(' ').forEach((word, place) => (index[word] ??= []).push(place));
    return {
      id: `https://openalex.org/${work.id}`,
      doi: doiOf(work) ? `https://doi.org/${doiOf(work)}` : null,
      title: work.title,
      type: 'article',
      publication_year: work.year,
      authorships: work.authors.map((name) => ({ author: { display_name: name } })),
      primary_location: work.doi
        ? { source: { display_name: 'Journal of Examples', type: 'journal' } }
        : null,
      biblio: { volume: null, issue: null, first_page: null, last_page: null },
      is_retracted: work.retracted ?? false,
      referenced_works: Object.keys(work.cites ?? {}).map((id) => `https://openalex.org/${id}`),
      abstract_inverted_index: work.abstract && !work.withheld?.includes('abstract') ? index : null,
    };
  });
  return {
    body: {
      meta: { count: hits.length, next_cursor: results.length ? `${start + perPage}` : null },
      results,
    },
  };
}

function semanticScholar(works: FakeWork[], { url, body }: SeenRequest): Reply {
  const notice = (work: FakeWork) => ({
    disclaimer:
      work.withheld &&
      `Notice: The following paper fields have been elided by the publisher: {'${work.withheld.join("', '")}'}.`,
  });
  const paper = (work?: FakeWork) =>
    work && {
      paperId: work.id,
      externalIds: { DOI: work.doi?.toUpperCase(), ArXiv: work.arxiv, CorpusId: 1 },
      title: work.title,
      authors: work.authors.map((name) => ({ authorId: null, name })),
      year: work.year,
      venue: '',
      ...(url.searchParams.get('fields')!.includes('abstract') && {
        abstract: work.withheld?.includes('abstract') ? null : (work.abstract ?? null),
        openAccessPdf: notice(work),
      }),
    };
  const [id, list] = url.pathname.split('/').slice(3);
  if (id === 'batch') {
    const named = (name: string) =>
      works.find(({ doi, arxiv }) => [`DOI:${doi}`, `ARXIV:${arxiv}`].includes(name));
    return { body: JSON.parse(body).ids.map((name: string) => paper(named(name)) ?? null) };
  }
  const work = works.find((work) =>
    id === 'search' ? matches(work, url.searchParams.get('query')!) : work.id === id,
  );
  if (!work) return { status: 404, body: { error: 'Title match not found' } };
  if (id === 'search') return { body: { data: [paper(work)] } };
  if (list === 'references' && work.withheld?.includes('references'))
    return { body: { data: null, citingPaperInfo: { openAccessPdf: notice(work) } } };
  const rows = works.flatMap((other): object[] => {
    const contexts = list === 'references' ? work.cites?.[other.id] : other.cites?.[id];
    return contexts
      ? [{ contexts, [list === 'references' ? 'citedPaper' : 'citingPaper']: paper(other) }]
      : [];
  });
  const offset = Number(url.searchParams.get('offset'));
  const end = offset + Number(url.searchParams.get('limit'));
  return { body: { offset, next: end < rows.length ? end : undefined, data: rows.slice(offset, end) } };
}

function doiResolver(works: FakeWork[], { pathname }: URL): Reply {
  if (pathname.startsWith('/doi/'))
    return { status: 302, headers: { location: pathname.replace('/doi/', '/crossref/') } };
  const work = works.find(({ doi }) => `/crossref/${doi}` === decodeURIComponent(pathname));
  if (!work) return NOT_FOUND;
  return {
    body: {
      type: 'journal-article',
      title: work.title,
      subtitle: [],
      author: work.authors.map((name) => ({
        given: name.split(' ')[0],
        family: name.split(' ').slice(1).join(' '),
      })),
      issued: { 'date-parts': [[work.year, 4]] },
      'container-title': 'Journal of Examples',
      abstract: work.abstract && `<jats:title>Abstract</jats:title><jats:p>${work.abstract}</jats:p>`,
      DOI: work.doi,
      URL: `http://dx.doi.org/${work.doi}`,
      volume: '7',
      page: '11-19',
    },
  };
}

function arxiv(works: FakeWork[], url: URL): Reply {
  const entries = works
    .filter((work) => work.arxiv === url.searchParams.get('id_list'))
    .map(({ title, abstract = '', year, authors }) => {
      const names = authors.map((name) => `<author><name>${name}</name></author>`).join('');
      return `<entry><title>${title.replaceAll('&', '&amp;')}</title><summary>${abstract}</summary><published>${year}-06-12T17:57:34Z</published>${names}</entry>`;
    });
  return {
    body: `<?xml version='1.0'?><feed xmlns="http://www.w3.org/2005/Atom"><title>arXiv Query</title>${entries.join('')}</feed>`,
  };
}

/** `fault` may change, replace or hold back a reply, or drop the connection. */
export async function startFakeServices(works: FakeWork[]) {
  const services = {
    requests: [] as SeenRequest[],
    fault: undefined as
      undefined | ((request: SeenRequest, reply: Reply) => Reply | 'drop' | undefined | Promise<void>),
  };
  const server = createServer(async (incoming, response) => {
    const request = {
      url: new URL(incoming.url!, 'http://fake'),
      headers: incoming.headers,
      body: await text(incoming),
    };
    services.requests.push(request);
    const service = request.url.pathname.split('/')[1];
    const sound =
      service === 's2'
        ? semanticScholar(works, request)
        : ({ openalex: openAlex, arxiv }[service] ?? doiResolver)(works, request.url);
    const reply = (await services.fault?.(request, sound)) ?? sound;
    if (reply === 'drop') return void response.destroy();
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(services, {
    address,
    /** Points every client here, and takes the developer's own keys away. */
    env: {
      AUTOCITE_OPENALEX_URL: `${address}/openalex`,
      AUTOCITE_SEMANTIC_SCHOLAR_URL: `${address}/s2`,
      AUTOCITE_DOI_URL: `${address}/doi`,
      AUTOCITE_ARXIV_URL: `${address}/arxiv`,
      OPENALEX_API_KEY: '',
      SEMANTIC_SCHOLAR_API_KEY: '',
    },
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  });
}
