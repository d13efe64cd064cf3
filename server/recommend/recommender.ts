import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../../model/assets';
import { discard } from '../../model/runtime/discard';
import type { Networks } from '../../model/types';
import { messageOf } from '../errors';
import type { Home } from '../home';
import { EMPTY_REVISION, libraryRevision } from '../library/read';
import type { Manuscript } from '../project/manuscript';
import type { Advisor } from './advisor';
import { entryLabel } from './filter';
import { LibraryIndex } from './index/library-index';
import { ManuscriptAdvisor } from './manuscript-advisor';
import { draftOf } from './manuscript-draft';
import type { Model } from './ranking';
import { type LoadedModel, loadModel, readRankers, retrainedName } from './stored-model';
import { wordingOf } from './wording';

export interface RecommenderStatus {
  papers: number;
  sentences: number;
  model: 'shipped' | 'retrained';
  problem?: string;
}

export interface RecommenderOptions {
  onChange?: () => void;
  without?: ReadonlySet<string>;
  /** Loading the networks and each rehearsal hold the thread for tens of milliseconds, and wait for this. */
  whenIdle?: () => Promise<void>;
}

/** Past this size a .bib is a lab's archive, most of which is never shortlisted; its papers are encoded on demand. */
const MOST_ENCODED_AHEAD = 2500;
const MOST_READ_AHEAD = 600;
/** A few milliseconds' work, so that a request never waits long. */
const AT_ONCE = { read: 50, labelled: 500, encoded: 16 };
/** The first rankings compile their code and take several times as long, so they are not left to the author. */
const REHEARSALS = [
  'Earlier work studied this problem',
  'We follow the method of',
  'Similar results are known',
];

/** Keeps the library's index and the model loaded, off the request path, and hands out advisors over them. */
export class Recommender {
  private library = LibraryIndex.empty();
  private model: Model & Partial<LoadedModel> = { rankers: readRankers() };
  private modelName?: string;
  private problems: { library?: string; model?: string } = {};
  private advisors = new WeakMap<Manuscript, ManuscriptAdvisor>();
  private prepared = new WeakSet<object>();
  private readonly pending = new Set<Promise<void>>();
  private loading: Promise<void> = Promise.resolve();
  private readonly rehearsals = [...REHEARSALS];
  private worker?: Worker;
  private disposed = false;

  constructor(
    private readonly home: Home,
    private readonly options: RecommenderOptions = {},
  ) {
    void this.reload();
  }

  get networks(): Networks | undefined {
    return this.model.codes?.networks;
  }

  get busy(): boolean {
    return this.pending.size > 0;
  }

  get status(): RecommenderStatus {
    const problem = this.problems.library ?? this.problems.model;
    return {
      papers: this.library.size,
      sentences: this.library.sentenceCount,
      model: this.model.folder ? 'retrained' : 'shipped',
      problem,
    };
  }

  /** Usable at once: until the library and the networks have loaded, it ranks the .bib by the other signals. */
  advise(manuscript: Manuscript): Advisor {
    return this.advisorOf(manuscript);
  }

  async settled(): Promise<void> {
    while (this.busy) await Promise.all(this.pending);
  }

  /** Picks up a changed library or model. Cheap when neither has changed. */
  reload(): Promise<void> {
    this.loading = this.loading.then(async () => {
      const changed = await Promise.all([
        this.attempt('library', () => this.loadLibrary()),
        this.attempt('model', () => this.loadModel()),
      ]);
      this.model.codes?.useStored(this.home, this.library);
      if (changed.includes(true) && !this.disposed) this.options.onChange?.();
    });
    return this.track(this.loading);
  }

  /** Reads the manuscript's sentences and encodes its .bib ahead of the first request, a few at a time. */
  prepare(manuscript: Manuscript): void {
    void this.track(
      this.loading
        .then(() => this.warm(manuscript))
        .catch((error) => void (this.problems.model = messageOf(error))),
    );
  }

  dispose(): void {
    this.disposed = true;
    void this.worker?.terminate();
  }

  private advisorOf(manuscript: Manuscript): ManuscriptAdvisor {
    let advisor = this.advisors.get(manuscript);
    if (!advisor)
      this.advisors.set(
        manuscript,
        (advisor = new ManuscriptAdvisor(
          manuscript,
          draftOf(manuscript, this.library, this.home.cache),
          this.model,
          this.options.without,
        )),
      );
    return advisor;
  }

  private track(work: Promise<void>): Promise<void> {
    const tracked: Promise<void> = work.finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
    return tracked;
  }

  /** Whether anything changed. A failure becomes the status's problem, and what was loaded serves on. */
  private async attempt(part: 'library' | 'model', load: () => Promise<boolean>): Promise<boolean> {
    const before = this.problems[part];
    try {
      const changed = await load();
      if (changed) this.advisors = new WeakMap();
      this.problems[part] = part === 'model' ? this.model.problem : undefined;
      return changed || before !== this.problems[part];
    } catch (error) {
      this.problems[part] = messageOf(error);
      return before !== this.problems[part];
    }
  }

  private async loadLibrary(): Promise<boolean> {
    const revision = await libraryRevision(this.home);
    if (revision === this.library.data.revision || this.disposed) return false;
    if (revision === EMPTY_REVISION) this.library = LibraryIndex.empty();
    else {
      // The file that the worker opens must outlive it.
      const options = { workerData: this.home, execArgv: [], trackUnmanagedFds: false };
      this.worker = new Worker(assetPath('dist/indexer.js'), options);
      const [data] = await once(this.worker, 'message');
      this.library = new LibraryIndex(data);
      // The index has made its own copy.
      discard(data.profiles);
    }
    return true;
  }

  private async loadModel(): Promise<boolean> {
    const name = retrainedName(this.home);
    if (this.model.codes && name === this.modelName) return false;
    await this.options.whenIdle?.();
    const loaded = await loadModel(this.home);
    this.networks?.dispose();
    this.model = loaded;
    this.prepared = new WeakSet();
    this.advisors = new WeakMap();
    this.modelName = name;
    return true;
  }

  private async warm(manuscript: Manuscript): Promise<void> {
    const { catalogue, mentions } = this.advisorOf(manuscript).draft;
    if (this.prepared.has(catalogue)) return;
    this.prepared.add(catalogue);
    const slots = [...catalogue.bib.keys()];
    const inSlices = async <T>(
      items: readonly T[],
      size: number,
      work: (slice: T[]) => unknown,
    ): Promise<void> => {
      for (
        let at = 0;
        at < items.length && !this.disposed && catalogue.library === this.library;
        at += size
      ) {
        await work(items.slice(at, at + size));
        await setImmediate();
      }
    };
    await inSlices(mentions.slice(-MOST_READ_AHEAD), AT_ONCE.read, (some) =>
      some.map(({ passage }) => passage && wordingOf(passage)),
    );
    await inSlices(this.rehearsals.splice(0), 1, async ([before]) => {
      await this.options.whenIdle?.();
      if (!this.disposed) this.advisorOf(manuscript).rehearse(before);
    });
    await inSlices(slots, AT_ONCE.labelled, (some) => some.map((slot) => entryLabel(catalogue, slot)));
    if (slots.length <= MOST_ENCODED_AHEAD)
      await inSlices(slots, AT_ONCE.encoded, (some) => this.model.codes?.of(catalogue, some));
  }
}
