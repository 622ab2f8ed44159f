/**
 * The solver of joints, and of the contacts of all but large islands, in 64 bits.
 *
 * A step is RATTLE: half of the forces, the impulses that bring every contact to the right place at
 * the end of the step, a drift, the other half, and the impulses that leave none closing or slipping.
 * The first impulses go by the curved paths that the points really take, so nothing creeps.
 */
import { readVec3, vec3 } from '../../math/vector';
import { type ContactSolver, type Island, type Pair, type SolverBody } from '../contact-graph';
import { FREEDOMS, path, type Constraint } from './constraint';
import { step, StepBody, type ContactPoint } from './contact-point';
import { IslandJoints } from './island-joints';
import { NewtonSolver } from './newton';
import { orderMembers } from './ordering';
import { Patch } from './patch';
import { jointScales } from './step-joint';

/** A contact's stiffness, in the masses that it may have to bear. */
const STIFFNESS = 1e4;
/** And at most, in the mass of its lighter body, which rounding would otherwise lose. */
const MAX_STIFFNESS = 1e12;
/** A body counts as heavy enough that no load is more than this many times its mass. */
const MAX_LOAD = 1e9;
/** The speed by which a contact may be off, in its pair's tolerances a second. */
const PRECISION = 1e-4;
/** How often the curved paths are followed again, and the error in tolerances that ends that. */
const MAX_PASSES = 5;
const TRUE_PATH = { enough: 1e-6, usable: 0.1 };
/** In radians. Beyond this turn in a step, a point's path says little about the contact. */
const MAX_FOLLOWED_TURN = 0.3;
/** How often a step is halved, if it leaves a joint open. */
const MAX_HALVINGS = 3;
/** An overlap is undone at up to this many of a body's radii, and radians, a second. */
const PUSH_OUT = { radii: 12, radians: 3 };
/** A contact gives way to this many times the impulse that would carry the island along. */
const STRENGTH = { crushing: 4, joint: 1e3, firm: 1e4 };

/** An island of this many members is always solved exactly. */
const FEW = 4;
/** Within its budget, so is one that is sparse, or whose masses differ by more than this. */
const ALIKE = 12;
/**
 * What a larger island may spend on Newton's method. In multiplications: each second, and at once.
 * In iterations, if it is sparse: free in each solve, and at once if it bears a heavy load too.
 */
const BUDGET = { rate: 1e8, most: 5e7, free: 3, cargo: 200 };
/** The iterations that each method tends to take. */
const USUAL = { warm: 4, cold: 25 };
/** While bodies that are alike tumble about, Newton's method is tried once in this many steps. */
const RETRY_STEPS = 20;

/** After this many inexact solves in a row, or points in them, Rapier may have the island a while. */
const TANGLED = { misses: 12, points: 12_000, ticks: 600 };

const newton = new NewtonSolver();
const sparePatches: Patch[] = [];
const speeds = new Float64Array(3);
const linear = new Float64Array(3);
const spare = vec3.create();

/** What the step is working on. These lists only grow, and have their counts apart. */
const bodies: StepBody[] = [];
const members: StepBody[] = [];
const patches: Patch[] = [];
const points: ContactPoint[] = [];
const joints = new IslandJoints();
/** The points, and then the joints' rows. */
const constraints: Constraint[] = [];
const counts = { bodies: 0, members: 0, patches: 0, points: 0 };
/** Of the whole island: the fastest that a contact can close, and the mass that one may bear. */
const scales = { speed: NaN, load: NaN, ratio: NaN, tolerance: NaN };

export class DirectSolver implements ContactSolver {
  private readonly known = new Map<Pair, Patch>();
  private steps = 0;
  private debt = 0;
  private retryAt = 0;
  /** How many solves in a row have been inexact. */
  private misses = 0;

  constructor(private readonly island: Island) {}

  /** Moves the island's members on in their rows, and lists in `blocked` the pairs that met. */
  step(seconds: number): void {
    this.stepFrom(this.island.time, seconds, MAX_HALVINGS);
  }

  /** Moves only some of the members. `others` moves the rest, and feels the forces of the joints. */
  stepAround(own: readonly SolverBody[], seconds: number, others: ContactSolver): void {
    this.solveStep(own, this.island.time, seconds);
    joints.whilePushing(() => others.step(seconds));
    writeAll();
  }

  /** Forgets the contacts that have ended. */
  dropLeavers(): void {
    if (this.known.size > 0) this.known.forEach(this.dropIfStale, this);
    if (this.island.members.length > 0) return;
    this.debt = this.retryAt = this.misses = 0;
  }

  private dropIfStale(patch: Patch, pair: Pair): void {
    if (patch.usedAt === this.steps && this.island.members.length > 0) return;
    patch.points.clear();
    sparePatches.push(patch);
    this.known.delete(pair);
  }

  /** A jerk can set a light link turning faster than the step was cut for. */
  private stepFrom(time: number, seconds: number, halvings: number): void {
    const { members: all, blocked } = this.island;
    const blockedBefore = blocked.length;
    this.solveStep(all, time, seconds);
    if (halvings === 0 || !joints.hasAnySlipped()) return writeAll();

    blocked.length = blockedBefore;
    this.stepFrom(time, seconds / 2, halvings - 1);
    this.stepFrom(time + seconds / 2, seconds / 2, halvings - 1);
  }

  private solveStep(own: readonly SolverBody[], time: number, seconds: number): void {
    const { blocked } = this.island;
    const blockedBefore = blocked.length;
    step.time = time;
    step.seconds = seconds;
    readVec3(step.origin, own[0].motion.position, own[0].row);
    this.debt = Math.max(this.debt - BUDGET.rate * seconds, 0);
    for (let tries = 0; tries === 0 || joints.callForRetry(tries); tries++) {
      blocked.length = blockedBefore;
      this.steps++;
      this.gather(own);
      this.findContacts();
      orderMembers(members, counts.members, patches, counts.patches, joints.all);
      newton.setBodies(members, counts.members);
      this.pushOut();
      this.solvePositions();
      this.solveVelocities();
      this.rebound();
    }
  }

  /** Lists the bodies, pairs and joints. */
  private gather(all: readonly SolverBody[]): void {
    counts.bodies = counts.patches = 0;
    counts.members = all.length;
    for (let index = 0; index < all.length; index++) {
      members[index] = this.stepBodyOf(all[index]);
      members[index].column = FREEDOMS * index;
    }
    for (let index = 0; index < all.length; index++) this.gatherPairs(members[index]);
    joints.gather(all, this);
    for (let index = all.length; index < counts.bodies; index++) {
      if (bodies[index].solverBody.isDynamic) bodies[index].coast();
    }
  }

  /** Pairs that are not yet in contact count too, or a member could be pushed through a wall. */
  private gatherPairs({ solverBody }: StepBody): void {
    for (let index = 0; index < solverBody.fixtures.length; index++) {
      const fixture = solverBody.fixtures[index];
      for (let i = 0; i < fixture.pairs.length; i++) {
        const pair = fixture.pairs[i];
        const neighbour = pair.other(fixture).solverBody;
        const isInside = neighbour.island === this.island || !neighbour.isDynamic;
        if (isInside && pair.isSolid) this.takePair(pair);
      }
    }
  }

  private takePair(pair: Pair): void {
    let patch = this.known.get(pair);
    if (patch?.usedAt === this.steps) return;
    if (!patch) this.known.set(pair, (patch = sparePatches.pop() ?? new Patch()));

    const revision = pair.a.solverBody.revision + pair.b.solverBody.revision;
    if (patch.revision !== revision || patch.usedAt !== this.steps - 1) patch.points.clear();
    patch.revision = revision;
    patch.usedAt = this.steps;
    patch.pair = pair;
    patch.a = this.stepBodyOf(pair.a.solverBody);
    patch.b = this.stepBodyOf(pair.b.solverBody);
    patches[counts.patches++] = patch;
  }

  stepBodyOf(solverBody: SolverBody): StepBody {
    const { slot } = solverBody;
    if (slot < counts.bodies && bodies[slot].solverBody === solverBody) return bodies[slot];

    const body = (bodies[counts.bodies] ??= new StepBody());
    solverBody.slot = counts.bodies++;
    // A member's row is kept up with the step, and its `time` is not.
    body.read(solverBody, solverBody.island === this.island ? this.island.time : step.time);
    return body;
  }

  private findContacts(): void {
    measureScales();
    jointScales.strength = STRENGTH.joint * scales.load * scales.speed;
    jointScales.stiffness = STIFFNESS * scales.load;
    jointScales.maxStiffness = MAX_STIFFNESS;
    const firmest = firmestImmovable();
    counts.points = 0;
    for (let index = 0; index < counts.patches; index++) {
      const patch = patches[index];
      const { pair, a, b } = patch;
      // One body can pass its speed on to any other.
      patch.margin = 2 * scales.speed * step.seconds + pair.partingGap;
      patch.update();
      if (!pair.isSolved && !this.island.isBusy) patch.dropPassing();

      const lighter = Math.min(a.column < 0 ? Infinity : a.mass, b.column < 0 ? Infinity : b.mass);
      const immovable = a.column < 0 ? a : b.column < 0 ? b : firmest;
      const canYield = immovable !== firmest && !immovable!.solverBody.isStatic;
      for (let i = 0; i < patch.points.count; i++) {
        const point = patch.points.items[i];
        point.mass = lighter;
        point.maxStiffness = MAX_STIFFNESS * lighter;
        point.stiffness = Math.min(STIFFNESS * scales.load, point.maxStiffness);
        point.strength =
          (canYield ? STRENGTH.crushing : STRENGTH.firm) * scales.load * scales.speed;
      }
    }
    for (let index = 0; index < counts.members; index++) members[index].weigh(members[index].start);
  }

  /** Moves bodies that are too close apart, without giving them any speed. */
  private pushOut(): void {
    if (!isAnySunk() && !joints.isAnyStrained()) return;
    joints.posePushOut(PUSH_OUT.radii * step.seconds);
    counts.points = 0;
    for (let index = 0; index < counts.patches; index++) {
      const { pair, skin, points: own } = patches[index];
      const most = PUSH_OUT.radii * pair.size * step.seconds;
      for (let i = 0; i < own.count; i++) {
        const point = (points[counts.points++] = own.items[i]);
        point.linearize(point.a.start, point.b.start);
        point.impulse.fill(0);
        point.friction = 0;
        point.bias.fill(0);
        point.bias[0] = pair.isSolved ? Math.max(point.gap - skin, -most) : Math.max(point.gap, 0);
      }
    }
    this.solve();

    // A wedged body could only be freed by a long move, for which the contacts do not hold.
    let share = 1;
    for (let index = 0; index < counts.members; index++) {
      const size = Math.max(members[index].solverBody.fixture.boundingRadius, joints.size);
      const move = vec3.length(readVec3(spare, newton.changes, 2 * index));
      const turn = vec3.length(readVec3(spare, newton.changes, 2 * index + 1));
      share = Math.min(share, (PUSH_OUT.radii * size * step.seconds) / move);
      share = Math.min(share, (PUSH_OUT.radians * step.seconds) / turn);
    }
    for (let index = 0; index < counts.members; index++)
      members[index].shift(newton.changes, share);
  }

  private solvePositions(): void {
    for (let index = 0; index < counts.bodies; index++) bodies[index].kick(bodies[index].start);
    counts.points = 0;
    for (let index = 0; index < counts.patches; index++) {
      const { pair, skin, points: own } = patches[index];
      const canBounce = patches[index].wasLoaded && !pair.isDriven;
      for (let i = 0; i < own.count; i++) {
        const point = (points[counts.points++] = own.items[i]);
        point.linearize(point.a.start, point.b.start);
        point.friction = pair.friction;
        // A pair that is not yet in contact must get near enough to bounce.
        if (!pair.isSolved) point.leastGap = Math.min(point.gap, pair.tolerance / 4);
        // Points that all but touch keep their gaps, so that they share the load.
        else point.leastGap = point.gap < skin + pair.tolerance / 2 ? point.gap : skin;
        point.warmStart();
        point.blow = 0;
        if (canBounce && point.gap > skin + pair.tolerance) point.noteBlow(pair);
      }
    }
    for (const joint of joints.all) joint.posePositions();
    if (isAnyWhirling()) return this.solveAlongTangents();

    newton.setBodies(members, counts.members);
    driftAll();
    followPaths();

    let error = Infinity;
    for (let pass = 0; pass < MAX_PASSES && error > TRUE_PATH.enough; pass++) {
      const isExact = this.solve();
      driftAll();
      if (!isExact) return;
      const before = error;
      error = followPaths();
      if (error > before / 2) break;
    }
    if (!(error <= TRUE_PATH.usable)) this.solveAlongTangents();
  }

  /** In a violent step the paths do not settle. Straight ones are less true, but add no energy. */
  private solveAlongTangents(): void {
    for (let index = 0; index < counts.points; index++) {
      const point = points[index];
      point.place(point.a.start, point.b.start);
      point.measureSpeeds(point.a.start, point.b.start);
      point.bias[0] += (point.gap - point.leastGap) / step.seconds;
    }
    for (const joint of joints.all) joint.followTangents();
    this.solve();
    driftAll();
  }

  private solveVelocities(): void {
    for (let index = 0; index < counts.bodies; index++) bodies[index].kick(bodies[index].end);
    for (let index = 0; index < counts.members; index++) members[index].weigh(members[index].end);
    for (const joint of joints.all) joint.endPositions();
    for (const joint of joints.all) joint.poseVelocities();
    counts.points = 0;
    for (let index = 0; index < counts.patches; index++) {
      const { pair, skin, points: own } = patches[index];
      let hasPushed = false;
      for (let i = 0; i < own.count; i++) {
        const point = own.items[i];
        const isLoaded = point.impulse[0] > 0;
        hasPushed ||= isLoaded;
        pair.isCrushed ||= point.impulse[0] >= point.strength;
        point.keepForce();
        point.absorbed = point.impulse[0];
        if (!pair.isSolved) continue;

        point.linearize(point.a.end, point.b.end);
        if (!isLoaded && point.gap > skin + pair.tolerance / 2) continue;
        point.measureSpeeds(point.a.end, point.b.end);
        point.warmStart();
        points[counts.points++] = point;
      }
      if (hasPushed && !pair.isSolved) this.island.blocked.push(pair);
    }
    this.solve();
    for (let index = 0; index < counts.points; index++) points[index].keepForce();
    for (const joint of joints.all) joint.keepImpulses();
    for (let index = 0; index < counts.members; index++) members[index].takeChanges(newton.changes);
  }

  /**
   * A pair in lasting contact may also be struck at a new point, as when a ball that rolls on a mesh
   * meets its wall. That parts at Newton's speed, unless it takes more than Poisson's impulse.
   */
  private rebound(): void {
    let isStruck = false;
    for (let index = 0; index < counts.points; index++) {
      const point = points[index];
      point.absorbed += point.impulse[0];
      isStruck ||= point.blow > 0 && point.absorbed > 0;
    }
    if (!isStruck) return;

    for (let index = 0; index < counts.points; index++) {
      const point = points[index];
      point.measureSpeeds(point.a.end, point.b.end);
      point.impulse.fill(0);
      if (point.blow === 0 || point.absorbed === 0) continue;
      point.bias[0] -= point.restitution * point.blow;
      point.strength = point.restitution * point.absorbed;
      vec3.zero(point.force);
    }
    for (const joint of joints.all) joint.poseRebound();
    this.solve();
    for (let index = 0; index < counts.members; index++) members[index].takeChanges(newton.changes);
  }

  /** Solves for the listed points and the joints. Gives false if the result is only near the true one. */
  private solve(): boolean {
    path.precision = PRECISION * scales.tolerance;
    newton.load = scales.load;
    newton.speed = scales.speed;
    for (let index = 0; index < counts.points; index++) constraints[index] = points[index];
    const count = joints.listRows(constraints, counts.points);
    newton.pose(constraints, count);
    const hasJoints = count > counts.points;
    // With one point, or too few to wedge anything, Gauss-Seidel mostly gets there, and far sooner.
    const isSimple =
      !hasJoints && (count <= 1 || (count < counts.members && counts.members <= FEW));
    const isExact = (isSimple && newton.relax()) || this.solveWithinMeans(hasJoints);
    this.island.work.iterations += newton.iterations;
    // The first few cost no more than Gauss-Seidel would have.
    if (counts.members > FEW && newton.iterations > 0)
      this.debt +=
        newton.cost * Math.max(newton.iterations - (newton.isSparse ? BUDGET.free : 0), 0);
    this.misses = isExact ? 0 : this.misses + 1;
    if (this.misses > Math.min(TANGLED.misses, TANGLED.points / counts.points))
      this.island.tangledTicks = TANGLED.ticks;
    return isExact;
  }

  /** A tangle of bodies is dear to factor, and Gauss-Seidel does well enough if they are alike. */
  private solveWithinMeans(hasJoints: boolean): boolean {
    // It would let joints stretch, so they are solved whatever that costs.
    const isFew = counts.members <= FEW || hasJoints;
    if (hasJoints && !this.canAfford(USUAL.warm)) this.island.tangledTicks = TANGLED.ticks;
    if (isFew || ((scales.ratio > ALIKE || newton.isSparse) && this.canAfford(USUAL.warm))) {
      if (newton.solveWarm()) return true;
      if (!isFew && !this.canAfford(USUAL.cold)) return newton.relax();
      newton.solveCold();
      return true;
    }
    if (newton.relax()) return true;
    if (this.steps < this.retryAt || !this.canAfford(USUAL.warm)) return false;
    if (newton.solveWarm()) return true;
    this.retryAt = this.steps + RETRY_STEPS;
    return newton.relax();
  }

  private canAfford(iterations: number): boolean {
    const { cost } = newton;
    const isCargo = scales.ratio > ALIKE && newton.isSparse;
    return this.debt + iterations * cost < BUDGET.most + (isCargo ? BUDGET.cargo * cost : 0);
  }
}

function writeAll(): void {
  for (const joint of joints.all) joint.write();
  for (let index = 0; index < counts.members; index++) members[index].write();
}

function driftAll(): void {
  for (let index = 0; index < counts.bodies; index++) bodies[index].drift(newton.changes);
}

/** Makes each contact's linear model true of the last drift. Gives the most that one was off by. */
function followPaths(): number {
  let error = 0;
  for (let index = 0; index < counts.points; index++) {
    const point = points[index];
    const { bias, impulse } = point;
    point.measureDrift(speeds);
    point.apply(linear, newton.changes);
    const isClear = impulse[0] === 0 && speeds[0] >= 0;
    const slip = Math.abs(speeds[1]) + Math.abs(speeds[2]);
    for (let row = 0; row < 3; row++) {
      const change = speeds[row] - linear[row] - bias[row];
      bias[row] = speeds[row] - linear[row];
      // A point that slides anyway need not do so by exactly the right amount.
      if (!isClear) error = Math.max(error, Math.abs(change) - (row > 0 ? slip / 10 : 0));
    }
  }
  for (const joint of joints.all) error = Math.max(error, joint.followPaths(newton.changes));
  return (error * step.seconds) / scales.tolerance;
}

/** True if the step is longer than some member's spin calls for, as it may be in a busy tick. */
function isAnyWhirling(): boolean {
  for (let index = 0; index < counts.members; index++) {
    if (vec3.length(members[index].start.spin) * step.seconds > MAX_FOLLOWED_TURN) return true;
  }
  return false;
}

function isAnySunk(): boolean {
  for (let index = 0; index < counts.patches; index++) {
    const { pair, skin, points: own } = patches[index];
    // The first point is the nearest.
    if (pair.isSolved && own.count > 0 && own.items[0].gap < 0.75 * skin) return true;
  }
  return false;
}

function measureScales(): void {
  let heaviest = members[0];
  for (let index = 1; index < counts.members; index++) {
    if (members[index].mass > heaviest.mass) heaviest = members[index];
  }
  // With nothing to lean on, the heaviest body is the ground to the rest.
  scales.load = counts.bodies > counts.members ? heaviest.mass : 0;
  scales.ratio = 1;
  for (let index = 0; index < counts.members; index++) {
    if (members[index] !== heaviest) scales.load += members[index].mass;
    scales.ratio = Math.max(scales.ratio, heaviest.mass / members[index].mass);
  }

  for (let index = 0; index < counts.members; index++)
    members[index].mass = Math.max(members[index].mass, scales.load / MAX_LOAD);

  scales.speed = 0;
  scales.tolerance = Infinity;
  for (let index = 0; index < counts.patches; index++) {
    const { pair, a, b } = patches[index];
    const speed = pair.surfaceSpeed(a.start, b.start) + 2 * vec3.distance(a.gain, b.gain);
    scales.speed = Math.max(scales.speed, speed, pair.tolerance / step.seconds);
    scales.tolerance = Math.min(scales.tolerance, pair.tolerance);
  }
  for (const { link, speed } of joints.all) {
    scales.speed = Math.max(scales.speed, speed, link.tolerance / step.seconds);
    scales.tolerance = Math.min(scales.tolerance, link.tolerance);
  }
}

/**
 * Two immovables can close on a body until there is no room for it. Then one must let it in, and
 * the other holds: a static one, or else the larger.
 */
function firmestImmovable(): StepBody | undefined {
  let firmest: StepBody | undefined;
  for (let index = 0; index < counts.patches; index++) {
    const { a, b, pair } = patches[index];
    const body = a.column < 0 ? a : b;
    if (body.solverBody.isDynamic || !pair.isSolved) continue;
    if (!firmest || body.solverBody.isFirmerThan(firmest.solverBody)) firmest = body;
  }
  return firmest;
}
