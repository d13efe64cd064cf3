import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { draftSentences } from '../../server/compose/sentences';
import { draftWithWriter } from '../../server/compose/writer';
import { offerSentences } from '../../server/features/drafts';
import { viewOf } from '../../server/features/session';
import { locateHome } from '../../server/home';
import { Workspace } from '../../server/project/workspace';
import { Recommender } from '../../server/recommend/recommender';
import { addressWriter } from '../../server/sources/writer';
import { article } from '../features/sample';
import { citedBy, request } from './support';

const ABSTRACT =
  'We introduce Adam, an algorithm for first-order gradient-based optimization of stochastic objective functions, based on adaptive estimates of moments.';
const own = { text: 'My secret draft uses [CITE].', own: true, citing: { title: 'Secret', authors: [] } };
const asked = request(
  { title: 'Adam: A Method for Stochastic Optimization', abstract: ABSTRACT },
  { sentences: [own, ...citedBy('We train with Adam [CITE].')] },
);
const GOOD = '[CITE] introduce Adam, which estimates moments adaptively to optimize stochastic objectives.';

describe('a reply', () => {
  it('leads the drafts when it passes the gate, tidied and in agreement', async () => {
    const { drafts, note } = await draftWithWriter(
      asked,
      '',
      async () => `<think>Hm.</think>\n"${GOOD.replace('introduce', 'introduces')}"`,
    );
    expect(note).toBeUndefined();
    expect(drafts.map(({ kind }) => kind)).toEqual(['writer', 'frame', 'reuse']);
    expect(drafts[0]).toMatchObject({ text: GOOD, textual: true, ghost: false });
  });

  it.each([
    `${GOOD} We also analyze its convergence.`,
    GOOD.replace('[CITE] introduce', 'The paper introduces'),
  ])('is mended where a small model strays: %s', async (reply) => {
    const { drafts } = await draftWithWriter(asked, '', async () => reply);
    expect(drafts[0]).toMatchObject({ kind: 'writer', text: GOOD });
  });

  it('was asked for with the evidence and the paragraph, and no other draft of the author', async () => {
    let prompt = '';
    await draftWithWriter(asked, 'Training is hard.', async (sent) => (prompt = sent));
    for (const part of [ABSTRACT, 'We train with Adam', 'Training is hard.']) expect(prompt).toContain(part);
    expect(prompt).not.toMatch(/secret/i);
  });

  it.each([
    ['[CITE] introduce Adam [CITE].', 'does not cite the paper exactly once'],
    ['[CITE] introduce Adam, unlike Duchi et al. (2011).', 'adds a citation'],
    [String.raw`[CITE] introduce Adam \cite{duchi}.`, 'adds a citation'],
    [String.raw`[CITE] introduce Adam \input{x}.`, 'holds LaTeX'],
    [
      '[CITE] introduce Adam, a method for stochastic optimization that outperforms gradient methods.',
      'says what the evidence does not',
    ],
    [
      '[CITE] introduce Adam, a method for stochastic optimization on ImageNet.',
      'says what the evidence does not',
    ],
    ['We use Adam [CITE] for stochastic optimization.', 'speaks for the author'],
    ['We use Adam [CITE] to optimize our functions, and ⟨more⟩.', 'speaks for the author'],
    ['[CITE] introduce Adam, a method for the.', 'is not a grammatical sentence'],
    ['Training is hard for large models.', 'says what the evidence does not'],
    [
      '[CITE] present Adam, a method for first-order gradient-based optimization of noisy objective functions.',
      "repeats another author's wording",
    ],
  ])('is dropped for the offline drafts: %s', async (reply, reason) => {
    expect(await draftWithWriter(asked, '', async () => reply)).toEqual({
      drafts: draftSentences(asked),
      note: expect.stringContaining(reason),
    });
  });
});

describe('a writer at an address', () => {
  async function serve(answer: (response: ServerResponse) => void) {
    const seen: (Pick<IncomingMessage, 'url' | 'headers'> & { body: string })[] = [];
    const server = createServer(async (incoming, response) => {
      seen.push({ url: incoming.url, headers: incoming.headers, body: await text(incoming) });
      answer(response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen };
  }

  it.each(['', '/v1/', '/v1/chat/completions'])('speaks the OpenAI protocol at “%s”', async (path) => {
    const { address, seen } = await serve((response) =>
      response.end(JSON.stringify({ choices: [{ message: { content: 'Hello.' } }] })),
    );
    expect(await addressWriter({ address: address + path, model: 'llama3', key: 'sk-1' })('Hi')).toBe(
      'Hello.',
    );
    expect(seen).toMatchObject([{ url: '/v1/chat/completions', headers: { authorization: 'Bearer sk-1' } }]);
    expect(JSON.parse(seen[0].body)).toMatchObject({
      model: 'llama3',
      messages: [{ role: 'user', content: 'Hi' }],
    });
  });

  it.each<[string, (response: ServerResponse) => void]>([
    ['refused the key', (response) => response.writeHead(401).end('{"error":"bad key sk-1"}')],
    ['has no model "llama3"', (response) => response.writeHead(404).end()],
    ['did not answer as an OpenAI-compatible service does', (response) => response.end('<html>')],
    ['Cannot reach', (response) => response.destroy()],
    ['Cannot reach', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ])('leaves the offline drafts standing and says: %s', async (message, answer) => {
    const { address, seen } = await serve(answer);
    const { drafts, note } = await draftWithWriter(
      asked,
      '',
      addressWriter({ address, model: 'llama3', key: 'sk-1' }),
    );
    expect(drafts).toEqual(draftSentences(asked));
    expect(note).toContain(message);
    expect(note).not.toContain('sk-1');
    expect(seen).toHaveLength(1);
  });

  it('stops on cancel', async () => {
    const cancel = new AbortController();
    const { address } = await serve(() => cancel.abort());
    await expect(addressWriter({ address, model: 'llama3' }, cancel.signal)('Hi')).rejects.toThrow(/abort/i);
  });

  it('names the fault in an address without a scheme', async () => {
    await expect(addressWriter({ address: 'my-model/v1', model: 'llama3' })('Hi')).rejects.toThrow(
      'must start with http',
    );
  });
});

it('still drafts when a new model replaces the networks while the writer answers', async () => {
  const project = article('Graphs can be embedded. ‸');
  const home = locateHome(join(project.folder, 'home'));
  const session = { home, workspace: new Workspace(), recommender: new Recommender(home) };
  onTestFinished(() => session.recommender.dispose());
  await session.recommender.settled();
  const [{ id }] = viewOf(session, project.cursor.file).advisor.search('DeepWalk', { limit: 1 });
  const { offers } = await offerSentences(session, project.cursor, {
    id,
    async writer() {
      project.write('home/models/current', 'retrained');
      const replaced = session.recommender.networks;
      await session.recommender.reload();
      expect(session.recommender.networks).not.toBe(replaced);
      return 'DeepWalk [CITE] learns social representations online.';
    },
  });
  expect(offers[0].latex).toContain('learns social representations online');
});
