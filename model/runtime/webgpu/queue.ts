import type { ShaderName } from './shaders';

/** Submitted this often, so that the GPU works while the next are encoded. */
export const DISPATCHES_PER_SUBMIT = 96;
/** The coarsest alignment that a GPU may ask of a uniform's offset. */
export const SLOT_WORDS = 64;
export const INBOX_WORDS = 2 ** 20;

/** Some kernel calls with all that they need from the host. It is plain data, so any thread can make one. */
export interface Submission {
  shaders: ShaderName[];
  /** A slot for each call: its number of workgroups, then its parameters. */
  uniforms: Int32Array<ArrayBuffer>;
  /** What `receive` calls read. */
  inbox: Int32Array<ArrayBuffer>;
  /** Written to the heap at `stagedAt`, before any of the calls. */
  staged: Int32Array<ArrayBuffer>;
  stagedAt: number;
}

/** Where a `GpuDevice` sends its work. Calls take effect in order. */
export interface Queue {
  reserve(words: number): void;
  /** The arrays are only lent. */
  submit(submission: Submission): void;
  read(address: number, count: number): Promise<Float32Array>;
  dispose(): void;
}

/** Work that is yet to be done, on a heap of so many words. */
export interface Recording {
  submissions: Submission[];
  words: number;
}

/** Stands in for the GPU on a thread that has none. */
export class Recorder implements Queue {
  private readonly submissions: Submission[] = [];
  private words = 0;

  reserve(words: number): void {
    this.words = Math.max(this.words, words);
  }

  submit({ uniforms, inbox, staged, ...rest }: Submission): void {
    this.submissions.push({
      ...rest,
      uniforms: uniforms.slice(),
      inbox: inbox.slice(),
      staged: staged.slice(),
    });
  }

  read(): never {
    throw new Error('A recorded tensor has no values yet.');
  }

  /** All that was submitted since the last call. */
  take(): Recording {
    return { submissions: this.submissions.splice(0), words: this.words };
  }

  dispose(): void {}
}
