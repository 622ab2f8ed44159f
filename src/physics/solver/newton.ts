/**
 * Finds the contact impulses of a whole island at once, by Newton's method on the bodies' velocities.
 * As it factors the whole system, it does not slow down with the ratio of masses as Gauss-Seidel does.
 *
 * Mostly the contacts bear and stick as they did before, and one iteration of an active-set method
 * is exact. If a few more do not find which of them hold, an interior-point method starts afresh.
 * Where neither can be afforded, `relax` hands the same problem to Gauss-Seidel.
 */
import {
  FREEDOMS,
  GRIP_ERROR,
  path,
  ROW_X,
  ROW_Y,
  type Constraint,
  type Massive,
} from './constraint';
import { relax } from './gauss-seidel';
import { BLOCK, SkylineMatrix } from './skyline';

/** The most iterations of each method. */
const MAX_WARM = 10;
const MAX_COLD = 50;
/** A sliding face shifts its load among its points without end, so this many are held to `strict`. */
const MAX_STRICT = 3;
/** Friction's limit may go round in circles, so after this many iterations it stays as it is. */
const MAX_GRIPPING = 35;

/** An interior point starts from at least this share of the speed that it may have to stop. */
const LEAST_START = 1e-3;

/** Gauss-Seidel could not take back a guess of more than this many times a body's momentum. */
const MAX_RELAXED = 50;
/** What a contact adds to an iteration, in the multiplications of `SkylineMatrix.cost`. */
const CONTACT_COST = 800;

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
    for (let index = 0; index < this.count; index++) {
      const { impulse, mass } = this.constraints[index];
      const kept = Math.min((MAX_RELAXED * mass * this.speed) / impulse[0], 1);
      for (let row = 0; row < 3; row++) impulse[row] *= kept;
    }
    this.applyImpulses();
    const isSettled = relax(this.constraints, this.count, this.bodies, this.changes);
    this.forbidGain();
    return isSettled;
  }

  /** If it gives false, the impulses are as they were, and `changes` means nothing. */
  solveWarm(): boolean {
    const { constraints, count } = this;
    this.applyImpulses();
    this.begin();
    for (let index = 0; index < count; index++) {
      const { guess, impulse } = constraints[index];
      for (let row = 0; row < 3; row++) guess[row] = impulse[row];
      constraints[index].assumeAsBefore();
    }
    path.share = 1;
    while (this.iterations < MAX_WARM) {
      path.gripError = this.iterations < MAX_STRICT ? GRIP_ERROR.strict : GRIP_ERROR.lenient;
      this.findStep();
      this.takeStep();
      let isSettled = true;
      for (let index = 0; index < count; index++)
        isSettled = constraints[index].follow() && isSettled;
      if (isSettled) return true;
      for (let index = 0; index < count; index++) constraints[index].setSpring();
    }
    for (let index = 0; index < count; index++)
      constraints[index].impulse.set(constraints[index].guess);
    return false;
  }

  solveCold(): void {
    const { constraints, count } = this;
    this.changes.fill(0, 0, FREEDOMS * this.bodyCount);
    this.begin();
    const speed = this.speedToStop();
    for (let index = 0; index < count; index++) constraints[index].enter(this.load, speed);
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

  /** Sets `changes` to what the impulses give as they are, which shows what will slip or part. */
  private applyImpulses(): void {
    const { changes } = this;
    changes.fill(0, 0, FREEDOMS * this.bodyCount);
    for (let index = 0; index < this.count; index++) this.constraints[index].addImpulse(changes);
    for (let body = 0; body < this.bodyCount; body++) {
      const { mass, inverseMoments } = this.bodies[body];
      const at = FREEDOMS * body;
      const x = changes[at + 3];
      const y = changes[at + 4];
      const z = changes[at + 5];
      for (let i = 0; i < 3; i++) {
        changes[at + i] /= mass;
        changes[at + 3 + i] =
          inverseMoments[3 * i] * x + inverseMoments[3 * i + 1] * y + inverseMoments[3 * i + 2] * z;
      }
    }
  }

  /** Starts from `changes` as they are. */
  private begin(): void {
    if (!this.isLaidOut) this.layOut();
    for (let index = 0; index < this.count; index++) {
      const constraint = this.constraints[index];
      const { speed, bias } = constraint;
      constraint.apply(speed, this.changes);
      for (let row = 0; row < 3; row++) speed[row] += bias[row];
    }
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

  /** An interior point that starts from too great a speed takes an iteration to halve that. */
  private speedToStop(): number {
    let most = LEAST_START * this.speed;
    for (let index = 0; index < this.count; index++) {
      const { bias, least } = this.constraints[index];
      most = Math.max(most, least < 0 ? Math.abs(bias[0]) : -bias[0]);
    }
    return Math.min(most, this.speed);
  }

  private meanExcess(): number {
    let sum = 0;
    for (let index = 0; index < this.count; index++) sum += this.constraints[index].excess;
    return sum / (2 * this.count);
  }

  /** Each body has two rows of blocks: one for its velocity, and one for its spin. */
  private layOut(): void {
    const { matrix } = this;
    matrix.resize(2 * this.bodyCount);
    const { firsts } = matrix;
    for (let row = 0; row < 2 * this.bodyCount; row += 2) firsts[row] = firsts[row + 1] = row;
    for (let index = 0; index < this.count; index++) {
      const { columnA, columnB } = this.constraints[index];
      if (columnA < 0 || columnB < 0) continue;
      const low = Math.min(columnA, columnB) / 3;
      const high = Math.max(columnA, columnB) / 3;
      firsts[high] = firsts[high + 1] = Math.min(firsts[high], low);
    }
    matrix.layOut();
    this.isLaidOut = true;
  }

  private findStep(): void {
    const { matrix, step } = this;
    matrix.clear();
    for (let body = 0; body < this.bodyCount; body++) this.addInertia(body);
    for (let index = 0; index < this.count; index++) {
      const constraint = this.constraints[index];
      const { slope, spring, grip, columnA, columnB } = constraint;
      if (slope[0] === 0 && spring[0] === 0 && grip === 0) continue;
      for (let part = 0; part < FREEDOMS; part += 3) {
        if (columnA >= 0) this.addSpring(constraint, columnA + part, part);
        if (columnB >= 0) this.addSpring(constraint, columnB + part, FREEDOMS + part);
      }
    }
    matrix.solve(step);
    for (let index = 0; index < this.count; index++) this.constraints[index].predict(step);
    this.iterations++;
  }

  private addInertia(body: number): void {
    const { step, changes } = this;
    const { values, offsets } = this.matrix;
    const { mass, moments } = this.bodies[body];
    const linear = offsets[2 * body] + BLOCK * 2 * body;
    const angular = offsets[2 * body + 1] + BLOCK * (2 * body + 1);
    const at = FREEDOMS * body;
    for (let row = 0; row < 3; row++) {
      const x = (values[angular + 3 * row] = moments[3 * row]);
      const y = (values[angular + 3 * row + 1] = moments[3 * row + 1]);
      const z = (values[angular + 3 * row + 2] = moments[3 * row + 2]);
      values[linear + 4 * row] = mass;
      step[at + row] = -mass * changes[at + row];
      step[at + 3 + row] = -(x * changes[at + 3] + y * changes[at + 4] + z * changes[at + 5]);
    }
  }

  /**
   * Adds Jᵀ·spring to the right-hand side, and Jᵀ·slope·J to the matrix, for the three unknowns
   * that begin at `column`. In each row of the Jacobian, theirs begin at `from`.
   */
  private addSpring(constraint: Constraint, column: number, from: number): void {
    const { jacobian, slope, spring, columnA, columnB } = constraint;
    const { step } = this;
    const { values, offsets } = this.matrix;
    const along0 = jacobian[from];
    const along1 = jacobian[from + 1];
    const along2 = jacobian[from + 2];
    const x0 = jacobian[ROW_X + from];
    const x1 = jacobian[ROW_X + from + 1];
    const x2 = jacobian[ROW_X + from + 2];
    const y0 = jacobian[ROW_Y + from];
    const y1 = jacobian[ROW_Y + from + 1];
    const y2 = jacobian[ROW_Y + from + 2];
    const pushAlong = spring[0];
    const pushX = spring[1];
    const pushY = spring[2];
    step[column] += pushAlong * along0 + pushX * x0 + pushY * y0;
    step[column + 1] += pushAlong * along1 + pushX * x1 + pushY * y1;
    step[column + 2] += pushAlong * along2 + pushX * x2 + pushY * y2;

    const normal = slope[0];
    const xx = slope[1];
    const xy = slope[2];
    const yy = slope[3];
    for (let part = 0; part < 2 * FREEDOMS; part += 3) {
      const first = part < FREEDOMS ? columnA : columnB;
      const row = first + (part % FREEDOMS);
      if (first < 0 || row < column) continue;

      const block = offsets[(row / 3) | 0] + 3 * column;
      for (let i = 0; i < 3; i++) {
        const along = normal * jacobian[part + i];
        const rowX = jacobian[ROW_X + part + i];
        const rowY = jacobian[ROW_Y + part + i];
        const x = xx * rowX + xy * rowY;
        const y = xy * rowX + yy * rowY;
        const at = block + 3 * i;
        values[at] += along * along0 + x * x0 + y * y0;
        values[at + 1] += along * along1 + x * x1 + y * y1;
        values[at + 2] += along * along2 + x * x2 + y * y2;
      }
    }
  }

  private takeStep(): void {
    for (let i = 0; i < FREEDOMS * this.bodyCount; i++)
      this.changes[i] += path.share * this.step[i];
  }
}
