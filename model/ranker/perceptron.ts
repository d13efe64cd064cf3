// A small network that scores the rows of a list against each other. A row is read twice: as it is, and less the
// list's greatest value of each input, since "the best title match here" says more than any absolute score.

/** Matrices are flat, with one row an input. */
export interface PerceptronWeights {
  inputs: string[];
  /** Facts about the whole list. */
  flags: string[];
  absolute: number[];
  relative: number[];
  fromFlags: number[];
  firstBias: number[];
  second: number[];
  secondBias: number[];
  output: number[];
  /** Straight from the inputs to the score. */
  direct: number[];
}

export interface List {
  /** One row of inputs an item. */
  rows: Float32Array;
  flags: Float32Array;
}

export function columnMaxima(rows: Float32Array, width: number): Float32Array {
  const maxima = rows.slice(0, width);
  for (let start = width; start < rows.length; start += width) {
    for (let i = 0; i < width; i++) if (rows[start + i] > maxima[i]) maxima[i] = rows[start + i];
  }
  return maxima;
}

export function softmax(scores: Float32Array): Float32Array {
  const greatest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const powers = scores.map((score) => Math.exp(score - greatest));
  const sum = powers.reduce((a, b) => a + b, 0);
  return powers.map((power) => power / sum);
}

/** target += matrix' * values, skipping the many zeros among the values. */
function accumulate(
  target: Float64Array,
  matrix: Float64Array,
  values: ArrayLike<number>,
  start: number,
  count: number,
): void {
  const width = target.length;
  for (let i = 0; i < count; i++) {
    const value = values[start + i];
    if (value !== 0) for (let j = 0, at = i * width; j < width; j++) target[j] += value * matrix[at + j];
  }
}

/** Plain loops, not tensors: it ranks the first keystroke, before any backend has loaded. */
export class Perceptron {
  private readonly both: Float64Array;
  private readonly lessRelative: Float64Array;
  private readonly fromFlags: Float64Array;
  private readonly second: Float64Array;

  constructor(readonly weights: PerceptronWeights) {
    this.both = Float64Array.from(weights.absolute, (value, i) => value + weights.relative[i]);
    this.lessRelative = Float64Array.from(weights.relative, (value) => -value);
    this.fromFlags = new Float64Array(weights.fromFlags);
    this.second = new Float64Array(weights.second);
  }

  score({ rows, flags }: List): Float32Array {
    const { inputs, firstBias, secondBias, output, direct } = this.weights;
    const width = inputs.length;
    const scores = new Float32Array(rows.length / width);
    if (scores.length === 0) return scores;
    const shared = new Float64Array(firstBias);
    accumulate(shared, this.lessRelative, columnMaxima(rows, width), 0, width);
    accumulate(shared, this.fromFlags, flags, 0, flags.length);
    const [first, second] = [new Float64Array(firstBias.length), new Float64Array(secondBias.length)];
    for (let item = 0; item < scores.length; item++) {
      first.set(shared);
      accumulate(first, this.both, rows, item * width, width);
      for (let j = 0; j < first.length; j++) if (first[j] < 0) first[j] = 0;
      second.set(secondBias);
      accumulate(second, this.second, first, 0, first.length);
      let score = 0;
      for (let j = 0; j < second.length; j++) if (second[j] > 0) score += second[j] * output[j];
      for (let i = 0; i < width; i++) score += rows[item * width + i] * direct[i];
      scores[item] = score;
    }
    return scores;
  }
}

/** A yes-or-no question as a list: the first row against a row of zeros. */
export function againstNothing(row: readonly number[], flags: Float32Array = new Float32Array(1)): List {
  const rows = new Float32Array(2 * row.length);
  rows.set(row);
  return { rows, flags };
}
