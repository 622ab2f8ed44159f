/** Finds room for the copies of every `<Scatter>`, by trying random places until one is free. */
import { Collider } from '../../components/collider';
import { valuesIn } from '../../ecs/prefab';
import type { Prefab } from '../../ecs/prefab';
import { transformPoint } from '../../math/pose';
import { Random, scramble } from '../../math/random';
import { lerp } from '../../math/scalar';
import { vec3, writeVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Layout, PlacedScatter } from '../build/layout';
import type { Problems } from '../problems';
import { distanceToSolid, isEnclosed, placementOf, radiusOfSolid } from '../space/solids';
import type { Solid, Solids } from '../space/solids';
import { SphereGrid } from '../space/sphere-grid';
import { findOrbit } from './orbit';
import type { ScatterPlan } from './plan';
import { REGIONS } from './regions';

/** Spheres dropped at random jam at 38% of a volume, and take ever longer as they near it. */
const MAX_FILL = 0.3;

/** If this many places in a row are taken, the region is full. */
const MAX_TRIES = 5000;

export function placeScatters(
  { scatters, entities }: Layout,
  solids: Solids,
  levelSeed: number,
  problems: Problems,
): ScatterPlan[] {
  const placer = new Placer(scatters, solids);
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
    return { ...plan, seed: random.state, orbit: findOrbit(scatter, entities) };
  });
}

type Copies = Omit<ScatterPlan, 'seed' | 'orbit'>;

/** From the largest scale down, since small bodies fit between large ones and not the reverse. */
function chooseCopies({ node: { values }, templates }: PlacedScatter, random: Random): Copies {
  const { count } = values;
  const [least, greatest] = values.scale;
  const ownScales = templates.map((template) => placementOf(template).scale);
  const choices = new Uint32Array(count);
  const scales = new Float64Array(count);
  for (let copy = 0; copy < count; copy++) {
    choices[copy] = Math.floor(random.next() * templates.length);
    scales[copy] = ownScales[choices[copy]] * lerp(greatest, least, (copy + random.next()) / count);
  }
  return { values, templates, choices, scales, positions: new Float64Array(3 * count) };
}

class Placer {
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
    const unitRadii = templates.map((template) => reachOf(template, this.solids.models));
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
    (!this.arenas.has(solid) && isEnclosed(this.position, solid));
}

/** A shell round the middle of a smaller region is a room; any other is a station or a rock. */
function findArenas({ node: { values }, pose }: PlacedScatter, solids: Solids): Set<Solid> {
  const reach = REGIONS[values.shape].reach(values);
  const isArena = (solid: Solid): boolean =>
    reach <= radiusOfSolid(solid) && isEnclosed(pose.position, solid);
  return new Set(solids.all.filter(isArena));
}

/** The radius that holds an entity's shapes and those of its riders, at scale 1. */
function reachOf(prefab: Prefab, models: readonly PhysicsModel[]): number {
  const collider = valuesIn(prefab, Collider);
  let reach = collider ? models[collider.model!].radius : 0;
  for (const rider of prefab.children ?? []) {
    const { position, scale } = placementOf(rider);
    const riderReach = scale * reachOf(rider, models);
    if (riderReach > 0) reach = Math.max(reach, vec3.length(position) + riderReach);
  }
  return reach;
}

function fillOf(radii: Float64Array, values: Copies['values']): number {
  const largest = radii.reduce((a, b) => Math.max(a, b), 0);
  const cubes = radii.reduce((sum, radius) => sum + radius * radius * radius, 0);
  return cubes && ((4 / 3) * Math.PI * cubes) / REGIONS[values.shape].volume(values, largest);
}
