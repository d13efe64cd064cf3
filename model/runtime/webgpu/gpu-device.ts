/// <reference types="@webgpu/types" />
import { type Device, REAL_PARAMETERS } from '../heap/device';
import { GpuError } from '../packages';
import { moduleCode, PARAMETERS, SHADERS } from './shaders';

type ShaderName = keyof typeof SHADERS;

/** Submitted this often, so that the GPU works while the next are encoded. */
const DISPATCHES_PER_SUBMIT = 96;
/** The coarsest alignment that a GPU may ask of a uniform's offset. */
const SLOT_WORDS = 64;
const INBOX_WORDS = 2 ** 20;
/** The start of the heap is a ring of kernels' lists of ids. One kernel's lists fill too little of it to overlap. */
const RING_WORDS = 2 ** 21;
const MOST_STAGED_WORDS = RING_WORDS / 8;
const FIRST_HEAP_WORDS = 2 ** 22;
const MAX_GRID_WIDTH = 65_535;
/** About as many threads as the largest GPUs keep busy. */
const THREADS_WANTED = 2 ** 20;
const TERMS_PER_PART = 128;
const ERROR_KINDS = ['validation', 'out-of-memory', 'internal'] as const;

/**
 * All tensors lie in one buffer under one bind group, so a kernel costs the host three calls, and nothing waits
 * for the GPU until a tensor is read. WebGPU itself goes on after an error, leaving zeros; here reading throws.
 */
export class GpuDevice implements Device {
  readonly firstAddress = RING_WORDS;
  private readonly layout: GPUBindGroupLayout;
  private readonly pipelines = new Map<ShaderName, GPUComputePipeline>();
  private readonly inbox: GPUBuffer;
  private readonly uniforms: GPUBuffer;
  private readonly outbox = new Int32Array(INBOX_WORDS);
  private readonly integers = new Int32Array(DISPATCHES_PER_SUBMIT * SLOT_WORDS);
  private readonly floats = new Float32Array(this.integers.buffer);
  /** The host's copy of the ring, with the part that the GPU has yet to get. */
  private readonly ring = { words: new Int32Array(RING_WORDS), start: 0, end: 0 };
  private heap?: { buffer: GPUBuffer; words: number; bindings: GPUBindGroup };
  private open?: { encoder: GPUCommandEncoder; pass: GPUComputePassEncoder; shader?: ShaderName };
  private dispatches = 0;
  private uploadedWords = 0;
  private failure?: Error;

  /** Dawn shuts down once `owner`, the object that gave out the device, is collected. */
  constructor(
    private readonly device: GPUDevice,
    readonly owner: GPU,
  ) {
    this.watchForErrors();
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    this.inbox = device.createBuffer({ size: this.outbox.byteLength, usage: STORAGE | COPY_DST });
    this.uniforms = device.createBuffer({ size: this.integers.byteLength, usage: UNIFORM | COPY_DST });
    const buffers: GPUBufferBindingLayout[] = [
      { type: 'storage' },
      { type: 'read-only-storage' },
      { type: 'uniform', hasDynamicOffset: true },
    ];
    const entries = buffers.map((buffer, binding) => ({
      binding,
      buffer,
      visibility: GPUShaderStage.COMPUTE,
    }));
    this.layout = device.createBindGroupLayout({ entries });
  }

  reserve(needed: number): void {
    const { device, heap: old } = this;
    if (old && needed <= old.words) return;
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    const limit = Math.floor(Math.min(maxBufferSize, maxStorageBufferBindingSize, 2 ** 32) / 4);
    if (needed > limit)
      throw new GpuError(`The GPU has room for only ${Math.round(limit / 2 ** 18)} MB of tensors.`);
    this.submit();
    const words = Math.min(limit, Math.max(FIRST_HEAP_WORDS, 2 * needed));
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const buffer = device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST });
    if (old) this.copy(old.buffer, 0, buffer, old.words);
    old?.buffer.destroy();
    const resources = [{ buffer }, { buffer: this.inbox }, { buffer: this.uniforms, size: 4 * SLOT_WORDS }];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    this.heap = { buffer, words, bindings: device.createBindGroup({ layout: this.layout, entries }) };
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

  /** A third of a step's calls would otherwise be uploads. These all go in one, before the kernels that read them. */
  stage(values: Int32Array): number | undefined {
    const { ring } = this;
    if (values.length > MOST_STAGED_WORDS) return undefined;
    if (ring.end + values.length > RING_WORDS) {
      this.submit();
      ring.start = ring.end = 0;
    }
    ring.words.set(values, ring.end);
    return (ring.end += values.length) - values.length;
  }

  async read(address: number, count: number): Promise<Float32Array> {
    this.submit();
    const staging = this.device.createBuffer({
      size: 4 * count,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    try {
      this.copy(this.heap!.buffer, address, staging, count);
      await this.throwIfFailed();
      if (count === 0) return new Float32Array(0);
      await staging.mapAsync(GPUMapMode.READ).catch((cause: unknown) => {
        throw new GpuError('The GPU stopped answering.', { cause });
      });
      return new Float32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }

  run(name: ShaderName, args: Record<string, number>): void {
    const groups = SHADERS[name].groups(args as never);
    if (groups === 0) return;
    let word = this.dispatches * SLOT_WORDS;
    const offset = 4 * word;
    this.integers[word] = groups;
    for (const parameter of PARAMETERS[name])
      (REAL_PARAMETERS.has(parameter) ? this.floats : this.integers)[++word] = args[parameter];
    if (!this.open) {
      const encoder = this.device.createCommandEncoder();
      this.open = { encoder, pass: encoder.beginComputePass() };
    }
    const { pass } = this.open;
    const rows = Math.ceil(groups / MAX_GRID_WIDTH);
    if (this.open.shader !== name) pass.setPipeline(this.pipelines.get(name) ?? this.compile(name));
    this.open.shader = name;
    pass.setBindGroup(0, this.heap!.bindings, [offset]);
    pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
    if (++this.dispatches === DISPATCHES_PER_SUBMIT) this.submit();
  }

  parts(outputs: number, length: number): number {
    return Math.min(Math.ceil(length / TERMS_PER_PART), Math.ceil(THREADS_WANTED / outputs)) || 1;
  }

  dispose(): void {
    this.device.destroy();
  }

  private compile(name: ShaderName): GPUComputePipeline {
    const { device } = this;
    const module = device.createShaderModule({
      label: name,
      code: moduleCode(PARAMETERS[name], SHADERS[name].code),
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [this.layout] });
    const pipeline = device.createComputePipeline({ label: name, layout, compute: { module } });
    this.pipelines.set(name, pipeline);
    return pipeline;
  }

  private submit(): void {
    const [{ queue }, { ring }] = [this.device, this];
    if (ring.end > ring.start)
      queue.writeBuffer(this.heap!.buffer, 4 * ring.start, ring.words, ring.start, ring.end - ring.start);
    ring.start = ring.end;
    if (!this.open) return;
    queue.writeBuffer(this.inbox, 0, this.outbox, 0, this.uploadedWords);
    queue.writeBuffer(this.uniforms, 0, this.integers, 0, this.dispatches * SLOT_WORDS);
    this.open.pass.end();
    queue.submit([this.open.encoder.finish()]);
    this.open = undefined;
    this.dispatches = this.uploadedWords = 0;
  }

  private copy(from: GPUBuffer, address: number, to: GPUBuffer, words: number): void {
    const encoder = this.device.createCommandEncoder();
    encoder.copyBufferToBuffer(from, 4 * address, to, 0, 4 * words);
    this.device.queue.submit([encoder.finish()]);
  }

  private watchForErrors(): void {
    for (const kind of ERROR_KINDS) this.device.pushErrorScope(kind);
  }

  private async throwIfFailed(): Promise<void> {
    const pending = ERROR_KINDS.map(() => this.device.popErrorScope());
    this.watchForErrors();
    const error = (await Promise.all(pending)).findLast((found) => found !== null);
    if (error)
      this.failure ??= new GpuError(`The GPU failed: ${error.message.split('\n')[0]}`, {
        cause: error.message,
      });
    if (this.failure) throw this.failure;
  }
}
