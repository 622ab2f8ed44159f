import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { pairInSolver } from '../islands/piles';
import type { ContactSolver, Fixture, Island, Pair, SolverBody } from '../contact-graph';
import { BodyState } from '../integration/motion';
import { DynamicProxy } from './dynamic-proxy';
import { fitSpace, LocalSpace, spreadOf } from './local-space';
import { Pipeline } from './pipeline';
import { BodyProxy, ORIGIN } from './proxy';
import { formUnder, toGroundState, type ProxyForm } from './shapes';

/** In length units. Rapier begins a contact at this gap, and its own 2 cm is too early. */
const PREDICTION = 0.005;

/** Rapier's own substeps, and how stiff contacts are with those. */
const USUAL = { substeps: 4, hertz: 30 };

/** A demanding island that has been held for this long is at rest. Rapier would let it creep. */
const SETTLING_SECONDS = 0.5;
/** It can also keep a tight block trembling. That may stray so many times as far, in as many times as long. */
const MAX_STRAY = 4;

const state = new BodyState();

/** A large island's contact solver: a Rapier world with no gravity of its own, in a local space. */
export class RapierSolver implements ContactSolver {
  readonly world = new RAPIER.World({ ...ORIGIN });
  readonly space = new LocalSpace();
  /** By the handle of each of their colliders. */
  readonly fixtures = new Map<number, Fixture>();

  private readonly members = new Map<SolverBody, DynamicProxy>();
  private readonly immovables = new Map<SolverBody, BodyProxy>();
  private pipeline!: Pipeline;
  /** For how long its contacts have held every member, with nothing changed. */
  private heldSeconds = 0;
  /** The furthest that any has strayed in that time, but at least 1. */
  private stray = 1;

  constructor(readonly island: Island) {
    this.world.integrationParameters.normalizedPredictionDistance = PREDICTION;
    // Times of impact are found before Rapier is asked.
    this.world.maxCcdSubsteps = 0;
    this.connect();
  }

  /** Takes hold of its Rapier world, which is a new one after a restore. */
  connect(): void {
    this.pipeline = new Pipeline(this.world, (one, other) => !!this.pairOf(one, other)?.isSolved);
  }

  get isAtRest(): boolean {
    return this.heldSeconds > SETTLING_SECONDS * this.stray;
  }

  step(seconds: number): void {
    const { island, space, members } = this;
    const focus = fitSpace(space, island);

    if (this.heldSeconds === 0) this.stray = 1;
    let canRest = island.isDemanding && !island.hasExceptions && island.immovables.length > 0;
    if (members.size < island.members.length) this.addNewcomers();
    for (const proxy of members.values()) {
      proxy.setFiltered(island.hasExceptions);
      canRest &&= proxy.isAsLeft();
      proxy.beforeStep(seconds);
      if (canRest && this.heldSeconds === 0) proxy.beginSettling();
      if (canRest) this.stray = Math.max(this.stray, proxy.stray());
      canRest &&= this.stray < MAX_STRAY;
    }
    this.heldSeconds = canRest ? this.heldSeconds + seconds : 0;
    if (island.immovables.length > 0) this.placeImmovables(focus);

    if (this.isAtRest) for (const proxy of members.values()) proxy.halt();
    else this.runPipeline(seconds);
    space.frame.advance(seconds);
    for (const proxy of members.values()) proxy.afterStep(seconds);
  }

  reportContacts(onBegin: (pair: Pair, impulse: number) => void): void {
    this.pipeline.events.drainCollisionEvents((collider, other, hasBegun) => {
      const pair = this.pairOf(collider, other);
      if (!pair) return;

      pair.touchingShapes = Math.max(0, pair.touchingShapes + (hasBegun ? 1 : -1));
      if (hasBegun && !pair.isTouching) onBegin(pair, this.impulseBetween(collider, other));
      if (pair.touchingShapes === 0) pair.endDelegatedContact();
    });
  }

  forEachInPlace(visit: (member: SolverBody) => void): void {
    for (const proxy of this.members.values()) {
      if (proxy.isInPlace()) visit(proxy.solverBody);
    }
  }

  dropLeavers(): void {
    const { island, members, immovables } = this;
    for (const proxy of members.values()) {
      const { solverBody } = proxy;
      if (solverBody.island === island && proxy.revision === solverBody.revision) continue;
      proxy.remove();
      members.delete(solverBody);
      this.heldSeconds = 0;
    }
    if (immovables.size === 0) return;

    for (const [solverBody, proxy] of immovables) {
      if (proxy.revision === solverBody.revision && island.immovables.includes(solverBody))
        continue;
      proxy.remove();
      immovables.delete(solverBody);
      this.heldSeconds = 0;
    }
  }

  dispose(): void {
    this.pipeline.dispose();
    this.world.free();
  }

  private addNewcomers(): void {
    for (const member of this.island.members) {
      if (!this.members.has(member)) this.members.set(member, new DynamicProxy(this, member));
    }
  }

  private placeImmovables(focus: ReadonlyVec3): void {
    const { island, space } = this;
    const spread = spreadOf(island.members, focus);
    for (const immovable of island.immovables) {
      immovable.stateAt(state, island.time);
      const proxy = this.proxyOf(immovable, formUnder(immovable, state, focus, spread));
      if (island.isDemanding && !proxy.staysPut(state)) this.heldSeconds = 0;
      const isStill =
        vec3.exactEquals(state.velocity, space.velocity) && vec3.exactEquals(state.spin, ZERO);
      // Contacts with a fixed body have a stiffness of their own, which cannot be set.
      proxy.setFixed(isStill && !island.needsFineSteps);
      proxy.place(proxy.form === 'plane' ? toGroundState(state, immovable, focus) : state);
    }
  }

  private proxyOf(immovable: SolverBody, form: ProxyForm): BodyProxy {
    const known = this.immovables.get(immovable);
    if (known?.form === form) return known;

    known?.remove();
    const proxy = new BodyProxy(this, immovable, form);
    this.immovables.set(immovable, proxy);
    return proxy;
  }

  private runPipeline(seconds: number): void {
    const { world, space } = this;
    const { fineness } = this.island;
    world.numSolverIterations = USUAL.substeps * fineness;
    world.integrationParameters.contact_natural_frequency = USUAL.hertz * fineness;
    world.timestep = seconds * space.timeScale;
    world.lengthUnit = space.lengthUnit;
    this.pipeline.step();
  }

  private pairOf(collider: number, other: number): Pair | undefined {
    const [a, b] = [this.fixtures.get(collider), this.fixtures.get(other)];
    return a && b && pairInSolver(a, b);
  }

  /** What two colliders did to each other along their normals in the last step, in N·s. */
  private impulseBetween(collider: number, other: number): number {
    let sum = 0;
    this.world.narrowPhase.contactPair(collider, other, this.world.bodies, (manifold) => {
      for (let i = 0; i < manifold.numContacts(); i++) sum += manifold.contactImpulse(i);
    });
    return sum * this.space.massUnit * this.space.timeScale;
  }
}
