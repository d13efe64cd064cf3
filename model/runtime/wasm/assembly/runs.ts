import { ABSENT } from '../../heap/codes';
import { exp, get, integer, put } from './simd';

/** An item is a run. */
export function softmaxOfRuns(
  _scratch: i32,
  from: i32,
  to: i32,
  out: i32,
  x: i32,
  dy: i32,
  offsets: i32,
  _count: i32,
  width: i32,
): void {
  for (let run = from; run < to; run++)
    for (let column = 0; column < width; column += 4) {
      const start = integer(offsets, run) * width + column,
        end = integer(offsets, run + 1) * width,
        lanes = width - column;
      let sum = f32x4.splat(0);
      if (dy == ABSENT) {
        let highest = f32x4.splat(-Infinity);
        for (let i = start; i < end; i += width) highest = f32x4.pmax(highest, get(x + i));
        for (let i = start; i < end; i += width) {
          const odds = exp(f32x4.sub(get(x + i), highest));
          sum = f32x4.add(sum, odds);
          put(out + i, odds, lanes);
        }
        for (let i = start; i < end; i += width) put(out + i, f32x4.div(get(out + i), sum), lanes);
      } else {
        for (let i = start; i < end; i += width) sum = f32x4.add(sum, f32x4.mul(get(dy + i), get(x + i)));
        for (let i = start; i < end; i += width)
          put(out + i, f32x4.mul(get(x + i), f32x4.sub(get(dy + i), sum)), lanes);
      }
    }
}
