/** Finds room for the copies of every `<Scatter>`, by trying random places until one is free. */
import { Collider } from '../../components/collider';
import { valuesIn, type Prefab } from '../../ecs/prefab';
import { transformPoint, type ReadonlyPose } from '../../math/pose';
import { Random, scramble } from '../../math/random';
import { rotate } from '../../math/rotation';
import { cbrt, cos, lerp, sin } from '../../math/scalar';
import { UP, vec3, writeVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Problems } from '../diagnostic';
import { digestOf } from '../digest';
import type { ScatterNode } from '../elements';
import type { ScatterPlan } from '../level';
import { surrounds } from './enclosure';
import { countBelow, distanceToSolid, radiusOfSolid, someMesh, transformOf } from './solids';
import type { Solid, Solids } from './solids';
import { SphereGrid } from './sphere-grid';

/** Spheres dropped at random jam at 38% of a volume, and take ever longer as they near it. */
const MAX_FILL = 0.3;

/** If this many places in a row are taken, the region is full. */
const MAX_TRIES = 5000;

/** A `<Scatter>` in world axes, with the prefabs that it copies. */
export interface PlacedScatter {
  readonly node: ScatterNode;
  readonly pose: ReadonlyPose;
  readonly templates: readonly Prefab[];
}

export function placeScatters(
  scatters: readonly PlacedScatter[],
  solids: Solids,
  levelSeed: number,
  problems: Problems,
): ScatterPlan[] {
  const placer = new ScatterPlacer(scatters, solids);
  return scatters.map((scatter, index) => {
    const { values, given } = scatter.node;
    // Without the index, two scatters in one region would try the very same places.
    const random = new Random(scramble(scramble(levelSeed) + index) + values.seed);
    const plan = chooseCopies(scatter, random);
    const failure = placer.place(scatter, plan, random);
    if (failure) {
      const remedy = 'lower count or scale, or make the region larger';
      const message = `count: ${values.count} bodies do not fit without overlap: ${failure}; ${remedy}`;
      problems.error(given.get('count')!, message);
    }
    const digest = digestOf(scatter.node);
    const axis = rotate(vec3.create(), UP, scatter.pose.rotation);
    return { ...plan, digest, seed: random.state, axis };
  });
}

type Copies = Omit<ScatterPlan, 'digest' | 'seed' | 'axis'>;

/** From the largest scale down, since small bodies fit between large ones and not the reverse. */
function chooseCopies({ node: { values }, templates }: PlacedScatter, random: Random): Copies {
  const { count } = values;
  const [least, greatest] = values.scale;
  const ownScales = templates.map((template) => transformOf(template).scale);
  const choices = new Uint32Array(count);
  const scales = new Float64Array(count);
  for (let copy = 0; copy < count; copy++) {
    choices[copy] = Math.floor(random.next() * templates.length);
    scales[copy] = ownScales[choices[copy]] * lerp(greatest, least, (copy + random.next()) / count);
  }
  return { values, templates, choices, scales, positions: new Float64Array(3 * count) };
}

class ScatterPlacer {
  /** The bounding spheres of the copies so far, of all scatters. */
  private readonly taken: SphereGrid;
  // The place being tried, and the room that it needs from the level's solids.
  private readonly position = vec3.create();
  private room = 0;
  /** The closed triangle meshes that the current scatter is meant to fill. */
  private arenas = new Set<Solid>();

  constructor(
    scatters: readonly PlacedScatter[],
    private readonly solids: Solids,
  ) {
    this.taken = new SphereGrid(scatters.reduce((sum, { node }) => sum + node.values.count, 0));
  }

  /** Fills in the positions. Says why, if it cannot. */
  place(scatter: PlacedScatter, copies: Copies, random: Random): string | undefined {
    const { values, templates, choices, scales, positions } = copies;
    const unitRadii = templates.map((template) => boundingRadiusOf(template, this.solids.models));
    const radii = scales.map((scale, copy) => scale * unitRadii[choices[copy]]);
    if (values.count > 1 && !(fillOf(radii, values) <= MAX_FILL)) {
      return `their bounding spheres would fill over ${100 * MAX_FILL}% of the region`;
    }

    this.arenas = findArenas(scatter, this.solids);
    for (let copy = 0; copy < values.count; copy++) {
      if (!this.findRoom(scatter, radii[copy], random)) return `there was room for ${copy}`;
      writeVec3(positions, copy, this.position);
      if (radii[copy] > 0) this.taken.add(this.position, radii[copy]);
    }
    return undefined;
  }

  private findRoom({ node, pose }: PlacedScatter, radius: number, random: Random): boolean {
    const { position, taken, solids } = this;
    const region = REGIONS[node.values.shape];
    this.room = radius + node.values.clearance;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      transformPoint(position, region.sample(position, node.values, random), pose);
      const isTaken =
        taken.some(position, radius) || solids.find(position, this.room, this.isTooNear);
      if (!isTaken) return true;
    }
    return false;
  }

  private readonly isTooNear = (solid: Solid): boolean =>
    distanceToSolid(this.position, solid) < this.room ||
    (!this.arenas.has(solid) && someMesh(solid, this.position, surrounds));
}

/** A shell round the middle of a smaller region is a room; any other is a station or a rock. */
function findArenas({ node: { values }, pose }: PlacedScatter, solids: Solids): Set<Solid> {
  const radius = REGIONS[values.shape].boundingRadius(values);
  const isArena = (solid: Solid): boolean =>
    radius <= radiusOfSolid(solid) && someMesh(solid, pose.position, surrounds);
  return new Set(solids.all.filter(isArena));
}

/** The radius that holds an entity's shapes and those of its children, at scale 1. */
function boundingRadiusOf(prefab: Prefab, models: readonly PhysicsModel[]): number {
  const collider = valuesIn(prefab, Collider);
  let radius = collider ? models[collider.model!].radius : 0;
  for (const child of countBelow(prefab).bodies > 0 ? prefab.children! : []) {
    const { position, scale } = transformOf(child);
    const childRadius = scale * boundingRadiusOf(child, models);
    if (childRadius > 0) radius = Math.max(radius, vec3.length(position) + childRadius);
  }
  return radius;
}

function fillOf(radii: Float64Array, values: Copies['values']): number {
  const largest = radii.reduce((a, b) => Math.max(a, b), 0);
  const cubes = radii.reduce((sum, radius) => sum + radius * radius * radius, 0);
  return cubes && ((4 / 3) * Math.PI * cubes) / REGIONS[values.shape].volume(values, largest);
}

// The regions that a scatter can fill, in its own axes

type Sizes = ScatterNode['values'];

interface Region {
  boundingRadius(sizes: Sizes): number;
  /** With `margin` added on every side. */
  volume(sizes: Sizes, margin: number): number;
  /** Any point is as likely as any other. */
  sample(out: vec3, sizes: Sizes, random: Random): vec3;
}

const square = (value: number): number => value * value;
const cube = (value: number): number => value * value * value;

export const REGIONS: Record<Sizes['shape'], Region> = {
  sphere: {
    boundingRadius: ({ radius }) => radius,
    volume: ({ radius, innerRadius }, margin) =>
      (4 / 3) * Math.PI * (cube(radius + margin) - cube(Math.max(0, innerRadius - margin))),
    sample(out, { radius, innerRadius }, random) {
      const distance = cbrt(random.between(cube(innerRadius), cube(radius)));
      return vec3.scale(out, random.direction(out), distance);
    },
  },
  box: {
    boundingRadius: ({ size }) => vec3.length(size) / 2,
    volume: ({ size }, margin) =>
      (size[0] + 2 * margin) * (size[1] + 2 * margin) * (size[2] + 2 * margin),
    sample(out, { size }, random) {
      for (let axis = 0; axis < 3; axis++) out[axis] = size[axis] * random.between(-0.5, 0.5);
      return out;
    },
  },
  ring: {
    boundingRadius: ({ radius, thickness }) => vec3.length([radius, thickness / 2, 0]),
    volume({ radius, innerRadius, thickness }, margin) {
      const area = Math.PI * (square(radius + margin) - square(Math.max(0, innerRadius - margin)));
      return area * (thickness + 2 * margin);
    },
    sample(out, { radius, innerRadius, thickness }, random) {
      const distance = Math.sqrt(random.between(square(innerRadius), square(radius)));
      const angle = random.between(0, 2 * Math.PI);
      const height = thickness * random.between(-0.5, 0.5);
      return vec3.set(out, distance * cos(angle), height, distance * sin(angle));
    },
  },
};
