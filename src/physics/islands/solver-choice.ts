/**
 * Which solver an island gets. Rapier is far quicker for many bodies, but as it comes it is only
 * right for like masses with no joints, low on still, flat ground. Any other island is _demanding_.
 */
import type { Fixture, Island, SolverBody } from '../contact-graph';
import { isBall } from '../contact-state/collider-state';

/** With more members than this, timing each impact costs too much, and slow ones are delegated. */
export const LARGE_ISLAND = 32;
/** The direct solver cannot afford more members than this, or more loops of contacts among them. */
const MAX_DIRECT = { members: 512, loops: 400 };
/** Rapier squashes a body under more than this many times its mass. */
const LOPSIDED = 100;
/** With more members than this to each that stands on the ground, Rapier lets a stack sag. */
const TALL = 8;
/** An island that has grown or shrunk by this share is looked over again. */
const RESIZED = 0.1;

/** Looks an island over, and gives true if Rapier should solve it. */
export function suitsRapier(island: Island): boolean {
  const { members, immovables } = island;
  if (members.length <= LARGE_ISLAND) return false;
  // The direct solver has the jointed ones in any case.
  const loose = members.filter(({ links }) => links.length === 0).length;
  if (loose <= LARGE_ISLAND) return false;

  island.surveyedSize = members.length;
  const masses = Float64Array.from(members, ({ mass }) => mass).sort();
  island.heaviestBorne = LOPSIDED * masses[masses.length >> 1];
  let grounded = 0;
  let contacts = 0;
  for (const { fixtures } of members) {
    if (fixtures.some(isOnGround)) grounded++;
    for (const fixture of fixtures) contacts += countContacts(fixture) / 2;
  }
  island.needsFineSteps =
    (grounded > 0 && members.length > TALL * grounded) ||
    immovables.some(curves) ||
    bearsHeavy(island);
  island.isDemanding =
    island.needsFineSteps || immovables.some(turnsOrCurves) || loose < members.length;
  island.isUnaffordable =
    island.tangledTicks > 0 ||
    island.solver.isAtRest === true ||
    members.length > MAX_DIRECT.members ||
    isTooTangled(members.length, contacts);
  return !island.isDemanding || island.isUnaffordable;
}

export function isTooTangled(members: number, contacts: number): boolean {
  return contacts - members > MAX_DIRECT.loops;
}

/** False if what `suitsRapier` last found may no longer hold. It costs far less. */
export function staysWithRapier(island: Island): boolean {
  const { members, surveyedSize } = island;
  const isResized = Math.abs(members.length - surveyedSize) > RESIZED * surveyedSize;
  if (!island.isLarge || members.length <= LARGE_ISLAND || isResized) return false;
  if (!island.needsFineSteps && bearsHeavy(island)) return false;
  if (island.isDemanding) return island.isUnaffordable;
  return !island.immovables.some(turnsOrCurves) && members.every(({ links }) => links.length === 0);
}

export function turnsOrCurves(ground: SolverBody): boolean {
  return ground.isSpinning || curves(ground);
}

function curves({ fixtures }: SolverBody): boolean {
  return fixtures.some(({ model }) => isBall(model));
}

function bearsHeavy({ members, heaviestBorne }: Island): boolean {
  for (let index = 0; index < members.length; index++) {
    const { mass, fixture, fixtures } = members[index];
    if (mass > heaviestBorne) return true;
    if (fixture.isDeepInPile) continue;
    for (let i = 0; i < fixtures.length; i++) {
      if (fixtures[i].watchedPairs > 0 && meetsHeavier(fixtures[i], heaviestBorne)) return true;
    }
  }
  return false;
}

function meetsHeavier(fixture: Fixture, mass: number): boolean {
  return fixture.pairs.some((pair) => {
    const other = pair.other(fixture).solverBody;
    return pair.isSolid && other.isDynamic && other.mass > mass;
  });
}

function isOnGround(fixture: Fixture): boolean {
  return fixture.pairs.some((pair) => pair.isSolid && !pair.other(fixture).solverBody.isDynamic);
}

function countContacts(fixture: Fixture): number {
  let count = 0;
  for (const pair of fixture.pairs) {
    if (pair.isSolid && pair.isTouching && pair.other(fixture).solverBody.isDynamic) count++;
  }
  return count;
}
