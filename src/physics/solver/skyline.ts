/** A sparse, symmetric, positive definite matrix, and Cholesky's method for solving with it. */

/** A pivot that rounding has eaten is replaced with this share of its diagonal entry. */
const LEAST_PIVOT = 1e-15;

/** Each row is stored from its first entry that is not zero up to the diagonal. */
export class SkylineMatrix {
  values = new Float64Array(0);
  /** For each row, its first column. Set these after `resize`, and then call `layOut`. */
  firsts = new Int32Array(0);
  /** An entry is at `values[offsets[row] + column]`. */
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
    this.entries = this.cost = 0;
    for (let row = 0; row < this.size; row++) {
      this.offsets[row] = this.entries - this.firsts[row];
      this.entries += row + 1 - this.firsts[row];
      for (let column = this.firsts[row]; column <= row; column++)
        this.cost += column + 1 - Math.max(this.firsts[row], this.firsts[column]);
    }
    if (this.values.length < this.entries) this.values = new Float64Array(2 * this.entries);
  }

  clear(): void {
    this.values.fill(0, 0, this.entries);
  }

  /** Turns a right-hand side into the solution, and the matrix into its factor. */
  solve(vector: Float64Array): void {
    this.factor();
    const { values, firsts, offsets, size } = this;
    for (let row = 0; row < size; row++) {
      let sum = vector[row];
      for (let i = firsts[row]; i < row; i++) sum -= values[offsets[row] + i] * vector[i];
      vector[row] = sum / values[offsets[row] + row];
    }
    for (let row = size - 1; row >= 0; row--) {
      const value = (vector[row] /= values[offsets[row] + row]);
      for (let i = firsts[row]; i < row; i++) vector[i] -= values[offsets[row] + i] * value;
    }
  }

  private factor(): void {
    const { values, firsts, offsets, size } = this;
    for (let row = 0; row < size; row++) {
      const own = offsets[row];
      for (let column = firsts[row]; column <= row; column++) {
        const other = offsets[column];
        const entry = values[own + column];
        let sum = entry;
        for (let i = Math.max(firsts[row], firsts[column]); i < column; i++)
          sum -= values[own + i] * values[other + i];
        values[own + column] =
          column < row
            ? sum / values[other + column]
            : Math.sqrt(Math.max(sum, LEAST_PIVOT * entry));
      }
    }
  }
}
