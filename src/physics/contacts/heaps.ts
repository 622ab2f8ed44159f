/** Decides, at the start of each tick, which members of each crowd are settled enough for its heap. */
import { PHYSICAL, SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Cluster } from '../solver/cluster';
import { Heap } from './heap';
import type { Mover } from './mover';
import { isBall } from './pair';
import type { Part } from './part';

/** Once in this many ticks a crowd is searched in full, which lets it split and lose members. */
const REVIEW_TICKS = 60;

/** What a body is compared with, to join the heap that is being filled. */
const crowd = {
  velocity: vec3.create(),
  leastReach: NaN,
  /** The bits that all who have joined so far have in common. */
  layers: 0,
  collidesWith: 0,
};

export class Heaps {
  readonly all: Heap[] = [];

  private readonly spares: Heap[] = [];

  settle(clusters: readonly Cluster[], tick: number): void {
    for (let heap = this.all.pop(); heap; heap = this.all.pop()) {
      heap.clear();
      this.spares.push(heap);
    }
    for (const cluster of clusters) {
      if (!cluster.isCrowd || (tick + cluster.number) % REVIEW_TICKS === 0) continue;
      const heap = this.spares.pop() ?? new Heap();
      fill(heap, cluster);
      (heap.members.length > 0 ? this.all : this.spares).push(heap);
    }
  }
}

function fill(heap: Heap, cluster: Cluster): void {
  survey(cluster);
  for (const mover of cluster.members) {
    const part = mover.parts[0];
    const isPlain = mover.isDynamic && part.response === PHYSICAL && cluster.isAsLeft(mover);
    if (!isPlain || !isSingleBody(mover) || !isSlow(mover) || !touchesAll(part)) continue;
    crowd.layers &= part.layers;
    crowd.collidesWith &= part.collidesWith;
    heap.add(part);
  }
  if (heap.members.length === 0) return;

  for (const mover of cluster.supports) {
    const part = mover.parts[0];
    const isSolid = part.response === PHYSICAL || part.response === SIMPLE;
    const isPlain = !mover.isDynamic && isSolid && part.carrier === part.entity;
    if (isPlain && isSingleBody(mover) && isSlow(mover) && touchesAll(part)) heap.walls.push(part);
  }
}

function survey({ members, supports }: Cluster): void {
  const { velocity } = crowd;
  vec3.zero(velocity);
  crowd.leastReach = Infinity;
  crowd.layers = crowd.collidesWith = ~0;
  for (const { motion, row, parts } of members) {
    for (let axis = 0; axis < 3; axis++) velocity[axis] += motion.velocity[3 * row + axis];
    crowd.leastReach = Math.min(crowd.leastReach, parts[0].reach);
  }
  vec3.scale(velocity, velocity, 1 / members.length);
  for (const { parts } of supports) crowd.leastReach = Math.min(crowd.leastReach, parts[0].reach);
}

/** False if it is jointed, or is left over from a body or a joint that has gone. */
function isSingleBody(mover: Mover): boolean {
  const part = mover.parts[0];
  return part.isListed && !part.offset && part.mover === mover;
}

/** Two bodies that pass this cannot move further into each other in a tick than their safe depth. */
function isSlow(mover: Mover): boolean {
  const part = mover.parts[0];
  const { velocity, angularVelocity } = mover.motion;
  let squaredSpeed = 0;
  let squaredSpin = 0;
  for (let axis = 0; axis < 3; axis++) {
    const speed = velocity[3 * mover.row + axis] - crowd.velocity[axis];
    const spin = angularVelocity[3 * mover.row + axis];
    squaredSpeed += speed * speed;
    squaredSpin += spin * spin;
  }
  const arm = mover.rotor.isCentered && isBall(part.model) ? 0 : part.reach;
  const travel = (Math.sqrt(squaredSpeed) + Math.sqrt(squaredSpin) * arm) * TICK_SECONDS;
  return travel <= Math.min(part.model.thickness * part.scale, crowd.leastReach) / 2;
}

function touchesAll({ layers, collidesWith }: Part): boolean {
  return (layers & crowd.collidesWith) !== 0 && (collidesWith & crowd.layers) !== 0;
}
