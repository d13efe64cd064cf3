// Distils model/weights/word-table.bin from Xenova/all-MiniLM-L6-v2 (onnx/model_quantized.onnx on huggingface.co).
// usage: tsx scripts/distil-word-table.ts MODEL.onnx NETWORK_LIBRARY...
// The teacher runs on onnxruntime-node, which nothing else needs: npm install --no-save --ignore-scripts onnxruntime-node
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readRows } from '../bench/rows';
import { addScaled, dot, normalise } from '../model/text/vectors';
import { TABLE_FILE, TABLE_WIDTH, WordTable } from '../model/text/word-table';
import { END_ID, START_ID, tokenize, vocabulary } from '../model/text/wordpiece';

const TEACHER_WIDTH = 384;
const TEXTS_PER_FILE = 30_000;
const LONGEST_TEXT = 48;
/** Below this id the vocabulary holds only markers and unused rows. */
const FIRST_REAL_PIECE = 999;
/** A piece this frequent starts at half weight (smooth inverse frequency). */
const COMMON = 1e-3;
const EPOCHS = 6;
const LEARNING_RATE = 1.5;

interface Onnx {
  Tensor: new (type: 'int64', data: BigInt64Array, shape: number[]) => object;
  InferenceSession: {
    create(
      path: string,
      options: object,
    ): Promise<{ run(inputs: object): Promise<Record<string, { data: Float32Array }>> }>;
  };
}

function sampleTexts(file: string, field: string): number[][] {
  const rows = readRows<Record<string, string>>(file);
  const stride = Math.ceil(rows.length / TEXTS_PER_FILE);
  return rows
    .filter((_, i) => i % stride === 0)
    .map((row) =>
      tokenize(row[field])
        .filter((id) => id >= FIRST_REAL_PIECE)
        .slice(0, LONGEST_TEXT),
    )
    .filter((ids) => ids.length > 0);
}

/** MiniLM's sentence vectors. Texts of equal length share a batch, so nothing is padded. */
async function teach(modelFile: string, texts: number[][]): Promise<Float32Array[]> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const onnx: Onnx = createRequire(import.meta.url)('onnxruntime-node');
  const session = await onnx.InferenceSession.create(modelFile, { intraOpNumThreads: 1 });
  const vectors = texts.map(() => new Float32Array(TEACHER_WIDTH));
  for (let length = 1; length <= LONGEST_TEXT; length++) {
    const pending = [...texts.keys()].filter((i) => texts[i].length === length);
    while (pending.length) {
      const batch = pending.splice(0, 32);
      const ids = batch.flatMap((i) => [START_ID, ...texts[i], END_ID]);
      const tensor = (values: number[]): object =>
        new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [batch.length, length + 2]);
      const inputs = {
        input_ids: tensor(ids),
        attention_mask: tensor(ids.map(() => 1)),
        token_type_ids: tensor(ids.map(() => 0)),
      };
      const states = (await session.run(inputs)).last_hidden_state.data;
      for (const at of ids.keys())
        addScaled(vectors[batch[Math.floor(at / (length + 2))]], states.subarray(at * TEACHER_WIDTH), 1);
    }
  }
  return vectors.map(normalise);
}

function centre(vectors: Float32Array[]): Float32Array[] {
  const mean = new Float32Array(TEACHER_WIDTH);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  for (const vector of vectors) addScaled(vector, mean, -1);
  return vectors;
}

/** Principal axes by power iteration with deflation. */
function principalAxes(vectors: Float32Array[]): Float32Array[] {
  const covariance = Array.from({ length: TEACHER_WIDTH }, () => new Float32Array(TEACHER_WIDTH));
  for (const vector of vectors) covariance.forEach((row, i) => addScaled(row, vector, vector[i]));
  const axes: Float32Array[] = [];
  while (axes.length < TABLE_WIDTH) {
    let axis: Float32Array = covariance[axes.length];
    for (let step = 0; step < 40; step++) {
      axis = Float32Array.from(covariance, (row) => dot(row, axis));
      for (const earlier of axes) addScaled(axis, earlier, -dot(axis, earlier));
      normalise(axis);
    }
    axes.push(axis);
  }
  return axes;
}

/** One step up the cosine between the sum of a text's rows and the teacher's vector. Returns that cosine. */
function learn(
  rows: Float32Array[],
  text: number[],
  target: Float32Array,
  rates: Float32Array,
  decay: number,
): number {
  const sum = new Float32Array(TABLE_WIDTH);
  for (const id of text) addScaled(sum, rows[id], 1);
  const length = Math.sqrt(dot(sum, sum));
  const cosine = dot(normalise(sum), target);
  const gradient = target.slice();
  addScaled(gradient, sum, -cosine);
  for (const id of text) addScaled(rows[id], gradient, (decay * rates[id]) / Math.max(length, 1));
  return cosine;
}

const [modelFile, ...libraries] = process.argv.slice(2);
const texts = libraries.flatMap((library) => [
  ...sampleTexts(join(library, 'papers.jsonl.gz'), 'title'),
  ...sampleTexts(join(library, 'contexts.jsonl.gz'), 'text'),
]);
const counts = new Float32Array(vocabulary().length);
for (const text of texts) for (const id of text) counts[id]++;
const total = counts.reduce((a, b) => a + b);

const alone = centre(
  await teach(
    modelFile,
    vocabulary().map((_, id) => [id]),
  ),
);
const targets = centre(await teach(modelFile, texts));
// Single pieces span every field, so they keep the axes from serving only the libraries' subjects.
const axes = principalAxes([
  ...alone.filter((_, id) => id % 4 === 0),
  ...targets.filter((_, i) => i % 16 === 0),
]);
const project = (vector: Float32Array): Float32Array =>
  normalise(Float32Array.from(axes, (axis) => dot(axis, vector)));
const rows = alone.map((vector, id) =>
  project(vector).map((value) =>
    id < FIRST_REAL_PIECE ? 0 : (value * COMMON) / (COMMON + counts[id] / total),
  ),
);
// Frequent pieces get many updates, and so smaller ones.
const rates = counts.map((count) => LEARNING_RATE / Math.sqrt(count + 10));
const examples = texts.map((text, i) => ({ text, target: project(targets[i]) }));
for (let epoch = 0; epoch < EPOCHS; epoch++) {
  const shuffled = examples
    .map((example) => ({ example, order: Math.random() }))
    .sort((a, b) => a.order - b.order);
  let cosines = 0;
  for (const { example } of shuffled)
    cosines += learn(rows, example.text, example.target, rates, 1 - epoch / EPOCHS);
  console.log(`epoch ${epoch + 1}: mean cosine with the teacher ${(cosines / examples.length).toFixed(3)}`);
}
writeFileSync(TABLE_FILE, WordTable.pack(rows));
