import { Worker } from 'node:worker_threads';
import { assetPath } from '../../assets';
import { type Device, type KernelArguments, type KernelName, KERNELS } from '../heap/device';
import { BLOCK_COLUMNS, BLOCK_ROWS, GROUP, SPAN } from './blocks';
import { CONTROL_BYTES, type CrewKit, CrewMember } from './crew';
import { compileModule, PAGE_BYTES } from './module';

const PAGE_WORDS = PAGE_BYTES / 4;
const MAX_PAGES = 65_536;
/** A step has too little work in each kernel to feed more. */
const MAX_THREADS = 16;
const SCRATCH_WORDS = 20 * PAGE_WORDS;
/** The module's constants take the first page and scratch memory the next ones; tensors follow. */
const FIRST_TENSOR = PAGE_WORDS + MAX_THREADS * SCRATCH_WORDS;
/** In values touched, about 20 microseconds' worth. Less is not worth another thread's while. */
const WORK_PER_SHARE = 60_000;
const SHARES_PER_THREAD = 8;
const TERMS_PER_PART = 2048;

const spans = (length: number): number => Math.ceil(length / SPAN);
const recurrence = ({
  count,
  gates,
  hidden,
}: Record<'count' | 'gates' | 'hidden', number>): [number, number] => [
  Math.ceil(count / GROUP),
  count * gates * hidden * hidden,
];

/** How many items a call has, as its kernel counts them, and roughly how much work. */
const LOADS: { [Name in KernelName]: (args: KernelArguments<Name>) => [items: number, work: number] } = {
  map: ({ planes, rows, columns }) => [planes * rows * spans(columns), planes * rows * (columns + 16)],
  reduce: ({ outer, length, inner, parts }) => [outer * parts * spans(inner), outer * length * inner],
  gemm: ({ batch, m, n, k, parts }) => [
    parts * batch * Math.ceil(m / BLOCK_ROWS) * Math.ceil(n / BLOCK_COLUMNS),
    (batch * (m + 8) * (n + 8) * k) / 8,
  ],
  softmax: ({ rows, columns }) => [rows, 4 * rows * columns],
  drop: ({ count }) => [Math.ceil(count / 4), 2 * count],
  softmaxOfRuns: ({ count, rows, width }) => [count, 4 * rows * (width + 4)],
  bag: ({ count, entries, width }) => [count, (count + entries) * (width + 16)],
  dotRows: ({ count, width }) => [count, count * width],
  recur: recurrence,
  recurBack: recurrence,
  adam: ({ count, width }) => [count * spans(width), 4 * count * width],
};

/** SIMD kernels in a shared WebAssembly memory. It starts with no thread but the caller's. */
export class WasmDevice implements Device {
  readonly firstAddress = FIRST_TENSOR;
  private readonly kit: CrewKit = {
    // Fused multiply-add came with Node 22.
    module: compileModule('kernels-fma', 'kernels'),
    memory: new WebAssembly.Memory({ initial: FIRST_TENSOR / PAGE_WORDS, maximum: MAX_PAGES, shared: true }),
    control: new SharedArrayBuffer(CONTROL_BYTES),
    scratch: PAGE_WORDS,
  };
  private readonly leader = new CrewMember(this.kit);
  private readonly helpers: Worker[] = [];
  private threads = 1;
  private floats = new Float32Array(this.kit.memory.buffer);
  private integers = new Int32Array(this.kit.memory.buffer);

  /** Spare helpers are left asleep: one that was ended in the middle of a share would be waited for forever. */
  setThreads(threads: number): void {
    this.threads = Math.min(threads, MAX_THREADS);
    while (this.helpers.length + 1 < this.threads) {
      const workerData = {
        ...this.kit,
        scratch: this.kit.scratch + (this.helpers.length + 1) * SCRATCH_WORDS,
      };
      const helper = new Worker(assetPath('dist/kernel-worker.js'), { workerData, execArgv: [] });
      helper.unref();
      this.helpers.push(helper);
    }
  }

  reserve(words: number): void {
    // One page more, since kernels read a little past the end of a row.
    const missing = words + PAGE_WORDS - this.floats.length;
    if (missing <= 0) return;
    const { memory } = this.kit;
    try {
      memory.grow(Math.ceil(missing / PAGE_WORDS) + 64);
    } catch (cause) {
      throw new Error(`No memory for ${Math.ceil(words / 2 ** 18)} MB of tensors.`, { cause });
    }
    this.floats = new Float32Array(memory.buffer);
    this.integers = new Int32Array(memory.buffer);
  }

  write(address: number, values: Float32Array | Int32Array): void {
    (values instanceof Int32Array ? this.integers : this.floats).set(values, address);
  }

  read(address: number, count: number): Float32Array {
    return this.floats.slice(address, address + count);
  }

  run<Name extends KernelName>(kernel: Name, args: KernelArguments<Name>): void {
    const [items, work] = LOADS[kernel](args);
    const values = KERNELS[kernel].map((name) => args[name as keyof typeof args]);
    const shares = Math.min(items, Math.floor(work / WORK_PER_SHARE), SHARES_PER_THREAD * this.threads);
    if (this.threads > 1 && shares > 1)
      this.leader.lead(kernel, items, values, shares, Math.min(shares, this.threads) - 1);
    else if (items > 0) this.leader.runAlone(kernel, items, values);
  }

  /** By the length alone, so that a result depends neither on the threads nor on the rest of its batch. */
  parts(_outputs: number, length: number): number {
    return Math.ceil(length / TERMS_PER_PART) || 1;
  }

  dispose(): void {
    for (const helper of this.helpers) void helper.terminate();
  }
}
