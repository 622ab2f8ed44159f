/** Decides in each tick which members of each large island are settled enough for its pile. */
import { PHYSICAL, SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import { vec3 } from '../../math/vector';
import { Pair, Pile, type Fixture, type Island, type SolverBody } from '../contact-graph';
import { isBall } from '../contact-state/collider-state';

/** Once in this many ticks a pile goes through the broad phase, which lets its island split. */
const REVIEW_TICKS = 60;

/** What a body is compared with, to join the pile that is being filled. */
const common = {
  velocity: vec3.create(),
  leastRadius: NaN,
  /** The bits that all who have joined so far have in common. */
  layers: 0,
  collidesWith: 0,
};

export class Piles {
  readonly all: Pile[] = [];

  private readonly spares: Pile[] = [];

  settle(islands: readonly Island[], tick: number): void {
    for (let pile = this.all.pop(); pile; pile = this.all.pop()) {
      pile.clear();
      this.spares.push(pile);
    }
    for (const island of islands) {
      if (!island.isLarge || (tick + island.number) % REVIEW_TICKS === 0) continue;
      const pile = this.spares.pop() ?? new Pile();
      fill(pile, island);
      (pile.members.length > 0 ? this.all : this.spares).push(pile);
    }
  }
}

export function sharePile(one: Fixture, other: Fixture): boolean {
  const pile = one.pile ?? other.pile;
  if (!pile) return false;
  return one.pile === other.pile || pile.walls.includes(one.pile ? other : one);
}

/** For two fixtures that the solver names. In a pile, that may be the first heard of them. */
export function pairInSolver(one: Fixture, other: Fixture): Pair | undefined {
  const known = one.pairWith(other);
  if (known || !sharePile(one, other)) return known;

  const pair = Pair.between(one, other);
  pair.enterPile();
  return pair;
}

function fill(pile: Pile, island: Island): void {
  survey(island);
  island.solver.forEachInPlace?.((member) => {
    const { fixture } = member;
    const isPlain = member.isDynamic && fixture.response === PHYSICAL;
    if (!isPlain || !member.isSingle || !isSlow(member) || !touchesAll(fixture)) return;
    common.layers &= fixture.layers;
    common.collidesWith &= fixture.collidesWith;
    pile.add(fixture);
  });
  if (pile.members.length === 0) return;

  for (const wall of island.immovables) {
    const { fixture } = wall;
    const isSolid = fixture.response === PHYSICAL || fixture.response === SIMPLE;
    const isPlain = !wall.isDynamic && isSolid && fixture.root === fixture.entity;
    if (isPlain && wall.isSingle && isSlow(wall) && touchesAll(fixture)) pile.walls.push(fixture);
  }
}

function survey({ members, immovables }: Island): void {
  const { velocity } = common;
  vec3.zero(velocity);
  common.leastRadius = Infinity;
  common.layers = common.collidesWith = ~0;
  for (const { motion, row, fixture } of members) {
    for (let axis = 0; axis < 3; axis++) velocity[axis] += motion.velocity[3 * row + axis];
    common.leastRadius = Math.min(common.leastRadius, fixture.boundingRadius);
  }
  vec3.scale(velocity, velocity, 1 / members.length);
  for (const { fixture } of immovables)
    common.leastRadius = Math.min(common.leastRadius, fixture.boundingRadius);
}

/** Two bodies that pass this cannot sink in by more than their safe depth in a tick. */
function isSlow(solverBody: SolverBody): boolean {
  const { fixture } = solverBody;
  const { velocity, angularVelocity } = solverBody.motion;
  let squaredSpeed = 0;
  let squaredSpin = 0;
  for (let axis = 0; axis < 3; axis++) {
    const speed = velocity[3 * solverBody.row + axis] - common.velocity[axis];
    const spin = angularVelocity[3 * solverBody.row + axis];
    squaredSpeed += speed * speed;
    squaredSpin += spin * spin;
  }
  const arm = solverBody.inertia.isCentered && isBall(fixture.model) ? 0 : fixture.boundingRadius;
  const travel = (Math.sqrt(squaredSpeed) + Math.sqrt(squaredSpin) * arm) * TICK_SECONDS;
  return travel <= Math.min(fixture.model.thickness * fixture.scale, common.leastRadius) / 2;
}

function touchesAll({ layers, collidesWith }: Fixture): boolean {
  return (layers & common.collidesWith) !== 0 && (collidesWith & common.layers) !== 0;
}
