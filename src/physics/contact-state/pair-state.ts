/** The part of a `Pair` that knows nothing of its bodies. */

/**
 * How two bodies stand, and who follows them.
 *
 * - `apart`, `touching`: their impacts are timed and bounced one by one.
 * - `persistent`: their contact lasts, so the contact solver keeps them apart.
 * - `delegated…`: they are slow, in or beside a large island. The solver finds when they touch too.
 * - `piled…`: they are in a pile, where not even the broad phase looks at them.
 */
type Stage =
  | 'apart'
  | 'touching'
  | 'persistent'
  | 'delegatedApart'
  | 'delegatedTouching'
  | 'piledApart'
  | 'piledTouching';

/** What happens when two bodies touch. */
export type PairKind = 'none' | 'sensor' | 'simple' | 'explode' | 'physical';

/** A contact's stages from apart to lasting, and the moves between them. */
export class PairState {
  kind: PairKind = 'none';
  /** How many pairs of their shapes the contact solver says are touching, in a large island. */
  touchingShapes = 0;
  /** Slow touches since they last parted. */
  nudges = 0;
  /** Touches in this tick, and those of them that came without their parting first. */
  touches = 0;
  rattles = 0;
  /** True if, in this tick, one has had to let the other in, for want of room. */
  isCrushed = false;
  /** True if they were within the parting gap when their impact was last timed. */
  isClose = false;
  /** True while one is asleep and the other is too, or stands fast. Nothing looks at it then. */
  isAsleep = false;

  private state: Stage = 'apart';

  /** True if they must be kept out of each other. */
  get isSolid(): boolean {
    return this.kind === 'physical' || this.kind === 'simple';
  }

  /** True from the collision event until they part. */
  get isTouching(): boolean {
    const { state } = this;
    return state !== 'apart' && state !== 'delegatedApart' && state !== 'piledApart';
  }

  /** True if the contact solver keeps them apart. */
  get isSolved(): boolean {
    return this.state !== 'apart' && this.state !== 'touching';
  }

  /** True if it also finds when they touch, as it does in a pile too. */
  get isDelegated(): boolean {
    return this.isSolved && this.state !== 'persistent';
  }

  get isPiled(): boolean {
    return this.state === 'piledApart' || this.state === 'piledTouching';
  }

  beginTick(kind: PairKind): void {
    if (kind !== this.kind) this.separate();
    this.kind = kind;
    this.touches = this.rattles = 0;
    this.isCrushed = this.isClose = false;
  }

  /** For a pair that is not touching. */
  touch(): void {
    if (this.isPiled) this.state = 'piledTouching';
    else this.state = this.isDelegated ? 'delegatedTouching' : 'touching';
  }

  persist(): void {
    if (this.state === 'touching') this.state = 'persistent';
  }

  /** Has its next impact timed and bounced, though it is in contact. */
  release(): void {
    if (this.state === 'persistent') this.state = 'touching';
  }

  delegate(): void {
    this.state = this.isTouching ? 'delegatedTouching' : 'delegatedApart';
  }

  /** Takes it back from the contact solver, which keeps only a contact that has begun. */
  reclaim(): void {
    if (this.isDelegated) this.state = this.isTouching ? 'persistent' : 'apart';
  }

  /** The solver says that none of their shapes touch. That ends only a delegated contact. */
  endDelegatedContact(): void {
    if (this.isDelegated) this.state = this.isPiled ? 'piledApart' : 'delegatedApart';
  }

  enterPile(): void {
    this.kind = 'physical';
    this.isClose = false;
    this.state = this.isTouching ? 'piledTouching' : 'piledApart';
  }

  separate(): void {
    this.state = 'apart';
    this.touchingShapes = this.nudges = 0;
  }
}
