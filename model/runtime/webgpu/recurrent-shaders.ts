// A workgroup runs one sequence from start to end, with a thread for each hidden unit, so a layer is one dispatch.

const COMMON = /* wgsl */ `
  var<workgroup> span: vec2i;
  var<workgroup> factors: array<f32, LSTM * MAX_HIDDEN>;
  var<workgroup> products: array<f32, LSTM * MAX_HIDDEN>;

  // The first entry of a sequence, and its length.
  fn spanOf(sequence: i32, lane: i32) -> vec2i {
    if (lane == 0) { span = vec2(heap[p.offsets + sequence], heap[p.offsets + sequence + 1] - heap[p.offsets + sequence]); }
    return workgroupUniformLoad(&span);
  }

  fn entryOf(entries: vec2i, step: i32) -> i32 {
    return entries.x + select(step, entries.y - 1 - step, p.reverse != 0);
  }

  // A unit's values in a row of gates. A GRU has no fourth.
  fn gatesAt(row: i32) -> vec4f {
    return vec4(at(row), at(row + p.hidden), at(row + 2 * p.hidden), at(row + (p.gates - 1) * p.hidden));
  }

  fn putGates(row: i32, values: vec4f) {
    for (var gate = 0; gate < p.gates; gate++) { put(row + gate * p.hidden, values[gate]); }
  }

  // A column of weights, from 'first' down, times 'hidden' of the factors. Eight loads wait for memory together.
  fn product(first: i32, stride: i32, firstFactor: i32) -> f32 {
    var sum = 0f;
    var k = 0;
    for (; k + 8 <= p.hidden; k += 8) {
      sum += ${Array.from({ length: 8 }, (_, i) => `factors[firstFactor + k + ${i}] * at(first + (k + ${i}) * stride)`).join(' + ')};
    }
    for (; k < p.hidden; k++) { sum += factors[firstFactor + k] * at(first + k * stride); }
    return sum;
  }

  fn productsOf(unit: i32) -> vec4f {
    let last = select(0, products[unit + 3 * p.hidden], p.gates == LSTM);
    return vec4(products[unit], products[unit + p.hidden], products[unit + 2 * p.hidden], last);
  }`;

export const RECUR = /* wgsl */ `${COMMON}
  fn work(group: i32, unit: i32) {
    let sequence = heap[p.order + group];
    let entries = spanOf(sequence, unit);
    let width = p.gates * p.hidden;
    var state = at(p.initial + sequence * p.hidden + min(unit, p.hidden - 1));
    var memory = 0f;
    for (var step = 0; step < entries.y; step++) {
      let entry = entryOf(entries, step);
      var input: vec4f;
      if (unit < p.hidden) {
        input = gatesAt(p.projected + heap[p.ids + entry] * width + unit);
        factors[unit] = state;
      }
      workgroupBarrier();
      for (var column = unit; column < width; column += LANES) { products[column] = product(p.recurrent + column, width, 0); }
      workgroupBarrier();
      if (unit < p.hidden) {
        let fed = productsOf(unit);
        let sum = input + fed;
        var gates = vec4(sigmoid(sum.x), sigmoid(sum.y), 0, 0);
        put(p.previous + entry * p.hidden + unit, state);
        if (p.gates == LSTM) {
          gates = vec4(gates.xy, squash(sum.z), sigmoid(sum.w));
          memory = gates.y * memory + gates.x * gates.z;
          state = gates.w * squash(memory);
        } else {
          memory = fed.z;
          gates.z = squash(input.z + gates.x * memory);
          state = mix(gates.z, state, gates.y);
        }
        putGates(p.activations + entry * width + unit, gates);
        put(p.memory + entry * p.hidden + unit, memory);
        put(p.states + entry * p.hidden + unit, state);
      }
    }
  }`;

export const RECUR_BACK = /* wgsl */ `${COMMON}
  fn work(group: i32, unit: i32) {
    let sequence = heap[p.order + group];
    let entries = spanOf(sequence, unit);
    let width = p.gates * p.hidden;
    var carry = 0f;
    var dMemory = 0f;
    for (var step = entries.y - 1; step >= 0; step--) {
      if (unit < p.hidden) {
        let entry = entryOf(entries, step);
        let here = entry * p.hidden + unit;
        let gates = gatesAt(p.activations + entry * width + unit);
        let derivatives = vec4(gates.xy * (1 - gates.xy), 1 - gates.z * gates.z, gates.w * (1 - gates.w));
        let slope = carry + at(p.dStates + here);
        var dInput: vec4f;
        var dFed: vec4f;
        if (p.gates == LSTM) {
          let shown = squash(at(p.memory + here));
          let inner = dMemory + slope * gates.w * (1 - shown * shown);
          let oldMemory = select(0, at(p.memory + entryOf(entries, max(step - 1, 0)) * p.hidden + unit), step > 0);
          dInput = derivatives * vec4(inner * vec3(gates.z, oldMemory, gates.x), slope * shown);
          dFed = dInput;
          dMemory = inner * gates.y;
          carry = 0;
        } else {
          let dFresh = slope * (1 - gates.y) * derivatives.z;
          let outer = vec2(dFresh * at(p.memory + here), slope * (at(p.previous + here) - gates.z));
          dInput = vec4(outer * derivatives.xy, dFresh, 0);
          dFed = vec4(dInput.xy, dFresh * gates.x, 0);
          putGates(p.dFed + entry * width + unit, dFed);
          carry = slope * gates.y;
        }
        putGates(p.activations + entry * width + unit, dInput);
        for (var gate = 0; gate < p.gates; gate++) { factors[gate * p.hidden + unit] = dFed[gate]; }
      }
      workgroupBarrier();
      // Each gate's share of each unit's gradient.
      for (var i = unit; i < width; i += LANES) {
        let row = i - i % p.hidden;
        products[i] = product(p.transposed + row * p.hidden + i % p.hidden, p.hidden, row);
      }
      workgroupBarrier();
      if (unit < p.hidden) { carry += dot(productsOf(unit), vec4f(1)); }
    }
    if (unit < p.hidden) { put(p.dInitial + sequence * p.hidden + unit, carry); }
  }`;
