/**
 * Finds the contact impulses of a whole island at once, by Newton's method on the bodies' velocities.
 * As it factors the whole system, it does not slow down with the ratio of masses as Gauss-Seidel does.
 *
 * Mostly the contacts bear and stick as they did before, and one iteration of the augmented
 * Lagrangian method is exact. If a few are not, an interior-point method starts afresh.
 * Where neither can be afforded, `relax` hands the same problem to Gauss-Seidel.
 */
import { FREEDOMS, path, type Constraint, type Massive } from './constraint';
import { relax } from './gauss-seidel';
import { SkylineMatrix } from './skyline';

/** The most iterations of each method. */
const MAX_WARM = 8;
const MAX_COLD = 50;
/** Friction's limit may go round in circles, so after this many iterations it stays as it is. */
const MAX_GRIPPING = 35;

/** Gauss-Seidel could not take back a guess of more than this many times a body's momentum. */
const MAX_RELAXED = 50;
/** What a contact adds to an iteration, in the multiplications of `SkylineMatrix.cost`. */
const CONTACT_COST = 800;

const weighted = new Float64Array(6 * FREEDOMS);

export class NewtonSolver {
  /** The result: `FREEDOMS` numbers for each body. */
  changes = new Float64Array(0);
  /** How many factorisations the last solve took. */
  iterations = 0;
  /** Set beforehand: the greatest mass that a contact may bear, and speed that it may have to stop. */
  load = NaN;
  speed = NaN;

  private readonly matrix = new SkylineMatrix();
  private step = new Float64Array(0);
  private bodies: readonly Massive[] = [];
  private bodyCount = 0;
  private constraints: readonly Constraint[] = [];
  private count = 0;
  private isLaidOut = false;

  /** The bodies should be ordered so that those in contact are close, and hubs are last. */
  setBodies(bodies: readonly Massive[], count: number): void {
    this.bodies = bodies;
    this.bodyCount = count;
    if (this.changes.length < FREEDOMS * count) {
      this.changes = new Float64Array(2 * FREEDOMS * count);
      this.step = new Float64Array(2 * FREEDOMS * count);
    }
    this.changes.fill(0, 0, FREEDOMS * count);
  }

  /** States a problem, for one or more of the methods below. */
  pose(constraints: readonly Constraint[], count: number): void {
    this.constraints = constraints;
    this.count = count;
    this.iterations = 0;
    this.isLaidOut = false;
  }

  /** Of one iteration. */
  get cost(): number {
    if (!this.isLaidOut) this.layOut();
    return this.matrix.cost + CONTACT_COST * this.count;
  }

  /** True if factoring is the least of that, as for a stack or for cargo on a deck. */
  get isSparse(): boolean {
    return this.cost < 1.2 * CONTACT_COST * this.count;
  }

  /** Gives true if Gauss-Seidel has found the answer, and not only come nearer to it. */
  relax(): boolean {
    this.changes.fill(0, 0, FREEDOMS * this.bodyCount);
    for (let index = 0; index < this.count; index++) {
      const { impulse, mass } = this.constraints[index];
      const kept = Math.min((MAX_RELAXED * mass * this.speed) / impulse[0], 1);
      for (let row = 0; row < 3; row++) impulse[row] *= kept;
    }
    const isSettled = relax(this.constraints, this.count, this.bodies, this.changes);
    this.forbidGain();
    return isSettled;
  }

  private restart(): void {
    if (!this.isLaidOut) this.layOut();
    this.changes.fill(0, 0, FREEDOMS * this.bodyCount);
    for (let index = 0; index < this.count; index++) {
      const { speed, bias } = this.constraints[index];
      for (let row = 0; row < 3; row++) speed[row] = bias[row];
    }
  }

  /** If it gives false, the impulses are as they were, and `changes` means nothing. */
  solveWarm(): boolean {
    const { constraints, count } = this;
    for (let index = 0; index < count; index++)
      constraints[index].guess.set(constraints[index].impulse);
    this.restart();
    path.share = 1;
    for (let index = 0; index < count; index++) constraints[index].assumeAsBefore();
    while (this.iterations < MAX_WARM) {
      this.findStep();
      this.takeStep();
      let isBalanced = true;
      for (let index = 0; index < count; index++)
        isBalanced = constraints[index].follow() && isBalanced;
      if (!isBalanced) continue;

      let isSettled = true;
      for (let index = 0; index < count; index++)
        isSettled = constraints[index].settle() && isSettled;
      if (isSettled) return true;
      for (let index = 0; index < count; index++) constraints[index].assumeAsBefore();
    }
    for (let index = 0; index < count; index++)
      constraints[index].impulse.set(constraints[index].guess);
    return false;
  }

  solveCold(): void {
    const { constraints, count } = this;
    this.restart();
    for (let index = 0; index < count; index++) constraints[index].enter(this.load, this.speed);
    let excess = this.meanExcess();
    path.share = 0.5;
    for (let taken = 0; taken < MAX_COLD; taken++) {
      // A long step shows that the path is easy to follow, so the next one aims further along it.
      path.barrier = excess * Math.max(0.02, 0.5 * (1 - path.share) * (1 - path.share));
      for (let index = 0; index < count; index++) constraints[index].aim();
      this.findStep();
      path.share = 1;
      for (let index = 0; index < count; index++) constraints[index].limitStep();
      this.takeStep();

      let isSettled = path.share > 0.9;
      for (let index = 0; index < count; index++)
        isSettled = constraints[index].advance(taken >= MAX_GRIPPING) && isSettled;
      excess = this.meanExcess();
      if (isSettled && excess === 0) break;
    }
    for (let index = 0; index < count; index++) constraints[index].leave();
    this.forbidGain();
  }

  /** The true impulses add no energy. Any others that would are scaled to where they take most away. */
  private forbidGain(): void {
    const { changes, constraints, count } = this;
    let taken = 0;
    for (let index = 0; index < count; index++) {
      const { impulse, bias } = constraints[index];
      for (let row = 0; row < 3; row++) taken -= impulse[row] * bias[row];
    }
    let squared = 0;
    for (let body = 0; body < this.bodyCount; body++) {
      const { mass, moments } = this.bodies[body];
      const at = FREEDOMS * body;
      for (let i = 0; i < 3; i++) squared += mass * changes[at + i] * changes[at + i];
      for (let i = 0; i < 9; i++)
        squared += moments[i] * changes[at + 3 + (i % 3)] * changes[at + 3 + Math.floor(i / 3)];
    }
    if (taken >= squared / 2) return;

    const share = taken / squared;
    for (let i = 0; i < FREEDOMS * this.bodyCount; i++)
      changes[i] = share > 0 ? share * changes[i] : 0;
    for (let index = 0; index < count; index++) {
      const { impulse } = constraints[index];
      for (let row = 0; row < 3; row++) impulse[row] = share > 0 ? share * impulse[row] : 0;
    }
  }

  private meanExcess(): number {
    let sum = 0;
    for (let index = 0; index < this.count; index++) sum += this.constraints[index].excess;
    return sum / (2 * this.count);
  }

  private layOut(): void {
    const { matrix } = this;
    const size = FREEDOMS * this.bodyCount;
    matrix.resize(size);
    const { firsts } = matrix;
    for (let row = 0; row < size; row++) firsts[row] = row - (row % FREEDOMS);
    for (let index = 0; index < this.count; index++) {
      const { columnA, columnB } = this.constraints[index];
      const low = Math.min(columnA, columnB);
      const high = Math.max(columnA, columnB);
      if (low >= 0 && low < firsts[high]) firsts.fill(low, high, high + FREEDOMS);
    }
    matrix.layOut();
    this.isLaidOut = true;
  }

  private findStep(): void {
    const { matrix, step, changes } = this;
    const { values, offsets } = matrix;
    matrix.clear();
    for (let body = 0; body < this.bodyCount; body++) {
      const { mass, moments } = this.bodies[body];
      const linear = FREEDOMS * body;
      const angular = linear + 3;
      for (let row = 0; row < 3; row++) {
        values[offsets[linear + row] + linear + row] = mass;
        step[linear + row] = -mass * changes[linear + row];
        step[angular + row] = 0;
        for (let column = 0; column < 3; column++) {
          const moment = moments[3 * row + column];
          if (column <= row) values[offsets[angular + row] + angular + column] = moment;
          step[angular + row] -= moment * changes[angular + column];
        }
      }
    }
    for (let index = 0; index < this.count; index++) this.addSpring(this.constraints[index]);
    matrix.solve(step);
    for (let index = 0; index < this.count; index++) this.constraints[index].predict(step);
    this.iterations++;
  }

  private addSpring(constraint: Constraint): void {
    const { jacobian, slope, spring, columnA, columnB } = constraint;
    if (slope[0] === 0 && spring[0] === 0 && constraint.grip === 0) return;

    if (columnA >= 0) this.addHalf(constraint, columnA, 0);
    if (columnB >= 0) this.addHalf(constraint, columnB, FREEDOMS);
    if (columnA < 0 || columnB < 0) return;
    if (columnA > columnB) this.addBlock(jacobian, columnA, 0, columnB, FREEDOMS);
    else this.addBlock(jacobian, columnB, FREEDOMS, columnA, 0);
  }

  /** What a spring does to one body by itself. It leaves slope·J for that half in `weighted`. */
  private addHalf({ jacobian, slope, spring }: Constraint, column: number, half: number): void {
    const { step } = this;
    const normal = slope[0];
    const xx = slope[1];
    const xy = slope[2];
    const yy = slope[3];
    for (let i = 0; i < FREEDOMS; i++) {
      const at = half + i;
      const along = jacobian[at];
      const x = jacobian[2 * FREEDOMS + at];
      const y = jacobian[4 * FREEDOMS + at];
      weighted[at] = normal * along;
      weighted[2 * FREEDOMS + at] = xx * x + xy * y;
      weighted[4 * FREEDOMS + at] = xy * x + yy * y;
      step[column + i] += spring[0] * along + spring[1] * x + spring[2] * y;
    }
    this.addBlock(jacobian, column, half, column, half);
  }

  /** Adds Jᵀ·slope·J at a row and column, from the halves of the Jacobian that begin as given. */
  private addBlock(
    jacobian: Float64Array,
    row: number,
    rowHalf: number,
    column: number,
    columnHalf: number,
  ): void {
    const { values, offsets } = this.matrix;
    for (let i = 0; i < FREEDOMS; i++) {
      const at = offsets[row + i] + column;
      const along = jacobian[rowHalf + i];
      const x = jacobian[2 * FREEDOMS + rowHalf + i];
      const y = jacobian[4 * FREEDOMS + rowHalf + i];
      const width = row === column ? i + 1 : FREEDOMS;
      for (let j = 0; j < width; j++) {
        const from = columnHalf + j;
        values[at + j] +=
          along * weighted[from] +
          x * weighted[2 * FREEDOMS + from] +
          y * weighted[4 * FREEDOMS + from];
      }
    }
  }

  private takeStep(): void {
    for (let i = 0; i < FREEDOMS * this.bodyCount; i++)
      this.changes[i] += path.share * this.step[i];
  }
}
