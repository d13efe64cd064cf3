/** A workgroup computes a square of this side, and each of its threads four rows by four columns of it. */
export const TILE = 64;

export const GEMM = /* wgsl */ `
  const TILE = ${TILE};
  const SIDE = TILE / 4;
  const DEPTH = LANES / SIDE;
  var<workgroup> aTile: array<vec4f, LANES>;
  var<workgroup> bTile: array<vec4f, LANES>;

  // Four neighbouring rows of a, or columns of b, at one depth; zeros beyond the edges.
  fn fetch(matrix: i32, first: i32, count: i32, deep: i32, end: i32, areRows: bool) -> vec4f {
    let wanted = first + vec4(0, 1, 2, 3);
    let lines = min(wanted, vec4(count - 1));
    let level = min(deep, end - 1);
    let words = matrix + select(level * count + lines, lines * p.k + level, areRows);
    let values = vec4(at(words.x), at(words.y), at(words.z), at(words.w));
    return select(vec4f(0), values, (wanted == lines) & vec4(deep < end));
  }

  fn putFour(matrix: i32, row: i32, column: i32, sums: vec4f) {
    for (var i = 0; i < 4; i++) {
      if (row < p.m && column + i < p.n) {
        var value = sums[i];
        if (p.bias != ABSENT && matrix < p.batch) { value += at(p.bias + column + i); }
        put(p.out + (matrix * p.m + row) * p.n + column + i, value);
      }
    }
  }

  fn work(group: i32, lane: i32) {
    let across = ceilDivide(p.n, TILE);
    let down = ceilDivide(p.m, TILE);
    let left = group % across * TILE;
    let top = group / across % down * TILE;
    let matrix = group / across / down;
    let share = ceilDivide(p.k, p.parts);
    let start = matrix / p.batch * share;
    let end = min(start + share, p.k);
    // Neighbouring threads fetch along whichever axis is contiguous.
    let place = vec2(lane % SIDE, lane / SIDE);
    let aPlace = select(place.yx, place, p.transposeA != 0);
    let bPlace = select(place, place.yx, p.transposeB != 0);
    var sums = mat4x4f();
    for (var deep = start; deep < end; deep += DEPTH) {
      aTile[aPlace.y * SIDE + aPlace.x] =
        fetch(p.a + matrix % p.batch * p.aBatch, top + 4 * aPlace.x, p.m, deep + aPlace.y, end, p.transposeA == 0);
      bTile[bPlace.y * SIDE + bPlace.x] =
        fetch(p.b + matrix % p.batch * p.bBatch, left + 4 * bPlace.x, p.n, deep + bPlace.y, end, p.transposeB != 0);
      workgroupBarrier();
      for (var i = 0; i < DEPTH; i++) {
        let a = aTile[i * SIDE + place.y];
        let b = bTile[i * SIDE + place.x];
        sums += mat4x4f(a.x * b, a.y * b, a.z * b, a.w * b);
      }
      workgroupBarrier();
    }
    for (var i = 0; i < 4; i++) { putFour(matrix, top + 4 * place.y + i, left + 4 * place.x, sums[i]); }
  }`;
