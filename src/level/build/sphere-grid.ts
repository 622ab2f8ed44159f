import type { ReadonlyVec3 } from '../../math/vector';

/** Spheres of about one size, which share a size of cell. */
interface Tier {
  readonly maxRadius: number;
  /** Four radii wide, so that a search for a sphere of this size spans at most two cells each way. */
  readonly cellSize: number;
  count: number;
  newest: number;
}

const NONE = -1;

/** In metres. Any smaller, and cells far from the origin would be too many to count exactly. */
const SMALLEST_TIER_RADIUS = 1 / 64;

/** A hash grid that finds which spheres a sphere touches, whatever their mix of sizes. */
export class SphereGrid {
  /** x, y, z and radius of each. */
  private readonly spheres: Float64Array;
  private readonly buckets: Int32Array;
  // Linked lists, as the index of the sphere added before.
  private readonly nextInBucket: Int32Array;
  private readonly nextInTier: Int32Array;
  private readonly tiers: Tier[] = [];
  private count = 0;

  constructor(capacity: number) {
    this.spheres = new Float64Array(4 * capacity);
    this.nextInBucket = new Int32Array(capacity);
    this.nextInTier = new Int32Array(capacity);
    // A power of two, at least twice the capacity, keeps most buckets to one cell.
    this.buckets = new Int32Array(1 << (33 - Math.clz32(capacity))).fill(NONE);
  }

  /** Spheres are numbered from 0 as they are added. The radius may be infinite. */
  add(center: ReadonlyVec3, radius: number): void {
    const index = this.count++;
    for (let axis = 0; axis < 3; axis++) this.spheres[4 * index + axis] = center[axis];
    this.spheres[4 * index + 3] = radius;

    const tier = this.tierFor(radius);
    this.nextInTier[index] = tier.newest;
    tier.newest = index;
    tier.count++;

    const bucket = this.bucketOf(
      Math.floor(center[0] / tier.cellSize),
      Math.floor(center[1] / tier.cellSize),
      Math.floor(center[2] / tier.cellSize),
    );
    this.nextInBucket[index] = this.buckets[bucket];
    this.buckets[bucket] = index;
  }

  /** True if the sphere touches one that `accept` says yes to. It may be asked twice about one. */
  some(center: ReadonlyVec3, radius: number, accept?: (index: number) => boolean): boolean {
    for (const tier of this.tiers) {
      const range = radius + tier.maxRadius;
      const across = (2 * range) / tier.cellSize + 1;
      const isFound =
        across * across * across < tier.count
          ? this.someInCells(tier, center, radius, accept)
          : this.someInList(tier.newest, this.nextInTier, center, radius, accept);
      if (isFound) return true;
    }
    return false;
  }

  private someInCells(
    { maxRadius, cellSize }: Tier,
    center: ReadonlyVec3,
    radius: number,
    accept?: (index: number) => boolean,
  ): boolean {
    const range = (radius + maxRadius) / cellSize;
    const middleX = center[0] / cellSize;
    const middleY = center[1] / cellSize;
    const middleZ = center[2] / cellSize;
    for (let x = Math.floor(middleX - range); x <= middleX + range; x++) {
      for (let y = Math.floor(middleY - range); y <= middleY + range; y++) {
        for (let z = Math.floor(middleZ - range); z <= middleZ + range; z++) {
          const first = this.buckets[this.bucketOf(x, y, z)];
          if (this.someInList(first, this.nextInBucket, center, radius, accept)) return true;
        }
      }
    }
    return false;
  }

  private someInList(
    first: number,
    next: Int32Array,
    center: ReadonlyVec3,
    radius: number,
    accept?: (index: number) => boolean,
  ): boolean {
    const { spheres } = this;
    for (let index = first; index !== NONE; index = next[index]) {
      const x = spheres[4 * index] - center[0];
      const y = spheres[4 * index + 1] - center[1];
      const z = spheres[4 * index + 2] - center[2];
      const radii = spheres[4 * index + 3] + radius;
      if (x * x + y * y + z * z < radii * radii && (!accept || accept(index))) return true;
    }
    return false;
  }

  private tierFor(radius: number): Tier {
    let maxRadius = SMALLEST_TIER_RADIUS;
    while (maxRadius < radius) maxRadius *= 2;
    for (const tier of this.tiers) if (tier.maxRadius === maxRadius) return tier;

    const tier = { maxRadius, cellSize: 4 * maxRadius, count: 0, newest: NONE };
    this.tiers.push(tier);
    return tier;
  }

  private bucketOf(x: number, y: number, z: number): number {
    // Neighbours along z fall side by side, so that one read from memory serves both.
    return (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + z) & (this.buckets.length - 1);
  }
}
