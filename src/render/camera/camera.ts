import { isSeatLost, seatNamed, shipOfSeat } from '../../components/seated';
import { NO_ENTITY, TICK_SECONDS, type Entity, type World } from '../../ecs';
import type { GameEvent } from '../../ecs/events';
import type { Values } from '../../ecs/fields';
import { CAMERA_MODES, CameraSettings, type CameraMode } from '../../elements/camera';
import { quat, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Mesh } from '../../meshes/mesh';
import { drawnRadiusOf } from '../bounds';
import { CHASE_RISE, hasFloor, ORBIT_BEARINGS, ORBIT_RISE, overviewOf } from './framing';
import { horizonAt } from './horizon';
import { Lens } from './lens';
import { MapView, type MapFraming } from './map-view';
import { Boom, liftOutOfSolids } from './obstruction';
import { Orbit, placeChase, placeCockpit, Tracker, type CameraOffset } from './rigs';
import { Shake } from './shake';

/** In radii of the subject, at the usual field of view. */
const CHASE_DISTANCE = 3.1;
const ORBIT_DISTANCE = 4;
/** A body on a floor is often one part of a larger thing, and needs room to fall over. */
const FLOOR_ORBIT_DISTANCE = 8;
const NEAREST_ORBIT = 1.2;

/** How much wider the view is at full boost. */
const BOOST_WIDENING = 0.22;

/** A drag over the height of the screen turns the orbit view half way round. */
const ORBIT_PER_SCREEN = Math.PI;

/** How long the view stays on a destroyed ship before it goes back to its owner. */
const LINGER_SECONDS = 2.5;

/** Sets the camera's `position`, `rotation`, `fov` and `focus` for a frame. */
export type CameraRig = (camera: Camera) => void;

/** The scene's camera: what it follows, in which mode, and where a point lands on the screen. */
export class Camera extends Lens {
  /** In world axes, in m/s. */
  readonly velocity = vec3.create();
  /** What it looks at: the subject, or the middle of the level. */
  readonly focus = vec3.create();
  /** For players who ask for less motion: no shake, and no change of view on boost. */
  isSteady = false;
  /** While there is one, it places the camera, which then follows nothing. */
  rig?: CameraRig;

  private world!: World;
  private ownSeat = 0;
  /** The ship that the seat had a tick ago. */
  private seatsShip = NO_ENTITY;
  private ownMode: CameraMode = 'chase';
  private map?: MapView;
  private readonly boom = new Boom();
  /** The axes of the orbit view when it follows nothing. */
  private horizon = quat.create();
  private meshes: readonly Mesh[] = [];
  private settings!: Values<typeof CameraSettings.fields>;
  private tracker?: Tracker;
  private shake = new Shake();
  private subjectSize = 0;
  private chase!: CameraOffset;
  private orbit!: Orbit;
  private levelMode: CameraMode = 'chase';
  /** The player's choice holds until a level, or an edit, asks for another mode of its own. */
  private chosenMode?: CameraMode;

  /** `chase`, `cockpit` or `orbit`, which the map counts as. Setting it closes the map. */
  get mode(): CameraMode {
    return this.map || this.rig ? 'orbit' : this.ownMode;
  }

  set mode(mode: CameraMode) {
    this.ownMode = mode;
    this.map = undefined;
    this.boom.reset();
  }

  /** True from `openMap` until `closeMap`, or until the mode is changed. */
  get showsMap(): boolean {
    return this.map !== undefined;
  }

  /** The seat that the view is for, counting from 0. Setting it goes to that seat's ship. */
  get seat(): number {
    return this.ownSeat;
  }

  set seat(seat: number) {
    this.ownSeat = seat;
    this.followNewShip();
  }

  /** The ship whose instruments are shown: the subject, or the player's in a view of a `focus`. */
  get ship(): Entity | undefined {
    return this.tracker || this.rig
      ? this.subject
      : this.world.resolve(shipOfSeat(this.world, this.seat));
  }

  /** The entity that it follows, while that lives. */
  get subject(): Entity | undefined {
    return this.rig ? undefined : this.tracker?.entity;
  }

  /**
   * From the focus, in metres, without the sway of thrust. The cockpit counts as the chase view.
   */
  get focusDistance(): number {
    if (this.rig) return vec3.distance(this.position, this.focus);
    if (this.map) return this.map.range;
    return this.mode === 'orbit' ? this.orbit.range : this.chase.distance;
  }

  /** @internal */
  start(world: World, meshes: readonly Mesh[]): void {
    this.seatsShip = shipOfSeat(world, this.seat);
    this.world = world;
    this.meshes = meshes;
    this.settings = world.setting(CameraSettings);
    this.shake = new Shake();

    const { owner } = this;
    const { mode } = this.settings;
    if (owner === undefined) return this.surveyLevel();
    this.follow(owner);
    const fitting = hasFloor(world) ? 'orbit' : 'chase';
    const levelMode = mode === 'auto' ? fitting : mode;
    if (levelMode !== this.levelMode) this.chosenMode = undefined;
    this.levelMode = levelMode;
    this.mode = this.chosenMode ?? levelMode;
  }

  /** @internal Keeps its mode, angle and subject in the same flight, at another time or in a copy. */
  resume(world = this.world, meshes = this.meshes): void {
    const isCopy = world !== this.world;
    this.world = world;
    this.meshes = meshes;
    this.shake = new Shake();
    const { owner } = this;
    const subject = this.tracker && world.resolve(this.tracker.ref);
    if (subject !== undefined) this.tracker = new Tracker(world, subject);
    else if (owner !== undefined) this.follow(owner);
    else if (isCopy) this.tracker = undefined;
  }

  /** Makes the entity its subject. */
  follow(entity: Entity): void {
    this.tracker = new Tracker(this.world, entity);
    this.boom.reset();
    this.subjectSize = drawnRadiusOf(this.world, this.meshes, entity);

    // The level's numbers were chosen for the owner, and would not suit a freighter or a missile.
    const given: Partial<CameraOffset> = entity === this.owner ? this.settings : {};
    const bearing = this.settings.bearing ?? ORBIT_BEARINGS.acrossX;
    this.chase = offsetOf(given, CHASE_DISTANCE * this.subjectSize, CHASE_RISE);
    const radii = hasFloor(this.world) ? FLOOR_ORBIT_DISTANCE : ORBIT_DISTANCE;
    this.orbit = new Orbit(bearing, offsetOf(given, radii * this.subjectSize, ORBIT_RISE));
  }

  /** Orbits a fixed point, until it has an entity to follow again. */
  lookAt(point: ReadonlyVec3): void {
    this.tracker = undefined;
    this.mode = 'orbit';
    vec3.copy(this.focus, point);
    this.horizon = horizonAt(this.world, point);
  }

  /** Goes on to the next mode, if it follows an entity. A restart keeps that mode. */
  nextMode(): void {
    if (this.map || !this.tracker) return this.closeMap();
    this.mode = CAMERA_MODES[(CAMERA_MODES.indexOf(this.mode) + 1) % CAMERA_MODES.length];
    this.chosenMode = this.mode;
  }

  /** Goes through all that has a controller, and then back to the level's own view. */
  nextSubject(): void {
    const { world, owner, subject } = this;
    const round = [owner, ...world.controllers.entities.filter((ship) => ship !== owner)];
    const next = round[(round.indexOf(subject) + 1) % round.length];
    if (next === undefined) this.surveyLevel();
    else this.follow(next);
  }

  /** Looks down on an entity from afar, with `pole` up, from the side that `near` points to. */
  openMap(framing: MapFraming, pole: ReadonlyVec3, near: ReadonlyVec3): void {
    this.map = new MapView(framing, pole, near);
  }

  /** Changes what an open map holds. The player's turn and zoom are kept. */
  frameMap(framing: MapFraming): void {
    if (this.map) this.map.framing = framing;
  }

  /** Goes back to the view from before the map. */
  closeMap(): void {
    this.map = undefined;
  }

  /** Drags the orbit view, in CSS pixels. */
  orbitBy(x: number, y: number): void {
    const perPixel = ORBIT_PER_SCREEN / this.height;
    (this.map?.orbit ?? this.orbit).turn(-x * perPixel, y * perPixel);
    this.boom.reset();
  }

  /** Multiplies the distance of the orbit view. */
  zoomBy(factor: number): void {
    if (this.map) this.map.zoom(factor);
    else this.orbit.zoom(factor, NEAREST_ORBIT * this.subjectSize);
  }

  /** @internal */
  afterTick(events: readonly GameEvent[]): void {
    this.followNewShip();
    const { tracker, owner } = this;
    // An owner that a mission spawns arrives after the start.
    if (!tracker && owner !== undefined) return this.start(this.world, this.meshes);

    tracker?.afterTick();
    const place = tracker?.at(1).position ?? this.position;
    this.shake.afterTick(this.world, events, this.subject, place);
    if (tracker && tracker.secondsGone > LINGER_SECONDS && owner !== undefined) this.follow(owner);
  }

  /** Moves it to its place for a frame. The scene calls this before the layers. */
  update(blend: number): void {
    if (this.rig) {
      vec3.zero(this.velocity);
      return this.rig(this);
    }
    this.fov = this.fovAt(0);
    if (this.map?.place(this.world, this, blend)) return;
    this.closeMap();

    const state = this.tracker?.at(blend);
    if (state) vec3.copy(this.focus, state.position);
    if (!state || this.mode === 'orbit')
      this.orbit.place(this, this.focus, state?.horizon ?? this.horizon);
    else if (this.mode === 'chase') placeChase(this, state, this.chase, this.settings.fov);
    else placeCockpit(this, state, this.subjectSize);
    vec3.copy(this.velocity, state?.velocity ?? ZERO);

    const { world, position, focus, subject } = this;
    if (!state) liftOutOfSolids(world, position, focus);
    else if (this.mode !== 'cockpit')
      this.boom.place(world, position, { pivot: focus, subject, blend });

    this.fov = this.fovAt(this.isSteady ? 0 : (state?.boost ?? 0));
    const time = this.world.time + blend * TICK_SECONDS;
    if (!this.isSteady) this.shake.apply(this.rotation, blend, time);
  }

  /** An `owner` that has a seat stands for each player's own ship. One who is out watches another. */
  private get owner(): Entity | undefined {
    const { world, seat } = this;
    const { owner, focus } = this.settings;
    if (owner && seatNamed(world, owner as string) === undefined)
      return world.find(owner as string);
    if (focus && !owner) return undefined;
    return world.resolve(isSeatLost(world, seat) ? world.player : shipOfSeat(world, seat));
  }

  /** The seat's ship has respawned, or it is another seat. */
  private followNewShip(): void {
    const ship = shipOfSeat(this.world, this.seat);
    if (ship === this.seatsShip) return;
    this.seatsShip = ship;
    const { owner } = this;
    if (owner === undefined || owner === this.subject) return;
    if (this.tracker) this.follow(owner);
    else this.start(this.world, this.meshes);
  }

  /** On an upright screen the level's field of view is given to the width. */
  private fovAt(boost: number): number {
    const slope = Math.tan(this.settings.fov / 2) * (1 + BOOST_WIDENING * boost);
    return 2 * Math.atan(slope / Math.min(1, this.aspect));
  }

  private surveyLevel(): void {
    const lens = { fov: this.fovAt(0), aspect: this.aspect };
    const { focus, bearing, distance } = overviewOf(this.world, this.meshes, lens, this.settings);
    this.tracker = undefined;
    this.subjectSize = 0;
    this.mode = 'orbit';
    vec3.copy(this.focus, focus);
    this.horizon = horizonAt(this.world, focus);
    this.orbit = new Orbit(bearing, offsetOf(this.settings, distance, ORBIT_RISE));
  }
}

function offsetOf(
  given: Partial<CameraOffset>,
  fittedDistance: number,
  rise: number,
): CameraOffset {
  const distance = given.distance ?? fittedDistance;
  return { distance, height: given.height ?? rise * distance };
}
