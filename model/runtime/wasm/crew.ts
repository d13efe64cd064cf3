// Threads that share a kernel's items. The caller works too, and returns only when all are done, so a kernel
// stays a synchronous call. A helper that is slow to start or to wake just takes no items.
import { KERNELS, type KernelName } from '../heap/device';

/** All that a thread needs to join. It can be posted to a worker. */
export interface CrewKit {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  control: SharedArrayBuffer;
  /** The address of this thread's scratch memory. */
  scratch: number;
}

type Kernel = (...args: number[]) => void;

const NAMES = Object.keys(KERNELS) as KernelName[];
const [CALL, UNCLAIMED, UNFINISHED, KERNEL, ITEMS, SHARES, FAILED] = [0, 1, 2, 3, 4, 5, 6];
const SIGNAL_BYTES = 32;
export const CONTROL_BYTES = SIGNAL_BYTES + 8 * Math.max(...NAMES.map((name) => KERNELS[name].length));

/** Looks before sleeping: some tens of microseconds, about what it costs to be woken. */
const SPINS = 10_000;

export class CrewMember {
  private readonly kernels: Record<KernelName, Kernel>;
  private readonly signals: Int32Array;
  private readonly args: Float64Array;
  private readonly scratch: number;

  constructor({ module, memory, control, scratch }: CrewKit) {
    this.kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as Record<
      KernelName,
      Kernel
    >;
    this.signals = new Int32Array(control, 0, SIGNAL_BYTES / 4);
    this.args = new Float64Array(control, SIGNAL_BYTES);
    this.scratch = scratch;
  }

  runAlone(kernel: KernelName, items: number, args: number[]): void {
    this.kernels[kernel](this.scratch, 0, items, ...args);
  }

  lead(kernel: KernelName, items: number, args: number[], shares: number, helpers: number): void {
    const { signals } = this;
    this.args.set(args);
    signals.set([shares, NAMES.indexOf(kernel), items, shares, 0], UNFINISHED);
    // Last, since a helper reads the rest only once it has claimed a share.
    Atomics.store(signals, UNCLAIMED, shares);
    Atomics.add(signals, CALL, 1);
    Atomics.notify(signals, CALL, helpers);
    this.work();
    for (let left; (left = Atomics.load(signals, UNFINISHED)) > 0;) this.awaitChange(UNFINISHED, left);
    if (signals[FAILED]) throw new Error(`The ${kernel} kernel failed.`);
  }

  /** A helper's life. It sleeps between calls. */
  follow(): never {
    for (;;) {
      const call = Atomics.load(this.signals, CALL);
      this.work();
      this.awaitChange(CALL, call);
    }
  }

  private work(): void {
    const { signals } = this;
    for (let left; (left = Atomics.sub(signals, UNCLAIMED, 1)) > 0;) {
      const [items, shares] = [signals[ITEMS], signals[SHARES]];
      const boundary = (share: number): number => Math.floor((items * share) / shares);
      try {
        this.kernels[NAMES[signals[KERNEL]]](
          this.scratch,
          boundary(shares - left),
          boundary(shares - left + 1),
          ...this.args,
        );
      } catch {
        signals[FAILED] = 1;
      }
      if (Atomics.sub(signals, UNFINISHED, 1) === 1) Atomics.notify(signals, UNFINISHED);
    }
  }

  private awaitChange(signal: number, value: number): void {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.signals, signal) !== value) return;
    Atomics.wait(this.signals, signal, value);
  }
}
