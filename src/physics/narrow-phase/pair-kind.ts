/** What two near bodies can do to each other. */
import { EXPLODE, SENSOR, SIMPLE } from '../../components/collider';
import { STATIC } from '../../components/rigid-body';
import type { Fixture, Pair, SolverBody } from '../contact-graph';
import type { PairKind } from '../contact-state/pair-state';

/** From this bounding radius on, 32 bits place a body's surface too coarsely to stand on. */
const IMMENSE_RADIUS = 1000;
/** What a body does to one of this many times its mass is lost in rounding. */
const IMMENSE_MASS = 1e10;

export function kindOf(a: Fixture, b: Fixture): PairKind {
  const shareLayers = (a.layers & b.collidesWith) !== 0 && (b.layers & a.collidesWith) !== 0;
  if (!shareLayers || a.solverBody === b.solverBody || a.root === b.root) return 'none';
  if (a.type === STATIC && b.type === STATIC) return 'none';
  if (arePinned(a.solverBody, b.solverBody)) return 'none';
  if (a.response === SENSOR || b.response === SENSOR) return 'sensor';
  if (a.response === EXPLODE || b.response === EXPLODE) return 'explode';
  if (!a.solverBody.isFree && !b.solverBody.isFree) return 'none';
  if (isEndlessPart(a) && !b.solverBody.isFree) return 'none';
  if (isEndlessPart(b) && !a.solverBody.isFree) return 'none';

  const haveBounds = a.model.radius + b.model.radius < Infinity;
  return isSimple(a) && isSimple(b) && haveBounds ? 'simple' : 'physical';
}

/** True if a joint other than a rope or spring holds them together. */
function arePinned(one: SolverBody, other: SolverBody): boolean {
  if (one.links.length > other.links.length) return arePinned(other, one);
  return (
    one.links.length > 0 && one.links.some((link) => !link.isTether && link.other(one) === other)
  );
}

/** A plane cuts through half of the level's walls, and could never be pushed clear of them. */
function isEndlessPart({ isPart, model }: Fixture): boolean {
  return isPart && model.radius === Infinity;
}

/** A blow on a part must turn the whole, which a simple bounce cannot. */
function isSimple({ response, isPart }: Fixture): boolean {
  return response === SIMPLE && !isPart;
}

/** Settles what depends on the kinds of all of a fixture's pairs. */
export function compareWithNeighbours(fixture: Fixture): void {
  const { solverBody } = fixture;
  // Telling the solver costs it its warm start, which a turret that only turns should not.
  if (fixture.hasShifted && (solverBody.island?.isLarge || fixture.pairs.some(isPhysical))) {
    solverBody.revision++;
    fixture.hasShifted = false;
  }

  if (solverBody.fixture !== fixture) return;
  const isImmense = fixture.boundingRadius > IMMENSE_RADIUS && outweighsAll(solverBody);
  if (isImmense !== solverBody.isImmense) solverBody.revision++;
  solverBody.isImmense = isImmense;
}

function outweighsAll(solverBody: SolverBody): boolean {
  const { links, fixtures } = solverBody;
  return (
    links.every((link) => isSlight(link.other(solverBody), solverBody)) &&
    fixtures.every((each, index) => (index === 0 || each.isPart) && !canBeMoved(each))
  );
}

function isPhysical({ kind }: Pair): boolean {
  return kind === 'physical';
}

function canBeMoved(fixture: Fixture): boolean {
  return fixture.pairs.some((pair) => {
    if (pair.kind === 'none' || pair.kind === 'sensor') return false;
    return !isSlight(pair.other(fixture).solverBody, fixture.solverBody);
  });
}

function isSlight({ isFree, mass }: SolverBody, against: SolverBody): boolean {
  return isFree && IMMENSE_MASS * mass <= against.mass;
}
