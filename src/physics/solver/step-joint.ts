/** A joint as the solver follows it through one step. Each thing that it does is a row. */
import type { JointType } from '../../components/joint';
import { TICK_SECONDS } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3, writeVec3 } from '../../math/vector';
import type { Link } from '../contact-graph';
import { squareTo } from '../geometry/faces';
import { Constraint, FREEDOMS } from './constraint';
import { step, type StepBody } from './contact-point';
import { findRocking, findSwaying, missingInertia } from './geometric-stiffness';
import { ABOUT, ALONG, JointGauge, TRAVEL } from './joint-gauge';

/** The coordinates that each type keeps at zero. */
const LOCKED: Record<JointType, readonly number[]> = {
  fixed: [ALONG, ALONG + 1, ALONG + 2, ABOUT, ABOUT + 1, ABOUT + 2],
  hinge: [ALONG, ALONG + 1, ALONG + 2, ABOUT + 1, ABOUT + 2],
  slider: [ALONG + 1, ALONG + 2, ABOUT, ABOUT + 1, ABOUT + 2],
  ball: [ALONG, ALONG + 1, ALONG + 2],
  rope: [],
  spring: [],
};

/** The rows that act on `TRAVEL`, by their places in `Link.forces`. A lock's is its coordinate. */
const LOWER = TRAVEL;
const UPPER = TRAVEL + 1;
const MOTOR = TRAVEL + 2;
const SPRING = TRAVEL + 3;
/** A row that only damps, and has no coordinate. */
const DAMPER = -1;

/** A blow counts as a load that lasts at least this long. */
const BRIEFEST_LOAD = TICK_SECONDS / 8;

/** What all of a step's joints share: the impulse that one gives way to, and the solver's stiffness. */
export const jointScales = { strength: NaN, stiffness: NaN, maxStiffness: NaN };

export class JointRow extends Constraint {
  role = DAMPER;
  /** -1 if it pushes its coordinate down. */
  sign = 1;
  /** Where its coordinate is to end the step. */
  target = NaN;

  constructor() {
    super();
    this.friction = 0;
  }

  get coordinate(): number {
    return Math.min(this.role, TRAVEL);
  }
}

const speeds = new Float64Array(3);
const axis = vec3.create();
const across = vec3.create();
const spare = vec3.create();
const arm = vec3.create();

export class StepJoint {
  link!: Link;
  a!: StepBody;
  b!: StepBody;
  /** The rows of the solve in hand. The list only grows, and has its count apart. */
  readonly rows: JointRow[] = [];
  count = 0;
  /** What it has given B in this step, at `point`, and as a couple besides. */
  readonly impulse = vec3.create();
  readonly angularImpulse = vec3.create();

  /** True if the step has ended with it further off than its rows allowed. */
  hasSlipped = false;

  private readonly gauge = new JointGauge();
  /** Each row's impulse in the solve for positions. */
  private readonly taken = new Float64Array(SPRING + 1);
  /** In metres, as the gauge has them: the travel at the start, and a rope's length at the end. */
  private startTravel = NaN;
  private length = NaN;
  /** What the spring alone gives in each half of the step. */
  private springImpulse = 0;

  get point(): vec3 {
    return this.gauge.point;
  }

  /** The mean force that it has borne in this step. */
  get load(): number {
    return vec3.length(this.impulse) / Math.max(step.seconds, BRIEFEST_LOAD);
  }

  /** The share of its strength that it has needed in this tick. */
  get strain(): number {
    const { impulse, angularImpulse, breakForce, breakTorque } = this.link;
    const force = vec3.length(vec3.add(spare, impulse, this.impulse)) / breakForce;
    const torque = vec3.length(vec3.add(spare, angularImpulse, this.angularImpulse)) / breakTorque;
    return Math.max(force, torque) / TICK_SECONDS;
  }

  /** About the most speed that it may have to stop. */
  get speed(): number {
    const { a, b, link } = this;
    const gain = vec3.distance(a.gain, b.gain) + a.spinGain(link.lever) + b.spinGain(link.lever);
    const spin = vec3.distance(a.start.spin, b.start.spin) * link.lever;
    const driven = link.motorForce > 0 ? Math.abs(link.motorSpeed) * this.unit : 0;
    return vec3.distance(a.start.velocity, b.start.velocity) + spin + 2 * gain + driven;
  }

  /** True if it is further off than a step should mend by its speeds. */
  isStrained(): boolean {
    const { values } = this.measureStart();
    const { tolerance, type } = this.link;
    const travel = values[TRAVEL];
    return (
      LOCKED[type].some((coordinate) => Math.abs(values[coordinate]) > tolerance) ||
      Math.abs(travel - clamp(travel, this.lowest, this.highest)) > tolerance
    );
  }

  /** Poses the rows that put it right by moving its bodies, by up to `most`. */
  posePushOut(most: number): void {
    const { values } = this.measureStart();
    this.addLocksAndLimits();
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      const error = row.sign * (values[row.coordinate] - row.target);
      row.bias[0] = Math.max(row.least < 0 ? Math.min(error, most) : error, -most);
      row.impulse[0] = 0;
    }
  }

  posePositions(): void {
    const { link } = this;
    const { values } = this.measureStart();
    vec3.zero(this.impulse);
    vec3.zero(this.angularImpulse);
    this.startTravel = values[TRAVEL];
    if (link.type === 'rope') this.wind();
    this.addLocksAndLimits();
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      // Mending more by its speeds would give the bodies energy.
      if (isOff(row.sign * (values[row.coordinate] - row.target), row.least, link))
        row.target = values[row.coordinate];
    }
    this.addMotor();
    this.addSpring();
    this.addDampers(false);
  }

  /** Makes each row's linear model true of the last drift. Gives the most that one was off by. */
  followPaths(changes: Float64Array): number {
    const { values } = this.measureEnd();
    let error = 0;
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      if (row.role === DAMPER) continue;
      const speed = (row.sign * (values[row.coordinate] - row.target)) / step.seconds;
      row.apply(speeds, changes);
      const isClear = row.least === 0 && row.impulse[0] === 0 && speed >= 0;
      if (!isClear) error = Math.max(error, Math.abs(speed - speeds[0] - row.bias[0]));
      row.bias[0] = speed - speeds[0];
    }
    return error;
  }

  /** Takes its bodies' paths to be straight instead. */
  followTangents(): void {
    const gauge = this.measureStart();
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      if (row.role === DAMPER) continue;
      const gap = gauge.values[row.coordinate] - row.target;
      row.bias[0] = row.sign * (gauge.rateOf(row.coordinate) + gap / step.seconds);
    }
  }

  /** After the solve for positions: notes its impulses, and gives the spring's second half. */
  endPositions(): void {
    const { link, taken } = this;
    taken.fill(0);
    this.keepImpulses();
    const { values } = this.measureEnd();
    this.hasSlipped = false;
    for (let index = 0; index < this.count; index++) {
      const { role, coordinate, sign, target, least, strength, impulse } = this.rows[index];
      if (role === DAMPER) continue;
      taken[role] = sign * impulse[0];
      // One that has been overpowered would be so in a shorter step too.
      if (role > UPPER || Math.abs(impulse[0]) > strength / 2) continue;
      this.hasSlipped ||= isOff(sign * (values[coordinate] - target), least, link);
    }

    const travel = values[TRAVEL];
    // A winch that has stalled has wound in no more than the slack.
    if (link.type === 'rope' && this.isWinching)
      this.length = clamp(travel, this.woundTo, link.rest);
    this.springImpulse = 0;
    if (taken[SPRING] === 0 || link.stiffness === 0) return;

    const damped = (this.damping * (travel - this.springStart)) / 2;
    this.springImpulse = taken[SPRING] + damped;
    this.count = 0;
    const row = this.addRow(SPRING, 1, 0, 0);
    row.impulse[0] = this.springImpulse;
    this.a.push(row.jacobian, 0, this.springImpulse);
    this.b.push(row.jacobian, FREEDOMS, this.springImpulse);
    this.keepImpulses();
  }

  poseVelocities(): void {
    const { link, taken } = this;
    const gauge = this.measureEnd();
    const travel = gauge.values[TRAVEL];
    const { strength } = jointScales;
    const windingRate = link.type === 'rope' ? (this.length - link.rest) / step.seconds : 0;
    this.count = 0;
    for (const coordinate of LOCKED[link.type]) this.addRow(coordinate, 1, -strength, strength);
    if (taken[LOWER] !== 0 || travel < this.lowest + link.tolerance / 2)
      this.addRow(LOWER, 1, 0, strength);
    const isAtTop = taken[UPPER] !== 0 || travel > this.highest - link.tolerance / 2;
    if (isAtTop) this.addRow(UPPER, -1, 0, strength).target = Math.max(windingRate, 0);
    if (link.type !== 'rope') this.addMotorRow(link.motorSpeed * this.unit);
    else if (this.isWinching && isAtTop)
      this.addMotorRow((this.woundTo - link.rest) / step.seconds);

    // The damper acts on the speed at the end, which never rings however strong it is.
    if (this.damping > 0 && (link.type !== 'rope' || taken[SPRING] !== 0)) {
      const row = this.addRow(SPRING, 1, -strength, strength);
      row.compliance = 2 / (this.damping * step.seconds);
      row.impulse[0] = taken[SPRING] - this.springImpulse;
      // A rope cannot push.
      if (link.type === 'rope') row.strength = Math.max(-this.springImpulse, Number.MIN_VALUE);
    }
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      row.bias[0] = row.sign * (gauge.rateOf(row.coordinate) - row.target);
    }
    this.addDampers(true);
  }

  /** Keeps the rows of the solve for velocities from giving way to a bounce. */
  poseRebound(): void {
    for (let index = 0; index < this.count; index++) {
      const row = this.rows[index];
      row.bias[0] = row.role === LOWER || row.role === UPPER ? this.partingOf(row) : 0;
      row.impulse[0] = 0;
    }
  }

  /** Adds the impulses of the solve in hand to those of the step. */
  keepImpulses(): void {
    const { link } = this;
    for (let index = 0; index < this.count; index++) {
      const { role, coordinate, jacobian, impulse } = this.rows[index];
      if (role === DAMPER) continue;
      const isAngular = this.gauge.isAngular(coordinate);
      const sum = isAngular ? this.angularImpulse : this.impulse;
      for (let i = 0; i < 3; i++)
        sum[i] += impulse[0] * jacobian[FREEDOMS + (isAngular ? 3 : 0) + i];
      if (role !== SPRING) link.forces[role] = (2 * impulse[0]) / step.seconds;
    }
  }

  /** Gives the link its state at the end of the step. */
  write(): void {
    const { link } = this;
    link.travel = this.measureEnd().values[TRAVEL] / this.unit;
    if (link.type === 'rope') link.rest = this.length;
    link.load = this.load;
    link.forces[SPRING] = (2 * this.taken[SPRING]) / step.seconds;
    this.addToLink();
  }

  /** Counts this step's impulses among those of the tick. */
  addToLink(): void {
    const { impulse, angularImpulse } = this.link;
    vec3.add(impulse, impulse, this.impulse);
    vec3.add(angularImpulse, angularImpulse, this.angularImpulse);
  }

  /** Readies it for a step. */
  begin(link: Link, a: StepBody, b: StepBody): void {
    this.link = link;
    this.a = a;
    this.b = b;
    this.length = link.type === 'rope' ? clamp(link.rest, link.min, link.max) : NaN;
  }

  /** Metres of the gauge to one of the link's travel. */
  private get unit(): number {
    return this.link.isAngular ? this.link.lever : 1;
  }

  private get lowest(): number {
    const { type, min } = this.link;
    return type === 'rope' || type === 'ball' || type === 'fixed' ? -Infinity : min * this.unit;
  }

  private get highest(): number {
    const { type, max, stiffness } = this.link;
    if (type === 'rope') return stiffness > 0 ? Infinity : this.length;
    return type === 'fixed' ? Infinity : max * this.unit;
  }

  /** Of its travel. A ball's damper acts about every axis instead. */
  private get damping(): number {
    const { type, damping } = this.link;
    return type === 'fixed' || type === 'ball' ? 0 : damping / (this.unit * this.unit);
  }

  /** True if a motor hauls in a rope that does not stretch. */
  private get isWinching(): boolean {
    const { motorSpeed, motorForce, stiffness } = this.link;
    return motorSpeed < 0 && motorForce > 0 && stiffness === 0;
  }

  /** The length that a rope's motor aims to end the step with. */
  private get woundTo(): number {
    const { rest, motorSpeed, min, max } = this.link;
    return clamp(rest + motorSpeed * step.seconds, Math.max(min, 0), Math.max(max, 0));
  }

  /** A rope begins to pull only at its length. */
  private get springStart(): number {
    return this.link.type === 'rope' ? Math.max(this.startTravel, this.length) : this.startTravel;
  }

  private partingOf({ sign, target }: JointRow): number {
    return Math.max(sign * (this.gauge.rateOf(TRAVEL) - target), 0);
  }

  private wind(): void {
    const { motorSpeed, motorForce, load } = this.link;
    const isAble = motorForce > (motorSpeed > 0 ? 0 : load);
    if (isAble && !this.isWinching) this.length = this.woundTo;
  }

  private measureStart(): JointGauge {
    return this.gauge.measure(this.link, this.a.start, this.b.start, step.time);
  }

  private measureEnd(): JointGauge {
    return this.gauge.measure(
      this.link,
      this.a.placeEnd(),
      this.b.placeEnd(),
      step.time + step.seconds,
    );
  }

  private addLocksAndLimits(): void {
    const { strength } = jointScales;
    const { lowest, highest } = this;
    this.count = 0;
    for (const coordinate of LOCKED[this.link.type])
      this.addRow(coordinate, 1, -strength, strength);
    if (lowest > -Infinity) this.addRow(LOWER, 1, 0, strength).target = lowest;
    if (highest < Infinity) this.addRow(UPPER, -1, 0, strength).target = highest;
  }

  private addMotor(): void {
    const { link } = this;
    if (link.type !== 'rope')
      this.addMotorRow(this.startTravel + link.motorSpeed * this.unit * step.seconds);
    else if (this.isWinching)
      this.addMotorRow(Math.max(this.woundTo, this.startTravel + link.motorSpeed * step.seconds));
  }

  private addMotorRow(target: number): void {
    const { type, motorForce } = this.link;
    if (motorForce === 0 || type === 'fixed' || type === 'ball') return;
    const most = Math.min((motorForce * step.seconds) / (2 * this.unit), jointScales.strength / 2);
    const row =
      type === 'rope' ? this.addRow(MOTOR, -1, 0, most) : this.addRow(MOTOR, 1, -most, most);
    row.target = target;
  }

  /** The trapezoidal rule, which keeps a spring's energy and is stable at any stiffness. */
  private addSpring(): void {
    const { link, unit, springStart } = this;
    const { seconds } = step;
    const isRope = link.type === 'rope';
    const stiffness = link.isSprung ? link.stiffness / (unit * unit) : 0;
    const resistance = (stiffness * seconds) / 2 + this.damping;
    if (resistance === 0 || (isRope && stiffness === 0)) return;

    const stretch = springStart - (isRope ? this.length : link.rest * unit);
    const most = jointScales.strength + 2 * stiffness * Math.abs(stretch) * seconds;
    const row = isRope ? this.addRow(SPRING, -1, 0, most) : this.addRow(SPRING, 1, -most, most);
    row.impulse[0] = clamp((row.sign * link.forces[SPRING] * seconds) / 2, row.least, most);
    row.compliance = 2 / (resistance * seconds);
    row.target = springStart - (seconds * stiffness * stretch) / resistance;
  }

  private addDampers(isAtEnd: boolean): void {
    const { link, a, b } = this;
    if (link.type === 'ball' && link.damping > 0)
      this.dampSpin(a, b, (link.damping * step.seconds) / 2, isAtEnd);

    for (const body of [a, b]) {
      // One of a body's joints does this for them all.
      if (body.column < 0 || body.solverBody.links.find(isActive) !== link) continue;
      findRocking(body.solverBody);
      this.dampSpin(undefined, body, missingInertia(step.seconds), isAtEnd);
    }
    if (!link.isTether) return;
    findSwaying(link);
    this.dampSway(missingInertia(step.seconds), isAtEnd);
  }

  /** Acts on B's spin against A's, or against none, as an inertia that had been at rest would. */
  private dampSpin(a: StepBody | undefined, b: StepBody, inertia: number, isAtEnd: boolean): void {
    if (!(inertia > 0)) return;
    const { lever } = this.link;
    vec3.copy(spare, (isAtEnd ? b.end : b.start).spin);
    if (a) vec3.subtract(spare, spare, (isAtEnd ? a.end : a.start).spin);
    for (let i = 0; i < 3; i++) {
      const row = this.addDamper(inertia / (lever * lever));
      row.columnA = a?.column ?? -1;
      row.columnB = b.column;
      row.jacobian[3 + i] = -lever;
      row.jacobian[FREEDOMS + 3 + i] = lever;
      row.bias[0] = lever * spare[i];
    }
  }

  /** Likewise on the speed of a rope's ends across it. */
  private dampSway(mass: number, isAtEnd: boolean): void {
    if (!(mass > 0)) return;
    const { directions, values, point } = this.gauge;
    const [a, b] = isAtEnd ? [this.a.end, this.b.end] : [this.a.start, this.b.start];
    const endOfA = vec3.scaleAndAdd(axis, point, directions[TRAVEL], -values[TRAVEL]);
    squareTo(across, directions[TRAVEL]);
    for (let i = 0; i < 2; i++) {
      const { jacobian, bias } = this.addDamper(mass);
      writeVec3(jacobian, 0, vec3.negate(spare, across));
      writeVec3(jacobian, 1, vec3.cross(spare, across, vec3.subtract(arm, endOfA, a.center)));
      writeVec3(jacobian, 2, across);
      writeVec3(jacobian, 3, vec3.cross(spare, vec3.subtract(arm, point, b.center), across));
      vec3.subtract(spare, b.velocityAt(spare, point), a.velocityAt(arm, endOfA));
      bias[0] = vec3.dot(spare, across);
      vec3.cross(across, directions[TRAVEL], across);
    }
  }

  private addDamper(mass: number): JointRow {
    const row = this.takeRow(DAMPER, -jointScales.strength, jointScales.strength);
    row.jacobian.fill(0);
    row.compliance = 1 / mass;
    row.impulse[0] = 0;
    return row;
  }

  /** It acts where the gauge last measured, and starts from the force that it last bore. */
  private addRow(role: number, sign: number, least: number, strength: number): JointRow {
    const row = this.takeRow(role, least, strength);
    row.sign = sign;
    row.target = row.bias[0] = row.compliance = 0;
    row.impulse[0] = clamp((this.link.forces[role] * step.seconds) / 2, least, strength);
    this.gauge.differentiate(row.jacobian, row.coordinate, sign);
    return row;
  }

  private takeRow(role: number, least: number, strength: number): JointRow {
    const { a, b } = this;
    const row = (this.rows[this.count++] ??= new JointRow());
    row.role = role;
    row.least = least;
    row.strength = strength;
    row.columnA = a.column;
    row.columnB = b.column;
    row.mass = Math.min(a.column < 0 ? Infinity : a.mass, b.column < 0 ? Infinity : b.mass);
    row.maxStiffness = jointScales.maxStiffness * row.mass;
    row.stiffness = Math.min(jointScales.stiffness, row.maxStiffness);
    return row;
  }
}

/** A row that cannot pull is off only on one side. */
function isOff(error: number, least: number, { tolerance }: Link): boolean {
  return (least < 0 ? Math.abs(error) : -error) > tolerance;
}

function isActive(link: Link): boolean {
  return link.isActive;
}
