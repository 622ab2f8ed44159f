/**
 * A sparse, symmetric, positive definite matrix, and Cholesky's method for solving with it.
 * It is made of 3×3 blocks, since each number that is read can then be used three times.
 */

/** A pivot that rounding has eaten is replaced with this share of its diagonal entry. */
const LEAST_PIVOT = 1e-15;

/** The numbers in a block, which are stored row by row. */
export const BLOCK = 9;

/** Rows and columns count blocks. Each row is stored from its first that is not zero to the diagonal. */
export class SkylineMatrix {
  values = new Float64Array(0);
  /** For each row, its first column. Set these after `resize`, and then call `layOut`. */
  firsts = new Int32Array(0);
  /** A block begins at `values[offsets[row] + BLOCK * column]`. */
  offsets = new Int32Array(0);

  /** About how many multiplications it takes to factor. */
  cost = 0;

  private size = 0;
  private entries = 0;

  resize(size: number): void {
    this.size = size;
    if (this.firsts.length >= size) return;
    this.firsts = new Int32Array(2 * size);
    this.offsets = new Int32Array(2 * size);
  }

  layOut(): void {
    const { firsts } = this;
    this.entries = this.cost = 0;
    for (let row = 0; row < this.size; row++) {
      this.offsets[row] = this.entries - BLOCK * firsts[row];
      this.entries += BLOCK * (row + 1 - firsts[row]);
      for (let column = firsts[row]; column < row; column++)
        this.cost += 27 * (column - Math.max(firsts[row], firsts[column])) + 18;
      this.cost += 18 * (row - firsts[row]) + 10;
    }
    if (this.values.length < this.entries) this.values = new Float64Array(2 * this.entries);
  }

  clear(): void {
    this.values.fill(0, 0, this.entries);
  }

  /** Turns a right-hand side into the solution, and the matrix into its factor. */
  solve(vector: Float64Array): void {
    for (let row = 0; row < this.size; row++) {
      this.factorRow(row);
      this.substituteForwards(vector, row);
    }
    for (let row = this.size - 1; row >= 0; row--) this.substituteBackwards(vector, row);
  }

  private factorRow(row: number): void {
    const { values, firsts, offsets } = this;
    const own = offsets[row];
    for (let column = firsts[row]; column < row; column++) {
      const other = offsets[column];
      const block = own + BLOCK * column;
      for (let i = Math.max(firsts[row], firsts[column]); i < column; i++)
        subtractProduct(values, block, own + BLOCK * i, other + BLOCK * i);
      for (let at = block; at < block + BLOCK; at += 3)
        divide(values, at, values, other + BLOCK * column);
    }
    factorDiagonal(values, own + BLOCK * firsts[row], own + BLOCK * row);
  }

  private substituteForwards(vector: Float64Array, row: number): void {
    const { values } = this;
    const own = this.offsets[row];
    for (let column = this.firsts[row]; column < row; column++) {
      const x = vector[3 * column];
      const y = vector[3 * column + 1];
      const z = vector[3 * column + 2];
      for (let i = 0; i < 3; i++) {
        const at = own + BLOCK * column + 3 * i;
        vector[3 * row + i] -= values[at] * x + values[at + 1] * y + values[at + 2] * z;
      }
    }
    divide(vector, 3 * row, values, own + BLOCK * row);
  }

  private substituteBackwards(vector: Float64Array, row: number): void {
    const { values } = this;
    const own = this.offsets[row];
    const pivot = own + BLOCK * row;
    const z = vector[3 * row + 2] * values[pivot + 8];
    const y = (vector[3 * row + 1] - values[pivot + 7] * z) * values[pivot + 4];
    const x = (vector[3 * row] - values[pivot + 3] * y - values[pivot + 6] * z) * values[pivot];
    vector[3 * row] = x;
    vector[3 * row + 1] = y;
    vector[3 * row + 2] = z;
    for (let column = this.firsts[row]; column < row; column++) {
      for (let i = 0; i < 3; i++) {
        const at = own + BLOCK * column + i;
        vector[3 * column + i] -= values[at] * x + values[at + 3] * y + values[at + 6] * z;
      }
    }
  }
}

/** Takes the left block times the transpose of the right one from a third. */
function subtractProduct(values: Float64Array, out: number, left: number, right: number): void {
  const xx = values[right];
  const xy = values[right + 1];
  const xz = values[right + 2];
  const yx = values[right + 3];
  const yy = values[right + 4];
  const yz = values[right + 5];
  const zx = values[right + 6];
  const zy = values[right + 7];
  const zz = values[right + 8];
  for (let row = 0; row < BLOCK; row += 3) {
    const x = values[left + row];
    const y = values[left + row + 1];
    const z = values[left + row + 2];
    values[out + row] -= x * xx + y * xy + z * xz;
    values[out + row + 1] -= x * yx + y * yy + z * yz;
    values[out + row + 2] -= x * zx + y * zy + z * zz;
  }
}

/**
 * Factors the last block of a row, whose others begin at `first`. The result is a lower triangle,
 * with the inverses of its pivots, as multiplying is quicker than dividing.
 */
function factorDiagonal(values: Float64Array, first: number, block: number): void {
  const leastX = LEAST_PIVOT * values[block];
  const leastY = LEAST_PIVOT * values[block + 4];
  const leastZ = LEAST_PIVOT * values[block + 8];
  for (let at = first; at < block; at += BLOCK) subtractProduct(values, block, at, at);

  const xx = 1 / Math.sqrt(Math.max(values[block], leastX));
  const yx = values[block + 3] * xx;
  const zx = values[block + 6] * xx;
  const yy = 1 / Math.sqrt(Math.max(values[block + 4] - yx * yx, leastY));
  const zy = (values[block + 7] - zx * yx) * yy;
  const zz = 1 / Math.sqrt(Math.max(values[block + 8] - zx * zx - zy * zy, leastZ));
  values[block] = xx;
  values[block + 3] = yx;
  values[block + 4] = yy;
  values[block + 6] = zx;
  values[block + 7] = zy;
  values[block + 8] = zz;
}

/** Solves for three numbers in place, with a block that `factorDiagonal` has made. */
function divide(numbers: Float64Array, at: number, values: Float64Array, pivot: number): void {
  const x = numbers[at] * values[pivot];
  const y = (numbers[at + 1] - values[pivot + 3] * x) * values[pivot + 4];
  const z = (numbers[at + 2] - values[pivot + 6] * x - values[pivot + 7] * y) * values[pivot + 8];
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}
