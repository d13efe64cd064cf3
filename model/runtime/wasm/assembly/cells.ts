// One step of one sequence. `saved` is the entry's row of activations: a vector of `hidden` values for each gate.
import { get, mulAdd, one, put, sigmoid, tanh } from './simd';

function gate(input: i32, fed: i32, i: i32): v128 {
  return f32x4.add(get(input + i), get(fed + i));
}

function throughSigmoid(slope: v128, y: v128): v128 {
  return f32x4.mul(slope, f32x4.mul(y, f32x4.sub(one(), y)));
}

function throughTanh(slope: v128, y: v128): v128 {
  return f32x4.mul(slope, f32x4.sub(one(), f32x4.mul(y, y)));
}

// Each activation has a short loop of its own, in which the processor can overlap many long chains.
function sigmoidGates(saved: i32, input: i32, fed: i32, start: i32, end: i32): void {
  for (let i = start; i < end; i += 4) put(saved + i, sigmoid(gate(input, fed, i)), end - i);
}

export function lstmStep(
  hidden: i32,
  input: i32,
  fed: i32,
  state: i32,
  saved: i32,
  oldMemory: i32,
  memory: i32,
): void {
  sigmoidGates(saved, input, fed, 0, 2 * hidden);
  sigmoidGates(saved, input, fed, 3 * hidden, 4 * hidden);
  for (let i = 0; i < hidden; i += 4) {
    const fresh = tanh(gate(input, fed, 2 * hidden + i));
    put(saved + 2 * hidden + i, fresh, hidden - i);
    put(
      memory + i,
      mulAdd(get(saved + i), fresh, f32x4.mul(get(saved + hidden + i), get(oldMemory + i))),
      hidden - i,
    );
  }
  for (let i = 0; i < hidden; i += 4)
    put(state + i, f32x4.mul(get(saved + 3 * hidden + i), tanh(get(memory + i))), hidden - i);
}

/** `carry` brings the next step's gradient of the state, and is left holding what bypasses the gates: nothing. */
export function lstmStepBack(
  hidden: i32,
  dState: i32,
  carry: i32,
  dMemory: i32,
  saved: i32,
  oldMemory: i32,
  memory: i32,
): void {
  for (let i = 0; i < hidden; i += 4) {
    const count = hidden - i,
      slope = gate(dState, carry, i),
      shown = tanh(get(memory + i));
    const admit = get(saved + i),
      keep = get(saved + hidden + i),
      fresh = get(saved + 2 * hidden + i),
      show = get(saved + 3 * hidden + i);
    const inner = f32x4.add(get(dMemory + i), throughTanh(f32x4.mul(slope, show), shown));
    put(saved + i, throughSigmoid(f32x4.mul(inner, fresh), admit), count);
    put(saved + hidden + i, throughSigmoid(f32x4.mul(inner, get(oldMemory + i)), keep), count);
    put(saved + 2 * hidden + i, throughTanh(f32x4.mul(inner, admit), fresh), count);
    put(saved + 3 * hidden + i, throughSigmoid(f32x4.mul(slope, shown), show), count);
    put(dMemory + i, f32x4.mul(inner, keep), count);
    put(carry + i, f32x4.splat(0), count);
  }
}

/** A GRU's `memory` keeps what the state fed to the new gate, before the reset. */
export function gruStep(hidden: i32, input: i32, fed: i32, state: i32, saved: i32, memory: i32): void {
  sigmoidGates(saved, input, fed, 0, 2 * hidden);
  for (let i = 0; i < hidden; i += 4) {
    const recalled = get(fed + 2 * hidden + i);
    const fresh = tanh(mulAdd(get(saved + i), recalled, get(input + 2 * hidden + i)));
    put(memory + i, recalled, hidden - i);
    put(saved + 2 * hidden + i, fresh, hidden - i);
    put(state + i, mulAdd(get(saved + hidden + i), f32x4.sub(get(state + i), fresh), fresh), hidden - i);
  }
}

export function gruStepBack(
  hidden: i32,
  dState: i32,
  carry: i32,
  dFed: i32,
  saved: i32,
  previous: i32,
  memory: i32,
): void {
  for (let i = 0; i < hidden; i += 4) {
    const count = hidden - i,
      slope = gate(dState, carry, i);
    const reset = get(saved + i),
      keep = get(saved + hidden + i),
      fresh = get(saved + 2 * hidden + i);
    const dFresh = throughTanh(f32x4.mul(slope, f32x4.sub(one(), keep)), fresh);
    const dReset = throughSigmoid(f32x4.mul(dFresh, get(memory + i)), reset);
    const dKeep = throughSigmoid(f32x4.mul(slope, f32x4.sub(get(previous + i), fresh)), keep);
    put(saved + i, dReset, count);
    put(saved + hidden + i, dKeep, count);
    put(saved + 2 * hidden + i, dFresh, count);
    put(dFed + i, dReset, count);
    put(dFed + hidden + i, dKeep, count);
    put(dFed + 2 * hidden + i, f32x4.mul(dFresh, reset), count);
    put(carry + i, f32x4.mul(slope, keep), count);
  }
}
