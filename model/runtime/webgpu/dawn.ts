import { GpuDevice } from './gpu-device';
import { GpuQueue } from './gpu-queue';

/** The `webgpu` package. */
export interface Dawn {
  create(flags: string[]): GPU;
  globals: object;
}

export async function openGpu({ create, globals }: Dawn): Promise<{ device: GpuDevice; name: string }> {
  Object.assign(globalThis, globals);
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('No GPU with a Vulkan, Metal or Direct3D 12 driver was found.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  return {
    device: new GpuDevice(new GpuQueue(device, gpu)),
    name: (adapter.info.device || adapter.info.description).replaceAll('-', ' ').trim(),
  };
}
