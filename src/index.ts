/**
 * The import for simulation code: controllers, components, features and `src/game.ts`.
 * @module driftwing
 */

// The game and its features
export { defineFeature, defineGame } from './feature';
export type { FeatureDefinition, GameDefinition } from './feature';

// Declarations
export { defineComponent, defineList } from './ecs/component';
export type { Component, List, NoFields } from './ecs/component';
export { defineController, takesInput } from './ecs/controller';
export type { Controller, ListRow, SelfOf } from './ecs/controller';
export { declarationsIn, defineElement, nodesOf } from './ecs/element';
export type {
  Complain,
  Declaration,
  Element,
  ElementNode,
  EntityOutline,
  LevelOutline,
  Lint,
  Spawning,
} from './ecs/element';
export { copyData } from './ecs/data';
export { defaultValues } from './ecs/values';
export { defineCache, defineResource } from './ecs/resources';
export type { Resource, StateResource } from './ecs/resources';
export { TICK_SECONDS, TICKS_PER_SECOND } from './ecs/system';
export type { System, Unfinished } from './ecs/system';

// Fields
export {
  choice,
  color,
  entity,
  expression,
  file,
  flag,
  integer,
  keys,
  literal,
  name,
  number,
  numbers,
  optional,
  range,
  reference,
  references,
  rotation,
  template,
  text,
  vector,
  words,
} from './ecs/fields';
export type {
  ExpressionOptions,
  Field,
  FieldOptions,
  Fields,
  Keys,
  KeysOptions,
  Literal,
  NameOptions,
  NumberOptions,
  Row,
  Values,
  VectorOptions,
} from './ecs/fields';

// The world
export type { Outcome, World } from './ecs/world';
export type { Attachment, Attachments } from './ecs/attachments';
export type { EntityList } from './ecs/query';
export type { DirtyRows } from './ecs/dirty-rows';
export { MAX_ENTITIES, MISSING_ENTITY, NO_ENTITY } from './ecs/entity';
export type { Entity, EntityOrRef, EntityRef } from './ecs/entity';
export { MAX_SEATS } from './ecs/input';
export type { Controls, Input } from './ecs/input';
export type { Random } from './math/random';
export type { Hasher } from './math/hasher';

// Spawning
export { spawnAt } from './components/body';
export type { Placement } from './components/body';
export { EMPTY_PREFAB, valuesIn, withComponent } from './ecs/prefab';
export type { Prefab } from './ecs/prefab';

// Events
export {
  defineEvent,
  Destroyed,
  eventsOfType,
  eventTypesNamed,
  Fault,
  swapParties,
} from './ecs/events';
export type { EventType, GameEvent } from './ecs/events';
export { Collision } from './components/collider';
export { Explosion, GatePassed, ShotFired, ShotHit } from './components/effect-events';
export { TargetReached } from './components/target';

// Components
export { Transform } from './components/transform';
export { RigidBody } from './components/rigid-body';
export { Collider } from './components/collider';
export { Motor } from './components/motor';
export { Target } from './components/target';
export { Renderable } from './components/renderable';
export { Attached } from './components/attached';
export { Beam } from './components/beam';
export { Billboard } from './components/billboard';
export { Bolt } from './components/bolt';
export { FlightStatus } from './components/flight-status';
export { Propellant } from './components/propellant';
export { Gravity } from './components/gravity';
export { Label } from './components/label';
export { Light } from './components/light';
export { isMemberOf, Membership, membersOf } from './components/membership';
export { Nameplate } from './components/nameplate';
export { Orbit } from './components/orbit';
export { copiesOf, isCopyOf } from './components/origin';
export { Planet } from './components/planet';
export { Flame, Thrusters } from './components/thrusters';
export { Trail } from './components/trail';
export { LevelSettings } from './elements/level';
export { Player, PlayerList, Respawn, Respawned, SeatLeft, SeatTaken } from './components/player';
export { Seated, seatCountOf, seatsOf, takenSeats } from './components/seated';
export { seatNamed, seatOf, seatOfShip, seatsInGroup, shipOfSeat } from './components/seated';
export { arePlayersLost, isFlownByStandIn, isSeatLost } from './components/seated';
export { passOnSeat, respawnsLeft, secondsToRespawn } from './components/seated';
export { addScore, scoreOf } from './components/score';
export type { Score } from './components/score';

// Controllers
export { FlightController } from './controllers/flight';
export { GuardController } from './controllers/guard';
export { MotorController } from './controllers/motor';
export { TargetController } from './controllers/target';

// Reading and moving bodies
export {
  angularVelocityOf,
  centerOfMassOf,
  forwardSpeed,
  noseOf,
  poseOf,
  positionOf,
  radiusOf,
  rotationOf,
  timesInertia,
  toLocal,
  toWorld,
  velocityOf,
  wholeOf,
} from './components/body';
export {
  addForce,
  addForceAt,
  addLocalForce,
  addLocalTorque,
  addTorque,
  teleport,
} from './components/body';
export { nearestOf } from './components/nearest';
export { sightingOf } from './components/sighting';
export { childrenOf, parentOf, rootOf } from './components/attached';
export { moveChild } from './components/relative-motion';
export { attach, detach } from './physics/attaching';

// Joints
export {
  cut,
  join,
  Joint,
  JOINT_FIELDS,
  JOINT_TYPES,
  JointBroke,
  jointsOf,
} from './components/joint';
export type { JointSettings, JointType } from './components/joint';
export { checkJoint } from './components/joint-element';

// Physics queries
export {
  bodiesAlong,
  bodiesInRange,
  bodiesTouching,
  closestPoint,
  joinedBodies,
  nearestBody,
  rayCast,
  sphereCast,
  sweep,
} from './physics/queries';
export type { Hit, Path, QueryOptions, Ray } from './physics/queries';
export { gravityAt, primaryAt, verticalAt } from './physics/gravity';
export type { Vertical } from './physics/gravity';
export { carriedMassOf, craftOf } from './physics/joints/craft';
export { predictTrajectory } from './physics/trajectory';
export type { Trajectory, TrajectoryPoint } from './physics/trajectory';

// Steering
export {
  flyAt,
  flyTo,
  goalOn,
  keepFormation,
  PILOT_STATE,
  push,
  slideAt,
  spinAt,
  takeHelm,
  THRUST_FIELDS,
  thrustLimits,
  turnTo,
} from './steering';
export {
  drivesShip,
  eitherWay,
  goalOfTarget,
  hasLostMark,
  inputLimits,
  interceptTime,
  isInCrowd,
  isTimeToSense,
  leadPoint,
  lintPilot,
  obstaclesFor,
  pointOn,
  timeOfEntry,
  turnTime,
  withLimits,
} from './steering';
export type { Attitude, Destination, Helm, Limits, Motion, PilotMemory } from './steering';
export { isTouching, landOn, measureAltitude, standingAxis, velocityAt } from './steering';
export type { Altitude, Touchdown } from './steering';

// Orders
export { Order } from './components/order';
export type { OrderRow, OrderValues } from './components/order';
export { addBehaviour, memoryOf, obeyOrder } from './gameplay/orders';
export { guardOffset, mustLead, placeBehind, withLeader } from './gameplay/following';
export type { Following } from './gameplay/following';
export type { Behaviour, Task } from './gameplay/orders';

// Goals and actions
export {
  ACTOR,
  defineAction,
  defineCondition,
  defineStep,
  findNamed,
  isPlayer,
  named,
  PLAYER,
  PLAYERS,
  SCRIPT_FAMILIES,
} from './gameplay/conditions';
export type {
  Condition,
  Goal,
  GoalFields,
  IsComing,
  Marker,
  Progress,
  StepSpec,
  Verdict,
} from './gameplay/conditions';
export { checkScript, namesDeclared, namesUsed } from './gameplay/check-script';
export { lintSeats, seatsField, seatsIn } from './gameplay/audience';
export {
  endLevel,
  MissionEnded,
  outcomeFor,
  resultOf,
  setWinners,
  winnersOf,
} from './gameplay/ending';
export type { Result } from './gameplay/ending';
export { bearerOf, census, enrol, openRoster } from './gameplay/roster';
export type { Selection } from './gameplay/roster';

// Running scripts
export {
  addScripts,
  comingBefore,
  dueBefore,
  fileOfKey,
  keyOfFile,
  runningSteps,
  scriptNodes,
} from './gameplay/scripts';
export { goalForEachPlayer, isForEachPlayer } from './gameplay/each-player';
export type { Attempt } from './gameplay/each-player';
export { GoalEnded, shapeOf, Step } from './gameplay/step';
export type { SavedScript, Status } from './gameplay/step';
export { reportFault } from './ecs/faults';

// Campaigns
export { CheckpointReached, leaveFor, LevelLeft } from './elements/exit';

// Variables and expressions
export { assign, evaluate, EVENT_PARTIES, fillIn, formatValue, peek } from './ecs/expression';
export type {
  Expression,
  ScriptEvent,
  Sighting,
  Template,
  ValueType,
  ValueTypes,
} from './ecs/expression';
export { getVariable, setVariable, Variable, Variables } from './elements/variable';

// Maths
export {
  clampLength,
  NO_ROTATION,
  NOSE,
  quat,
  readQuat,
  readVec3,
  RIGHT,
  UP,
  vec3,
  writeQuat,
  writeVec3,
  ZERO,
} from './math/vector';
export type { ReadonlyQuat, ReadonlyVec3 } from './math/vector';
export { displacement, distanceToExit, perpendicularPart, pointAlong } from './steering';
export {
  angleBetween,
  fromAxisAngle,
  fromEuler,
  fromRotationVector,
  rotate,
  rotationBetween,
  toEuler,
  turnBetween,
  unrotate,
} from './math/rotation';
export { composePoses, createPose, transformPoint, untransformPoint } from './math/pose';
export type { Pose } from './math/pose';
export { acos, atan2, cbrt, clamp, cos, degrees, exp, lerp, ln, radians, sin } from './math/scalar';

// Combat
export { combat } from './gameplay/combat';
export { AttackController } from './gameplay/combat/attack-controller';
export { Debris } from './gameplay/combat/explosions';
export { Gun } from './gameplay/combat/gun';
export { withHarmFilter } from './gameplay/combat/harm-filters';
export type { Harm, HarmFilter } from './gameplay/combat/harm-filters';
export { harm, Health } from './gameplay/combat/health';
export type { HarmDetails } from './gameplay/combat/health';
export { Laser } from './gameplay/combat/laser';
export { Launcher } from './gameplay/combat/launcher';
export { Lifetime } from './gameplay/combat/lifetime';
export { Missile } from './gameplay/combat/missile';
export { Exposed, Shield, ShieldDown, ShieldGenerator, ShieldHit } from './gameplay/combat/shield';
export { subsystemsOf } from './gameplay/combat/subsystems';
export { enemiesNear, stanceOf, Team, teamOf } from './gameplay/combat/team';
export { lockOf, triggerOf } from './gameplay/combat/trigger';
export { TurretController } from './gameplay/combat/turret-controller';
export { WeaponController } from './gameplay/combat/weapon-controller';
export { WingController, WingOrdered } from './gameplay/combat/wing-controller';

// Docking
export { docking } from './gameplay/docking';
export { DockController } from './gameplay/docking/dock-controller';
export { measureDocking } from './gameplay/docking/measure';
export type { DockingMeasure } from './gameplay/docking/measure';
export { DockingPort } from './gameplay/docking/port';

// Landing
export { landing } from './gameplay/landing';
export { landingLimitsOf, tiltOf } from './gameplay/landing/landed';
export type { LandingLimits } from './gameplay/landing/landed';

// Mechanisms
export { mechanisms } from './gameplay/mechanisms';
export { animate, Animation } from './gameplay/mechanisms/animation';

// Scores
export { Killed } from './components/effect-events';
export { scores } from './gameplay/scores';
export { standingsOf } from './gameplay/scores/scoreboard';
export type { Standing } from './gameplay/scores/scoreboard';

// Features of the page
export { cameraControls } from './features/camera-controls';
export { editor } from './features/editor';
export { effects } from './features/effects';
export { ghost } from './features/ghost';
export { controls } from './features/controls';
export { hints } from './features/hints';
export { hud } from './features/hud';
export { inspector } from './features/inspector';
export { menus } from './features/menus';
export { navigation } from './features/navigation';
export { physicsView } from './features/physics-view';
export { quality } from './features/quality';
export { refly } from './features/refly';
export { replay } from './features/replay';
export { rewind } from './features/rewind';
export { saves } from './features/saves';
export { results } from './features/results';
export { sound } from './features/sound';
export { stats } from './features/stats';
export { titleScreen } from './features/title';
export type { TitleOptions } from './features/title';
export { touch } from './features/touch';

// Rules
export { LevelStarted, rules } from './gameplay/rules';
export { Checkpoint, GoTo } from './gameplay/missions/actions/campaign';
export { Lose, Win } from './gameplay/missions/actions/endings';
export { Spawn } from './gameplay/missions/actions/spawn';
export { Elapsed } from './gameplay/missions/goals/elapsed';

// Gauges, menus, music and sounds
export { story } from './gameplay/story';
export { portraitOfSpeaker, Speaker } from './gameplay/speaker';
export { musicOf } from './gameplay/story/audio';
export type { MusicView } from './gameplay/story/audio';
export { gaugesOf } from './gameplay/story/gauge';
export type { GaugeView } from './gameplay/story/gauge';
export { menuOf } from './gameplay/story/menu';
export type { MenuView } from './gameplay/story/menu';
export { AUTOPILOT_CONTROL, CHOICE_CONTROLS } from './ecs/controls';
export type { Whereabouts } from './components/effect-events';
export { Sound } from './elements/sound';
export { emitSound, SoundPlayed } from './gameplay/sounds';

// Missions
export { PilotController } from './gameplay/missions/pilot-controller';
export { messagesOf } from './gameplay/missions/actions/message';
export type { ShownMessage } from './gameplay/missions/actions/message';
export { missionView, objectivesOf } from './gameplay/missions/view';
export type { MissionView, Objective } from './gameplay/missions/view';
/* Last, so that a file in its `goals/` finds all of the above ready if it imports this one. */
export { missions } from './gameplay/missions';
