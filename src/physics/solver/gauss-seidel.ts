/**
 * Projected Gauss-Seidel, or sequential impulses: each contact in turn is put right by itself. A
 * sweep is cheap however tangled the island is, but passes on little of a heavy body's weight.
 */
import { FREEDOMS, path, type Constraint, type Massive } from './constraint';

const MAX_SWEEPS = 24;

const speed = new Float64Array(3);
const extra = new Float64Array(3);
/** The most that a contact's speed has changed in this sweep. */
const sweep = { change: NaN };

/** Goes on from the impulses as they are, which `changes` must match. Gives true if the contacts have settled. */
export function relax(
  constraints: readonly Constraint[],
  count: number,
  bodies: readonly Massive[],
  changes: Float64Array,
): boolean {
  for (let index = 0; index < count; index++) findResponse(constraints[index], bodies);
  for (let taken = 0; taken < MAX_SWEEPS; taken++) {
    sweep.change = 0;
    for (let index = 0; index < count; index++) relaxOne(constraints[index], changes);
    if (sweep.change <= path.precision) return true;
  }
  return false;
}

function findResponse(constraint: Constraint, bodies: readonly Massive[]): void {
  const { jacobian, response, mobility } = constraint;
  mobility.fill(0);
  for (let half = 0; half < 2; half++) {
    const column = half === 0 ? constraint.columnA : constraint.columnB;
    if (column < 0) continue;
    const { mass, inverseMoments } = bodies[column / FREEDOMS];
    for (let row = 0; row < 3; row++) {
      const at = FREEDOMS * (2 * row + half);
      for (let i = 0; i < 3; i++) {
        let turn = 0;
        for (let j = 0; j < 3; j++) turn += inverseMoments[3 * i + j] * jacobian[at + 3 + j];
        response[at + i] = jacobian[at + i] / mass;
        response[at + 3 + i] = turn;
        mobility[row] += response[at + i] * jacobian[at + i] + turn * jacobian[at + 3 + i];
      }
    }
  }
}

function relaxOne(constraint: Constraint, changes: Float64Array): void {
  const { impulse, bias, mobility, jacobian, columnA, columnB } = constraint;
  let parting = bias[0];
  for (let i = 0; i < FREEDOMS; i++) {
    if (columnA >= 0) parting += jacobian[i] * changes[columnA + i];
    if (columnB >= 0) parting += jacobian[FREEDOMS + i] * changes[columnB + i];
  }
  if (impulse[0] === 0 && parting >= 0) return;

  const along = Math.min(Math.max(impulse[0] - parting / mobility[0], 0), constraint.strength);
  extra[0] = along - impulse[0];
  extra[1] = extra[2] = 0;
  push(constraint, changes);

  // One rate for both tangents keeps friction straight against the slip.
  const across = Math.max(mobility[1], mobility[2]);
  constraint.apply(speed, changes);
  const x = impulse[1] - (speed[1] + bias[1]) / across;
  const y = impulse[2] - (speed[2] + bias[2]) / across;
  const size = Math.sqrt(x * x + y * y);
  const grip = constraint.friction * along;
  const kept = size > grip ? grip / size : 1;
  const change = Math.abs(extra[0]) * mobility[0];
  extra[0] = 0;
  extra[1] = kept * x - impulse[1];
  extra[2] = kept * y - impulse[2];
  push(constraint, changes);

  impulse[0] = along;
  impulse[1] = kept * x;
  impulse[2] = kept * y;
  sweep.change = Math.max(sweep.change, change, (Math.abs(extra[1]) + Math.abs(extra[2])) * across);
}

/** Applies `extra` to both bodies. */
function push({ response, columnA, columnB }: Constraint, changes: Float64Array): void {
  for (let row = 0; row < 3; row++) {
    const impulse = extra[row];
    const at = 2 * FREEDOMS * row;
    for (let i = 0; impulse !== 0 && i < FREEDOMS; i++) {
      if (columnA >= 0) changes[columnA + i] += response[at + i] * impulse;
      if (columnB >= 0) changes[columnB + i] += response[at + FREEDOMS + i] * impulse;
    }
  }
}
