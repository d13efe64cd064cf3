// The gradients of the TensorFlow.js operations that the networks may use. tfjs-core's build for Node has none.
import * as tf from '@tensorflow/tfjs-core';

type Slope = (dy: tf.Tensor, x: tf.Tensor, y: tf.Tensor, attrs: Attributes) => tf.Tensor;
type PairSlope = (dy: tf.Tensor, a: tf.Tensor, b: tf.Tensor, attrs: Attributes) => tf.Tensor;
type Attributes = tf.SumAttrs &
  tf.MaxAttrs &
  tf.LeakyReluAttrs &
  tf.TransposeAttrs &
  tf.SliceAttrs &
  tf.BatchMatMulAttrs;

const { backend_util: shapes } = tf;

const reducedAxes = (x: tf.Tensor, { axis, reductionIndices }: Attributes): number[] =>
  tf.util.parseAxisParam(axis ?? reductionIndices, x.shape);
const keepDims = (reduced: tf.Tensor, x: tf.Tensor, attrs: Attributes): tf.Tensor =>
  tf.reshape(
    reduced,
    x.shape.map((size, axis) => (reducedAxes(x, attrs).includes(axis) ? 1 : size)),
  );
const spread: Slope = (dy, x, _y, attrs) => tf.broadcastTo(keepDims(dy, x, attrs), x.shape);

function unbroadcast(gradient: tf.Tensor, shape: number[]): tf.Tensor {
  const axes = shapes.getReductionAxes(shape, gradient.shape);
  const sum = axes.length > 0 ? tf.sum(gradient, axes) : gradient;
  // Even when the shape is right: the tape disposes a gradient once it has added another to it.
  return tf.reshape(sum, shape);
}

const UNARY: Record<string, Slope> = {
  Identity: (dy) => tf.clone(dy),
  Cast: (dy) => tf.clone(dy),
  Reshape: (dy, x) => tf.reshape(dy, x.shape),
  ExpandDims: (dy, x) => tf.reshape(dy, x.shape),
  Neg: (dy) => tf.neg(dy),
  Exp: (dy, _x, y) => tf.mul(dy, y),
  Log: (dy, x) => tf.div(dy, x),
  Rsqrt: (dy, x, y) => tf.mul(tf.mul(dy, -0.5), tf.div(y, x)),
  Square: (dy, x) => tf.mul(dy, tf.add(x, x)),
  Sigmoid: (dy, _x, y) => tf.mul(dy, tf.sub(y, tf.square(y))),
  Tanh: (dy, _x, y) => tf.sub(dy, tf.mul(dy, tf.square(y))),
  Softplus: (dy, x) => tf.mul(dy, tf.sigmoid(x)),
  Relu: (dy, x) => tf.mul(dy, tf.step(x)),
  LeakyRelu: (dy, x, _y, { alpha }) => tf.mul(dy, tf.step(x, alpha)),
  Sum: spread,
  Mean: (dy, x, y, attrs) => spread(tf.mul(dy, y.size / x.size), x, y, attrs),
  Max: (dy, x, y, attrs) => tf.mul(keepDims(dy, x, attrs), tf.equal(x, keepDims(y, x, attrs))),
  Softmax: (dy, _x, y) => tf.mul(y, tf.sub(dy, tf.sum(tf.mul(dy, y), -1, true))),
  Transpose: (dy, _x, _y, { perm }) => tf.transpose(dy, shapes.getUndoAxesPermutation(perm)),
  Tile(dy, x) {
    const copies = tf.reshape(
      dy,
      x.shape.flatMap((size, axis) => [dy.shape[axis] / size, size]),
    );
    return tf.sum(
      copies,
      x.shape.map((_, axis) => 2 * axis),
    );
  },
  Slice(dy, x, _y, { begin, size }) {
    const [starts] = tf.slice_util.parseSliceParams(x, begin, size);
    return tf.pad(
      dy,
      starts.map((start, axis) => [start, x.shape[axis] - start - dy.shape[axis]]),
    );
  },
};

/** The operations whose one input is not called `x`. */
const INPUT_NAMES: Record<string, string> = { ExpandDims: 'input', Softmax: 'logits' };

const BINARY: Record<string, [PairSlope, PairSlope]> = {
  Add: [(dy) => dy, (dy) => dy],
  Sub: [(dy) => dy, (dy) => tf.neg(dy)],
  Multiply: [(dy, _a, b) => tf.mul(dy, b), (dy, a) => tf.mul(dy, a)],
  RealDiv: [(dy, _a, b) => tf.div(dy, b), (dy, a, b) => tf.div(tf.mul(dy, a), tf.neg(tf.square(b)))],
  BatchMatMul: [
    (dy, _a, b, { transposeA, transposeB }) =>
      transposeA ? tf.matMul(b, dy, transposeB, true) : tf.matMul(dy, b, false, !transposeB),
    (dy, a, _b, { transposeA, transposeB }) =>
      transposeB ? tf.matMul(dy, a, true, transposeA) : tf.matMul(a, dy, !transposeA, false),
  ],
};

const byPosition = (gradients: tf.Tensor[]): Record<string, () => tf.Tensor> =>
  Object.fromEntries(gradients.map((gradient, i) => [i, () => gradient]));

const CONFIGS: tf.GradConfig[] = [
  ...Object.entries(UNARY).map(([kernelName, slope]): tf.GradConfig => {
    const input = INPUT_NAMES[kernelName] ?? 'x';
    return {
      kernelName,
      // Only what the slope takes.
      inputsToSave: slope.length > 1 ? [input] : [],
      outputsToSave: [slope.length > 2],
      gradFunc: (dy, [x, y], attrs) => ({ [input]: () => slope(dy as tf.Tensor, x, y, attrs as never) }),
    };
  }),
  ...Object.entries(BINARY).map(([kernelName, [ofA, ofB]]): tf.GradConfig => ({
    kernelName,
    inputsToSave: ['a', 'b'],
    gradFunc: (dy, [a, b], attrs) => ({
      a: () => unbroadcast(ofA(dy as tf.Tensor, a, b, attrs as never), a.shape),
      b: () => unbroadcast(ofB(dy as tf.Tensor, a, b, attrs as never), b.shape),
    }),
  })),
  {
    kernelName: 'Concat',
    saveAllInputs: true,
    gradFunc(dy, parts, attrs) {
      const [axis] = reducedAxes(parts[0], attrs as never);
      return byPosition(
        tf.split(
          dy as tf.Tensor,
          parts.map((part) => part.shape[axis]),
          axis,
        ),
      );
    },
  },
  {
    kernelName: 'SplitV',
    gradFunc: (dys, _saved, { axis }) => ({ x: () => tf.concat([dys].flat(), axis as number) }),
  },
];

/** They replace those that come with the `tensorflow` backend, whose matMul gradient cannot broadcast. */
export function registerGradients(): void {
  for (const config of CONFIGS) tf.registerGradient(config);
}
