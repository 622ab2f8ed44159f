import { Collider } from '../../components/collider';
import { nodesOf } from '../../ecs/element';
import type { ElementNode } from '../../ecs/element';
import { valuesIn } from '../../ecs/prefab';
import { Joint } from '../../elements/joint';
import { transformPoint } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { Problems } from '../problems';
import { probesOf } from '../space/probes';
import { describeSolid, distanceToSolid, radiusOfSolid } from '../space/solids';
import type { Solid, Solids } from '../space/solids';

/** Bodies may rest on each other, sunk by up to this part of the smaller one's radius. */
const TOLERANCE = 0.01;

/** A warning is not worth more than a second's wait, so a vast pile is only checked in part. */
const MAX_PAIRS = 20_000;

export function warnOfOverlaps(
  nodes: readonly ElementNode[],
  solids: Solids,
  problems: Problems,
): void {
  const joined = new Set(
    nodesOf(nodes, Joint).flatMap(({ values: { a, b } }) => [pairOf(a, b), pairOf(b, a)]),
  );
  const checked = new Set<Solid>();
  let pairs = 0;

  for (const solid of solids.all.filter(({ isDynamic }) => isDynamic)) {
    const other = solids.find(solid.position, radiusOfSolid(solid), (near) => {
      pairs++;
      // Of two dynamic bodies, the later is blamed.
      if (near.carrier === solid.carrier || (near.isDynamic && !checked.has(near))) return false;
      if (joined.has(pairOf(solid.prefab.name, near.prefab.name))) return false;
      return shareLayers(solid, near) && (sinksInto(solid, near) || sinksInto(near, solid));
    });
    checked.add(solid);
    if (other) {
      const place = solid.prefab.place!;
      const message = `${describeSolid(solid, place)} starts inside ${describeSolid(other, place)}`;
      problems.warn(place, `${message}; the overlap will push them apart`);
    }
    if (pairs > MAX_PAIRS) return;
  }
}

function pairOf(a: unknown, b: unknown): string {
  return JSON.stringify([a, b]);
}

function shareLayers(a: Solid, b: Solid): boolean {
  const [first, second] = [a, b].map(({ prefab }) => valuesIn(prefab, Collider)!);
  return (
    (first.layers! & second.collidesWith!) !== 0 && (second.layers! & first.collidesWith!) !== 0
  );
}

function sinksInto(solid: Solid, other: Solid): boolean {
  const allowed = TOLERANCE * Math.min(radiusOfSolid(solid), radiusOfSolid(other));
  const point = vec3.create();
  return probesOf(solid.model).some(({ center, radius }) => {
    transformPoint(point, vec3.scale(point, center, solid.scale), solid);
    const reach = radius * solid.scale - allowed;
    const isNear = vec3.distance(point, other.position) - radiusOfSolid(other) < reach;
    return isNear && distanceToSolid(point, other) < reach;
  });
}
