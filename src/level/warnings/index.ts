/** What is legal, but probably wrong. */
import { RigidBody } from '../../components/rigid-body';
import { Target } from '../../components/target';
import type { ElementNode } from '../../ecs/element';
import { valuesIn } from '../../ecs/prefab';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Problems } from '../problems';
import type { Names } from '../read/names';
import { describeSolid, distanceToSolid } from '../space/solids';
import type { Solid, Solids } from '../space/solids';
import { quote } from '../wording';
import { warnOfAwkwardKeys } from './awkward-keys';
import { warnOfOverlaps } from './overlaps';

/** Declarations that do nothing until they are used. */
const USED_BY_NAME = ['Mesh', 'PhysicsModel', 'controller', 'Prefab'];

export function findWarnings(
  nodes: readonly ElementNode[],
  names: Names,
  solids: Solids,
  problems: Problems,
): void {
  warnOfUnused(names, nodes[0].place.file, problems);
  warnOfAwkwardKeys(nodes, problems);
  warnOfOverlaps(nodes, solids, problems);
  warnOfBuriedTargets(nodes, solids, problems);
  warnOfMovingStatics(solids, problems);
}

/** An included file is a library, of which a level may take a part. */
function warnOfUnused(names: Names, levelFile: string, problems: Problems): void {
  for (const kind of USED_BY_NAME) {
    for (const [name, place] of names.unused(kind)) {
      if (place.file === levelFile)
        problems.warn(place, `the ${kind} ${quote(name)} is never used`);
    }
  }
}

function warnOfBuriedTargets(
  nodes: readonly ElementNode[],
  solids: Solids,
  problems: Problems,
): void {
  const controllers = nodes.filter(({ declaration }) => declaration.type === 'controller');
  const targets = controllers.flatMap(({ children }) =>
    children.filter(({ declaration }) => declaration === Target),
  );
  for (const { values, given, place } of targets as ElementNode<typeof Target.row.fields>[]) {
    const { position, mark } = values;
    if (mark) continue;
    const isRoundIt = (solid: Solid): boolean =>
      staysPut(solid) && distanceToSolid(position, solid) < 0;
    const solid = solids.find(position, 0, isRoundIt);
    if (!solid) continue;
    const at = given.get('position') ?? place;
    problems.warn(at, `this target is inside ${describeSolid(solid, at)}`);
  }
}

function staysPut({ carrier }: Solid): boolean {
  const body = valuesIn(carrier, RigidBody);
  return body?.type === 'static' || !(carrier.controllers?.length || isMoving(body?.velocity));
}

function warnOfMovingStatics(solids: Solids, problems: Problems): void {
  for (const { prefab } of solids.all) {
    const { type, velocity, angularVelocity } = valuesIn(prefab, RigidBody)!;
    if (type !== 'static' || !(isMoving(velocity) || isMoving(angularVelocity))) continue;
    const message =
      'a static body never moves; for its velocity to count, make its model kinematic';
    problems.warn(prefab.place!, message);
  }
}

function isMoving(rate: ReadonlyVec3 | undefined): boolean {
  return rate !== undefined && vec3.length(rate) > 0;
}
