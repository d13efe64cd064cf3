/// <reference types="@webgpu/types" />
import { GpuError } from '../packages';
import { DISPATCHES_PER_SUBMIT, INBOX_WORDS, type Queue, SLOT_WORDS, type Submission } from './queue';
import { moduleCode, PARAMETERS, type ShaderName, SHADERS } from './shaders';

const FIRST_HEAP_WORDS = 2 ** 22;
const MAX_GRID_WIDTH = 65_535;
const ERROR_KINDS = ['validation', 'out-of-memory', 'internal'] as const;

/**
 * All tensors lie in one buffer, so a kernel costs the host at most three calls, and nothing waits for the GPU
 * until a tensor is read. WebGPU itself goes on after an error, leaving zeros; here reading throws.
 */
export class GpuQueue implements Queue {
  private readonly layout: GPUBindGroupLayout;
  private readonly pipelines = new Map<ShaderName, GPUComputePipeline>();
  private readonly inbox: GPUBuffer;
  private readonly uniforms: GPUBuffer;
  /** With a bind group for each slot of the uniforms. */
  private heap?: { buffer: GPUBuffer; words: number; bindings: GPUBindGroup[] };
  private failure?: Error;

  /** Dawn shuts down once `owner`, the object that gave out the device, is collected. */
  constructor(
    private readonly device: GPUDevice,
    readonly owner: GPU,
  ) {
    this.watchForErrors();
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    this.inbox = device.createBuffer({ size: 4 * INBOX_WORDS, usage: STORAGE | COPY_DST });
    this.uniforms = device.createBuffer({
      size: 4 * DISPATCHES_PER_SUBMIT * SLOT_WORDS,
      usage: UNIFORM | COPY_DST,
    });
    const buffers: GPUBufferBindingLayout[] = [
      { type: 'storage' },
      { type: 'read-only-storage' },
      { type: 'uniform' },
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
    const words = Math.min(limit, Math.max(FIRST_HEAP_WORDS, 2 * needed));
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const buffer = device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST });
    if (old) this.copy(old.buffer, 0, buffer, old.words);
    old?.buffer.destroy();
    const bindings = Array.from({ length: DISPATCHES_PER_SUBMIT }, (_, slot) => {
      const uniform = { buffer: this.uniforms, offset: 4 * slot * SLOT_WORDS, size: 4 * SLOT_WORDS };
      const entries = [{ buffer }, { buffer: this.inbox }, uniform].map((resource, binding) => ({
        binding,
        resource,
      }));
      return device.createBindGroup({ layout: this.layout, entries });
    });
    this.heap = { buffer, words, bindings };
  }

  submit({ shaders, uniforms, inbox, staged, stagedAt }: Submission): void {
    const [{ queue }, { buffer, bindings }] = [this.device, this.heap!];
    if (staged.length > 0) queue.writeBuffer(buffer, 4 * stagedAt, staged);
    if (inbox.length > 0) queue.writeBuffer(this.inbox, 0, inbox);
    queue.writeBuffer(this.uniforms, 0, uniforms);
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    shaders.forEach((name, slot) => {
      const groups = uniforms[slot * SLOT_WORDS];
      const rows = Math.ceil(groups / MAX_GRID_WIDTH);
      if (name !== shaders[slot - 1]) pass.setPipeline(this.pipelines.get(name) ?? this.compile(name));
      pass.setBindGroup(0, bindings[slot]);
      pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
    });
    pass.end();
    queue.submit([encoder.finish()]);
  }

  async read(address: number, count: number): Promise<Float32Array> {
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
