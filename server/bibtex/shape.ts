import bibtex, { type Literal } from 'bibtex-parse';
import { LRUCache } from 'lru-cache';

/** A part of a field: the position of a value that was cut out, or the name of an @string. */
export type Piece = number | string;

/** The fields of an entry without their values. */
export interface Shape {
  fields: { name: string; pieces: Piece[] }[];
  /** What is wrong with it; the fields then are those that could be saved. */
  fault?: string;
}

const shapes = new LRUCache<string, Shape>({
  maxSize: 4_000_000,
  sizeCalculation: (_, key) => key.length + 1,
});
const FIELD_NAME = /^[^\s"'%]+$/;

function parse(skeleton: string, firstValue: number): Shape['fields'] | undefined {
  let next = firstValue;
  const piecesOf = (literal: Literal): Piece[] => {
    if (literal.datatype === 'concatinate') return literal.value.flatMap(piecesOf);
    return [literal.datatype === 'braced' ? next++ : String(literal.value)];
  };
  try {
    const fields = bibtex.parse(`@entry{key,${skeleton}}`, { number: 'string' })[0].fields;
    if (!fields?.every(({ name, datatype }) => datatype !== 'null' && FIELD_NAME.test(name)))
      return undefined;
    return fields.map((field) => ({ name: field.name.toLowerCase(), pieces: piecesOf(field) }));
  } catch {
    return undefined;
  }
}

/** Reads each field by itself, so that a faulty one costs no other. */
function salvage(skeleton: string): Shape {
  const shape: Shape = { fields: [] };
  let values = 0;
  for (const part of skeleton.split(',')) {
    const assignments = part.split(/(?<=\})(?= ?[\w-]{1,40} ?=)/);
    for (const [position, assignment] of assignments.entries()) {
      const fields = assignment.length < 1000 ? parse(assignment, values) : undefined;
      const name = /[^\s={}]{1,40}/.exec(assignment)?.[0];
      if (position > 0) shape.fault ??= `a comma is missing before "${name}"`;
      if (!fields)
        shape.fault ??= name ? `"${name}" is not of the form name = {value}` : 'a value has no name';
      shape.fields.push(...(fields ?? []));
      values += assignment.split('{').length - 1;
    }
  }
  shape.fault ??= 'there are two commas in a row';
  return shape;
}

/**
 * Parses a field list whose values have been replaced by `{}`. The entries of a file share few such
 * skeletons, so bibtex-parse runs once for each of them and not once an entry.
 */
export function shapeOf(skeleton: string): Shape {
  let shape = shapes.get(skeleton);
  if (!shape) {
    const spaced = skeleton.replace(/\s+/g, ' ');
    const fields = parse(spaced, 0);
    shapes.set(skeleton, (shape = fields ? { fields } : salvage(spaced)));
  }
  return shape;
}
