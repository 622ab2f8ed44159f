/**
 * One point of contact as the solver sees it: no closing, and Coulomb's friction. A row of a joint
 * is one with no friction, which may also pull or be soft.
 *
 * Each iteration of Newton's method replaces it with a linear spring, whose impulse is `spring` at
 * the present speeds and falls by `slope` as they rise. Here are the two ways to choose that spring.
 */

/** A body's unknowns: the change in its velocity, and then in its spin. */
export const FREEDOMS = 6;
/** Where the two rows across the normal begin in a Jacobian. */
export const ROW_X = 2 * FREEDOMS;
export const ROW_Y = 4 * FREEDOMS;

/** The share by which friction may be off: at first, and once it has proved slow to settle. */
export const GRIP_ERROR = { strict: 1e-3, lenient: 1e-2 };
/** A slip of under this many times the precision may count as sticking. */
const LEAST_SLIP = 100;
/** An interior point goes at most this share of the way to a bound. */
const TO_BOUND = 0.995;

/** A body as the solver sees it. The tensors are in world axes, row by row. */
export interface Massive {
  readonly mass: number;
  readonly moments: Float64Array;
  readonly inverseMoments: Float64Array;
}

/** What all the constraints of a solve share. Numbers passed to a call would be boxed. */
export const path = {
  /** A speed by which a contact may be off. */
  precision: NaN,
  /** One of `GRIP_ERROR`, for the active set. */
  gripError: NaN,
  /** The product of impulse and slack that an interior-point step aims at. */
  barrier: NaN,
  /** The share of Newton's step that is taken. */
  share: NaN,
};

/** Its vectors have a part along the normal, and then two across it. */
export class Constraint {
  /** Where each body's unknowns begin; -1 for an immovable. */
  columnA = -1;
  columnB = -1;
  /** Three rows, each of six entries for body A and six for body B. */
  readonly jacobian = new Float64Array(6 * FREEDOMS);
  /** The speeds of parting and slipping with no impulse at all, less those that are wanted. */
  readonly bias = new Float64Array(3);
  /** A guess beforehand, and the result afterwards. */
  readonly impulse = new Float64Array(3);
  friction = NaN;
  /** It yields to a greater impulse than this. */
  strength = NaN;
  /** And to a lesser one than this, which is below 0 if it can pull. */
  least = 0;
  /** The speed by which it yields to each unit of impulse, if it is soft. */
  compliance = 0;
  /** The mass of its lighter body. */
  mass = NaN;
  /** The slope of the active set's springs, and the greatest that rounding allows. */
  stiffness = NaN;
  maxStiffness = NaN;

  /** For Gauss-Seidel: what a unit impulse along each row does to the bodies, and to its own speed. */
  readonly response = new Float64Array(6 * FREEDOMS);
  readonly mobility = new Float64Array(3);
  /** A copy of `impulse` to go back to. */
  readonly guess = new Float64Array(3);

  /** The limit of friction. It lags behind the impulse, which keeps the matrix symmetric. */
  grip = NaN;
  readonly speed = new Float64Array(3);
  /** What the whole of Newton's step adds to `speed`, and the spring's impulse after that. */
  readonly change = new Float64Array(3);
  readonly expected = new Float64Array(3);
  readonly spring = new Float64Array(3);
  /** Along the normal, and a symmetric 2×2 across it. */
  readonly slope = new Float64Array(4);

  /** Of the active set: whether it is taken to hold along the normal, and across it. */
  private bears = false;
  private sticks = false;

  /** Of an interior point: the speeds of parting and of yielding, and their changes in a step. */
  private slack = NaN;
  private give = NaN;
  private slackChange = NaN;
  private giveChange = NaN;
  /** What is left of its strength. A difference would lose its digits. */
  private spare = NaN;
  /** And friction, as a share of `grip`. */
  private usedX = NaN;
  private usedY = NaN;

  /** Sets `out` to the speeds that some changes of velocity make here. */
  apply(out: Float64Array, changes: Float64Array): void {
    const { jacobian, columnA, columnB } = this;
    let along = 0;
    let x = 0;
    let y = 0;
    for (let half = 0; half < 2; half++) {
      const column = half === 0 ? columnA : columnB;
      if (column < 0) continue;
      for (let i = 0; i < FREEDOMS; i++) {
        const change = changes[column + i];
        const at = FREEDOMS * half + i;
        along += jacobian[at] * change;
        x += jacobian[ROW_X + at] * change;
        y += jacobian[ROW_Y + at] * change;
      }
    }
    out[0] = along;
    out[1] = x;
    out[2] = y;
  }

  /** Adds its impulse to its bodies' momenta and angular momenta. */
  addImpulse(momenta: Float64Array): void {
    const { jacobian, impulse, columnA, columnB } = this;
    const along = impulse[0];
    const x = impulse[1];
    const y = impulse[2];
    if (along === 0 && x === 0 && y === 0) return;
    for (let half = 0; half < 2; half++) {
      const column = half === 0 ? columnA : columnB;
      if (column < 0) continue;
      for (let i = 0; i < FREEDOMS; i++) {
        const at = FREEDOMS * half + i;
        momenta[column + i] +=
          along * jacobian[at] + x * jacobian[ROW_X + at] + y * jacobian[ROW_Y + at];
      }
    }
  }

  /** Sets `change` and `expected` for a step of Newton's method. */
  predict(step: Float64Array): void {
    const { spring, slope, change, expected } = this;
    this.apply(change, step);
    expected[0] = spring[0] - slope[0] * change[0];
    expected[1] = spring[1] - slope[1] * change[1] - slope[2] * change[2];
    expected[2] = spring[2] - slope[2] * change[1] - slope[3] * change[2];
  }

  // The active set: along each row that is taken to hold, a very stiff spring about its last impulse.

  /** Takes it that a contact that bore a load still does, and that one that stuck still sticks. */
  assumeAsBefore(): void {
    const { impulse, least, strength } = this;
    impulse[0] = Math.min(Math.max(impulse[0], least), strength);
    this.bears = (impulse[0] > least && impulse[0] < strength) || this.isLeavingBound;
    const grip = (this.grip = this.friction * impulse[0]);
    this.sticks = impulse[1] * impulse[1] + impulse[2] * impulse[2] < 0.99 * grip * grip;
    this.setSpring();
  }

  /** Takes the whole step, and the impulse that it gave. Gives true if those are the answer. */
  follow(): boolean {
    const { speed, change } = this;
    for (let row = 0; row < 3; row++) speed[row] += change[row];
    const isHeld = this.followNormal();
    const isGripped = this.followFriction();
    return isHeld && isGripped;
  }

  setSpring(): void {
    const { impulse, stiffness, speed, spring, slope, grip, sticks } = this;
    // Its stiffness is in series with its own softness.
    slope[0] = this.bears ? stiffness / (1 + stiffness * this.compliance) : 0;
    spring[0] = impulse[0] - slope[0] * this.parting;
    if (grip === 0) return this.dropFriction();

    const x = impulse[1] - stiffness * speed[1];
    const y = impulse[2] - stiffness * speed[2];
    const size = Math.sqrt(x * x + y * y);
    const kept = sticks ? 1 : Math.min(grip / size, 1);
    // Sliding friction has no slope along the slip, so a slip that may yet stop would overshoot.
    // The slope goes only as far as the last iteration's impulse bears that out.
    const agreement = (impulse[1] * x + impulse[2] * y) / (size * grip);
    const lost = !sticks && agreement > 0 ? Math.min(agreement, 1) / (size * size) : 0;
    spring[1] = kept * x;
    spring[2] = kept * y;
    slope[1] = kept * stiffness * (1 - lost * x * x);
    slope[2] = -kept * stiffness * lost * x * y;
    slope[3] = kept * stiffness * (1 - lost * y * y);
  }

  private followNormal(): boolean {
    const { impulse, expected } = this;
    impulse[0] = Math.min(Math.max(expected[0], this.least), this.strength);
    if (!this.bears) {
      this.bears = this.isLeavingBound;
      return !this.bears;
    }
    this.bears = Math.abs(impulse[0] - expected[0]) <= this.mass * path.precision;
    return this.bears && Math.abs(this.parting) <= path.precision;
  }

  private followFriction(): boolean {
    const { impulse, expected, speed, change } = this;
    const { precision } = path;
    const hadGrip = this.grip > 0;
    const grip = (this.grip = this.friction * impulse[0]);
    const used = Math.sqrt(expected[1] * expected[1] + expected[2] * expected[2]);
    const slip = Math.sqrt(speed[1] * speed[1] + speed[2] * speed[2]);
    const allowed = path.gripError * grip + this.mass * precision;

    let isRight = used <= grip + allowed;
    if (this.sticks) {
      this.sticks = isRight;
      // Points of one face may ask for slightly different motions, and no impulse can give them all.
      const isStalled = Math.abs(change[1]) + Math.abs(change[2]) <= precision;
      isRight &&= slip <= (isStalled ? LEAST_SLIP : 1) * precision;
    } else if (slip <= precision) {
      this.sticks = used < grip;
    } else {
      const x = expected[1] + (grip * speed[1]) / slip;
      const y = expected[2] + (grip * speed[2]) / slip;
      isRight = Math.abs(x) + Math.abs(y) <= allowed;
      // It sticks if friction has turned its slip round. One that had none does if that could.
      this.sticks = hadGrip
        ? expected[1] * speed[1] + expected[2] * speed[2] > 0
        : this.mass * slip < 2 * grip;
    }

    const kept = used > 0 && !this.sticks ? grip / used : 1;
    impulse[1] = kept * expected[1];
    impulse[2] = kept * expected[2];
    return isRight;
  }

  /** For one at a bound: true if its speed calls for it to come away. */
  private get isLeavingBound(): boolean {
    const { parting, impulse } = this;
    if (parting < -path.precision) return impulse[0] < this.strength;
    return parting > path.precision && impulse[0] > this.least;
  }

  /** The speed of parting, beyond that at which it yields. */
  private get parting(): number {
    return this.speed[0] + this.compliance * this.impulse[0];
  }

  private dropFriction(): void {
    const { spring, slope } = this;
    spring[1] = spring[2] = slope[1] = slope[2] = slope[3] = 0;
  }

  // The primal-dual interior point: impulse and slack both stay above zero, as their product falls.

  /** Starts well inside, pressed hard, so that a body that can jam is not first shot out. */
  enter(load: number, speed: number): void {
    const { impulse, strength, least } = this;
    impulse[0] = Math.min(load * speed, (least + strength) / 2);
    impulse[1] = impulse[2] = this.usedX = this.usedY = 0;
    this.slack =
      least < 0
        ? speed * Math.min((load * speed) / this.push, 1)
        : Math.max(this.bias[0], 0) + speed;
    this.spare = strength - impulse[0];
    this.give = (this.push * this.slack) / this.spare;
    this.grip = this.friction * impulse[0];
  }

  /** How far the products are above the least that they need to be. */
  get excess(): number {
    const { push, spare } = this;
    const own = Math.max(push * this.slack - 2 * this.floorAt(push), 0);
    return own + Math.max(spare * this.give - 2 * this.floorAt(spare), 0);
  }

  aim(): void {
    const { impulse, speed, spring, slope, grip, usedX, usedY, maxStiffness } = this;
    const { push, spare } = this;
    const barrier = Math.max(path.barrier, this.floorAt(push));
    const wanted = barrier / push - Math.max(path.barrier, this.floorAt(spare)) / spare;
    slope[0] = 1 / (this.slack / push + this.give / spare + 1 / maxStiffness + this.compliance);
    spring[0] = impulse[0] + slope[0] * (wanted - this.parting);
    if (grip === 0) return this.dropFriction();

    // Friction is -grip·slip/t, where t tends to the size of the slip (Chan, Golub and Mulet).
    const x = speed[1];
    const y = speed[2];
    const smoothing = barrier / grip;
    const root = Math.sqrt(smoothing * smoothing + 4 * (x * x + y * y));
    const t = (smoothing + root) / 2;
    const rate = 1 / (t / grip + 1 / maxStiffness);
    spring[1] = grip * usedX - rate * (t * usedX + x);
    spring[2] = grip * usedY - rate * (t * usedY + y);
    slope[1] = rate * (1 + (2 * usedX * x) / root);
    slope[2] = (rate * (usedX * y + usedY * x)) / root;
    slope[3] = rate * (1 + (2 * usedY * y) / root);
  }

  /** Shortens `path.share` so that the step stays inside. */
  limitStep(): void {
    const { slack, give, push, spare } = this;
    const more = this.expected[0] - this.impulse[0];
    this.slackChange = (Math.max(path.barrier, this.floorAt(push)) - slack * more) / push - slack;
    this.giveChange = (Math.max(path.barrier, this.floorAt(spare)) + give * more) / spare - give;
    const fall = Math.max(
      -more / push,
      more / spare,
      -this.slackChange / slack,
      -this.giveChange / give,
    );
    if (fall * path.share > TO_BOUND) path.share = TO_BOUND / fall;
  }

  /** Takes `path.share` of the step. Gives true if friction had already settled. */
  advance(isGripFixed: boolean): boolean {
    const { impulse, expected, speed, change, grip } = this;
    const { share, precision } = path;
    for (let row = 0; row < 3; row++) speed[row] += share * change[row];
    this.spare -= share * (expected[0] - impulse[0]);
    impulse[0] += share * (expected[0] - impulse[0]);
    this.slack += share * this.slackChange;
    this.give += share * this.giveChange;
    if (grip === 0) return true;

    const x = this.usedX + share * (expected[1] / grip - this.usedX);
    const y = this.usedY + share * (expected[2] / grip - this.usedY);
    const used = Math.sqrt(x * x + y * y);
    this.usedX = x / Math.max(used, 1);
    this.usedY = y / Math.max(used, 1);
    if (!isGripFixed) this.grip = this.friction * impulse[0];
    impulse[1] = this.grip * this.usedX;
    impulse[2] = this.grip * this.usedY;

    // Friction must be within its limit, and at it wherever there is slip.
    const slip = Math.sqrt(speed[1] * speed[1] + speed[2] * speed[2]);
    const unopposed = slip + x * speed[1] + y * speed[2];
    const isSlipping = slip > LEAST_SLIP * precision;
    const error = isSlipping
      ? Math.abs(this.grip - grip * used) + (grip * Math.abs(unopposed)) / slip
      : grip * used - this.grip;
    return error <= GRIP_ERROR.lenient * this.grip + 1e3 * this.mass * precision;
  }

  /** An interior point is never quite at a bound, but the next solve should start from one. */
  leave(): void {
    const { impulse } = this;
    if (this.push < this.mass * this.slack) impulse.fill(0)[0] = this.least;
    else if (this.spare < this.mass * this.give) impulse[0] = this.strength;
  }

  /** How far its impulse is above the least. */
  private get push(): number {
    return this.impulse[0] - this.least;
  }

  /** A product with this impulse that is as good as zero. */
  private floorAt(impulse: number): number {
    return path.precision * (impulse / 4 + 1e5 * this.mass * path.precision);
  }
}
