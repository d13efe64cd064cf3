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
  /** Holds the submissions' arrays, but for those from before it last grew. */
  room: ArrayBuffer;
}

/** Stands in for the GPU on a thread that has none. */
export class Recorder implements Queue {
  private readonly submissions: Submission[] = [];
  private words = 0;
  private room = new Int32Array(0);
  private used = 0;

  /** Before a recording, the room of one that is done with. Fresh memory is slow to get and to collect. */
  reuse(room: ArrayBuffer): void {
    this.room = new Int32Array(room);
  }

  private keep(values: Int32Array): Int32Array<ArrayBuffer> {
    const start = this.used;
    this.used += values.length;
    if (this.used > this.room.length) this.room = new Int32Array(2 * this.used);
    this.room.set(values, start);
    return this.room.subarray(start, this.used);
  }

  reserve(words: number): void {
    this.words = Math.max(this.words, words);
  }

  submit({ uniforms, inbox, staged, ...rest }: Submission): void {
    this.submissions.push({
      ...rest,
      uniforms: this.keep(uniforms),
      inbox: this.keep(inbox),
      staged: this.keep(staged),
    });
  }

  read(): never {
    throw new Error('A recorded tensor has no values yet.');
  }

  /** All that was submitted since the last call. */
  take(): Recording {
    const recording = { submissions: this.submissions.splice(0), words: this.words, room: this.room.buffer };
    [this.room, this.used] = [new Int32Array(0), 0];
    return recording;
  }

  dispose(): void {}
}
