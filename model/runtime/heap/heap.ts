import * as tf from '@tensorflow/tfjs-core';
import type { Primitives } from '../primitives';
import { Allocator } from './allocator';
import { ABSENT } from './codes';
import type { Device } from './device';

/** A tensor's `dataId` is its block. */
interface Block {
  address: number;
  size: number;
  references: number;
  /** Until it is freed. */
  heap?: Heap;
}

/** Where some tensors lie, and an address above which all is free. */
export interface Layout {
  addresses: number[];
  top: number;
}

/** A TensorFlow.js backend whose tensors lie in one device's memory. Every dtype is stored as float32. */
export class Heap extends tf.KernelBackend {
  readonly primitives: Primitives;
  private blockCount = 0;
  private readonly allocator: Allocator;
  private borrowed: [address: number, size: number][] = [];

  constructor(
    readonly device: Device,
    makePrimitives: (heap: Heap) => Primitives,
  ) {
    super();
    this.allocator = new Allocator(device);
    this.primitives = makePrimitives(this);
  }

  address(tensor?: tf.TensorInfo): number {
    return tensor ? this.block(tensor.dataId).address : ABSENT;
  }

  layout(tensors: readonly tf.Tensor[]): Layout {
    return { addresses: tensors.map((tensor) => this.address(tensor)), top: this.allocator.top };
  }

  /** From now on `tensors`, which must be all that it holds, stand for those of another heap. */
  adopt(tensors: readonly tf.Tensor[], { addresses, top }: Layout): void {
    tf.util.assert(tensors.length === this.numDataIds(), () => 'A tensor has no place in the layout.');
    tensors.forEach(({ dataId }, i) => (this.block(dataId).address = addresses[i]));
    this.allocator.restartAt(top);
  }

  /** A tensor of the current scope, with undefined contents. */
  empty<T extends tf.Tensor = tf.Tensor2D>(shape: number[], dtype: tf.DataType = 'float32'): T {
    const dataId = this.place(tf.util.sizeFromShape(shape), 1);
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype }, this) as T;
  }

  /** Memory that lasts until the enclosing `briefly` returns. */
  borrow(size: number): number {
    const address = this.allocator.take(size);
    this.borrowed.push([address, size]);
    return address;
  }

  /** Integers for the next kernel. Call it inside `briefly`. */
  lend(values: Int32Array): number {
    const staged = this.device.stage?.(values);
    if (staged !== undefined) return staged;
    const address = this.borrow(values.length);
    this.device.write(address, values);
    return address;
  }

  briefly<T>(work: () => T): T {
    const outer = this.borrowed;
    this.borrowed = [];
    try {
      return work();
    } finally {
      for (const [address, size] of this.borrowed) this.allocator.release(address, size);
      this.borrowed = outer;
    }
  }

  private place(size: number, references: number): Block {
    const address = this.allocator.take(size);
    this.blockCount++;
    return { address, size, references, heap: this };
  }

  private holds(dataId: object): dataId is Block {
    return (dataId as Block).heap === this;
  }

  /** A tensor of another backend is moved here first. */
  private block(dataId: object): Block {
    if (!this.holds(dataId)) tf.engine().moveData(this, dataId);
    return dataId as Block;
  }

  override write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): object {
    const dataId = {};
    this.move(dataId, values, shape, dtype, 1);
    return dataId;
  }

  override move(
    dataId: object,
    values: tf.backend_util.BackendValues,
    _shape: number[],
    _dtype: tf.DataType,
    references: number,
  ): void {
    const floats = values instanceof Float32Array ? values : Float32Array.from(values as Int32Array);
    this.device.write(Object.assign(dataId, this.place(floats.length, references)).address, floats);
  }

  override async read(dataId: object): Promise<Float32Array> {
    const { address, size } = this.block(dataId);
    return this.device.read(address, size);
  }

  override readSync(dataId: object): Float32Array {
    const { address, size } = this.block(dataId);
    const values = this.device.read(address, size);
    if (values instanceof Float32Array) return values;
    throw new Error('A tensor on a GPU must be read with `await tensor.data()`.');
  }

  override disposeData(dataId: object, force = false): boolean {
    if (!this.holds(dataId)) return true;
    if (--dataId.references > 0 && !force) return false;
    this.allocator.release(dataId.address, dataId.size);
    dataId.heap = undefined;
    this.blockCount--;
    return true;
  }

  override incRef(dataId: object): void {
    this.block(dataId).references++;
  }

  override refCount(dataId: object): number {
    return this.holds(dataId) ? dataId.references : 0;
  }

  override numDataIds(): number {
    return this.blockCount;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  override dispose(): void {
    this.device.dispose();
  }
}
