// An item is a group of sequences, neighbours in `order` and so of similar length, run from start to end.
import { Gates, MAX_HIDDEN } from '../../heap/codes';
import { GROUP } from '../blocks';
import { gruStep, gruStepBack, lstmStep, lstmStepBack } from './cells';
import { multiplyPanels, pack } from './gemm';
import { copyWords, fillWords, integer } from './simd';

// Scratch memory. Each slot holds a group's gates.
const SLOT = GROUP * Gates.lstm * MAX_HIDDEN;
const ZEROS = 0,
  STATE = SLOT,
  FED = 2 * SLOT,
  MEMORY = 3 * SLOT,
  PANEL = 4 * SLOT,
  WEIGHTS = 5 * SLOT;

function lengthOf(offsets: i32, sequence: i32): i32 {
  return integer(offsets, sequence + 1) - integer(offsets, sequence);
}

function entryOf(offsets: i32, sequence: i32, step: i32, reverse: bool): i32 {
  return reverse ? integer(offsets, sequence + 1) - 1 - step : integer(offsets, sequence) + step;
}

export function recur(
  scratch: i32,
  from: i32,
  to: i32,
  gates: i32,
  hidden: i32,
  count: i32,
  reverse: bool,
  offsets: i32,
  order: i32,
  activations: i32,
  memory: i32,
  previous: i32,
  ids: i32,
  projected: i32,
  recurrent: i32,
  initial: i32,
  states: i32,
): void {
  const width = gates * hidden,
    zeros = scratch + ZEROS,
    back = reverse ? hidden : -hidden;
  fillWords(zeros, width, 0);
  pack(scratch + WEIGHTS, recurrent, width, false, width, hidden, 8);
  for (let group = from * GROUP; group < to * GROUP; group += GROUP) {
    const rows = min(GROUP, count - group),
      steps = lengthOf(offsets, integer(order, group));
    for (let row = 0; row < rows; row++)
      copyWords(scratch + STATE + row * hidden, initial + integer(order, group + row) * hidden, hidden);
    for (let step = 0; step < steps; step++) {
      pack(scratch + PANEL, scratch + STATE, hidden, true, rows, hidden, 4);
      multiplyPanels(scratch + FED, width, zeros, 0, scratch + PANEL, scratch + WEIGHTS, rows, width, hidden);
      for (let row = 0; row < rows; row++) {
        const sequence = integer(order, group + row);
        if (step >= lengthOf(offsets, sequence)) break;
        const entry = entryOf(offsets, sequence, step, reverse);
        const input = projected + integer(ids, entry) * width,
          fed = scratch + FED + row * width;
        const state = scratch + STATE + row * hidden,
          saved = activations + entry * width,
          cell = memory + entry * hidden;
        copyWords(previous + entry * hidden, state, hidden);
        if (gates == Gates.lstm)
          lstmStep(hidden, input, fed, state, saved, step == 0 ? zeros : cell + back, cell);
        else gruStep(hidden, input, fed, state, saved, cell);
        copyWords(states + entry * hidden, state, hidden);
      }
    }
  }
}

export function recurBack(
  scratch: i32,
  from: i32,
  to: i32,
  gates: i32,
  hidden: i32,
  count: i32,
  reverse: bool,
  offsets: i32,
  order: i32,
  activations: i32,
  memory: i32,
  previous: i32,
  transposed: i32,
  dStates: i32,
  dFed: i32,
  dInitial: i32,
): void {
  const width = gates * hidden,
    zeros = scratch + ZEROS,
    carries = scratch + STATE,
    back = reverse ? hidden : -hidden;
  fillWords(zeros, hidden, 0);
  pack(scratch + WEIGHTS, transposed, hidden, false, hidden, width, 8);
  for (let group = from * GROUP; group < to * GROUP; group += GROUP) {
    const rows = min(GROUP, count - group);
    fillWords(carries, rows * hidden, 0);
    fillWords(scratch + MEMORY, rows * hidden, 0);
    for (let step = lengthOf(offsets, integer(order, group)) - 1; step >= 0; step--) {
      let row = 0;
      for (; row < rows; row++) {
        const sequence = integer(order, group + row);
        if (step >= lengthOf(offsets, sequence)) break;
        const entry = entryOf(offsets, sequence, step, reverse);
        const dState = dStates + entry * hidden,
          carry = carries + row * hidden;
        const saved = activations + entry * width,
          cell = memory + entry * hidden;
        if (gates == Gates.lstm)
          lstmStepBack(
            hidden,
            dState,
            carry,
            scratch + MEMORY + row * hidden,
            saved,
            step == 0 ? zeros : cell + back,
            cell,
          );
        else gruStepBack(hidden, dState, carry, dFed + entry * width, saved, previous + entry * hidden, cell);
        copyWords(scratch + FED + row * width, dFed + entry * width, width);
      }
      pack(scratch + PANEL, scratch + FED, width, true, row, width, 4);
      multiplyPanels(
        carries,
        hidden,
        carries,
        hidden,
        scratch + PANEL,
        scratch + WEIGHTS,
        row,
        hidden,
        width,
      );
    }
    for (let row = 0; row < rows; row++)
      copyWords(dInitial + integer(order, group + row) * hidden, carries + row * hidden, hidden);
  }
}
