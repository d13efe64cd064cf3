/** Rows of bytes, each with its own scale. */
export interface Quantised {
  scales: Float32Array;
  bytes: Int8Array;
}

export const bytesOf = (view: ArrayBufferView): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export function quantise(values: Float32Array, width: number): Quantised {
  const scales = new Float32Array(values.length / width);
  const bytes = new Int8Array(values.length);
  for (let row = 0, start = 0; row < scales.length; row++, start += width) {
    let largest = 0;
    for (let i = start; i < start + width; i++) largest = Math.max(largest, Math.abs(values[i]));
    scales[row] = largest / 127;
    if (largest > 0)
      for (let i = start; i < start + width; i++) bytes[i] = Math.round(values[i] / scales[row]);
  }
  return { scales, bytes };
}

/** Fills `values` with the rows from `first` on: by default, all of them. */
export function dequantise(
  { scales, bytes }: Quantised,
  values: Float32Array = new Float32Array(bytes.length),
  first = 0,
): Float32Array {
  const width = bytes.length / scales.length;
  values.set(bytes.subarray(first * width, first * width + values.length));
  for (let row = first, i = 0; i < values.length; row++)
    for (const [scale, end] = [scales[row], i + width]; i < end; i++) values[i] *= scale;
  return values;
}
