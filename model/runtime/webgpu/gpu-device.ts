import { type Device, REAL_PARAMETERS } from '../heap/device';
import { DISPATCHES_PER_SUBMIT, INBOX_WORDS, type Queue, type Recording, SLOT_WORDS } from './queue';
import { PARAMETERS, type ShaderName, SHADERS } from './shaders';

/** The start of the heap is a ring of kernels' lists of ids. */
const RING_WORDS = 2 ** 23;
const MOST_STAGED_WORDS = RING_WORDS / 8;
const MOST_LISTS_PER_KERNEL = 3;
/** About as many threads as the largest GPUs keep busy. */
const THREADS_WANTED = 2 ** 20;
const TERMS_PER_PART = 128;

/** Packs kernel calls into submissions. */
export class GpuDevice implements Device {
  readonly firstAddress = RING_WORDS;
  private readonly outbox = new Int32Array(INBOX_WORDS);
  private readonly integers = new Int32Array(DISPATCHES_PER_SUBMIT * SLOT_WORDS);
  private readonly floats = new Float32Array(this.integers.buffer);
  /** The host's copy of the ring, with the part that the GPU has yet to get. */
  private readonly ring = { words: new Int32Array(RING_WORDS), start: 0, end: 0 };
  private readonly staged = new Map<Int32Array, number>();
  private shaders: ShaderName[] = [];
  private uploadedWords = 0;

  constructor(private readonly queue: Queue) {}

  reserve(words: number): void {
    this.queue.reserve(words);
  }

  write(address: number, values: Float32Array | Int32Array): void {
    // Not straight to the heap: kernels that are not yet submitted may still use what lay at that address.
    const words = new Int32Array(values.buffer, values.byteOffset, values.length);
    for (let done = 0; done < words.length; done += INBOX_WORDS) {
      const piece = words.subarray(done, done + INBOX_WORDS);
      if (this.uploadedWords + piece.length > INBOX_WORDS) this.submit();
      const start = this.uploadedWords;
      this.outbox.set(piece, start);
      this.uploadedWords += piece.length;
      this.run('receive', { out: address + done, start, count: piece.length });
    }
  }

  /** A third of a step's calls would otherwise be uploads. These go together, and each only once. */
  stage(values: Int32Array): number | undefined {
    const { ring, staged } = this;
    if (values.length > MOST_STAGED_WORDS) return undefined;
    if (!staged.has(values)) {
      staged.set(values, ring.end);
      ring.words.set(values, ring.end);
      ring.end += values.length;
    }
    return staged.get(values);
  }

  read(address: number, count: number): Promise<Float32Array> {
    this.submit();
    return this.queue.read(address, count);
  }

  run(name: ShaderName, args: Record<string, number>): void {
    const groups = SHADERS[name].groups(args as never);
    if (groups > 0) this.pack(name, groups, args);
    // An upload may come between a kernel's lists and the kernel.
    if (name !== 'receive' && this.ring.end + MOST_LISTS_PER_KERNEL * MOST_STAGED_WORDS > RING_WORDS)
      this.flush();
  }

  private pack(name: ShaderName, groups: number, args: Record<string, number>): void {
    let word = this.shaders.length * SLOT_WORDS;
    this.integers[word] = groups;
    for (const parameter of PARAMETERS[name])
      (REAL_PARAMETERS.has(parameter) ? this.floats : this.integers)[++word] = args[parameter];
    if (this.shaders.push(name) === DISPATCHES_PER_SUBMIT) this.submit();
  }

  parts(outputs: number, length: number): number {
    return Math.min(Math.ceil(length / TERMS_PER_PART), Math.ceil(THREADS_WANTED / outputs)) || 1;
  }

  private submit(): void {
    const { ring, shaders } = this;
    if (shaders.length === 0 && ring.start === ring.end) return;
    this.queue.submit({
      shaders,
      uniforms: this.integers.subarray(0, shaders.length * SLOT_WORDS),
      inbox: this.outbox.subarray(0, this.uploadedWords),
      staged: ring.words.subarray(ring.start, ring.end),
      stagedAt: ring.start,
    });
    [this.shaders, this.uploadedWords, ring.start] = [[], 0, ring.end];
  }

  /** Sends on the calls that have gathered. Later ones count on nothing that is in the ring. */
  flush(): void {
    this.submit();
    this.ring.start = this.ring.end = 0;
    this.staged.clear();
  }

  /** Does here what another device recorded. */
  replay({ submissions, words }: Recording): void {
    this.flush();
    this.queue.reserve(words);
    for (const submission of submissions) this.queue.submit(submission);
  }

  dispose(): void {
    this.queue.dispose();
  }
}
