import { addLocalTorque } from '../components/body';
import { FlightStatus } from '../components/flight-status';
import { defineController, flag, keys, number, optional, TICK_SECONDS } from '../ecs';
import type { Entity, Field, Keys, SelfOf, World } from '../ecs';
import { clamp } from '../math/scalar';
import { clampLength, vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import {
  eitherWay,
  lintPilot,
  push,
  slideAt,
  spinAt,
  takeHelm,
  THRUST_FIELDS,
  thrustLimits,
  withLimits,
} from '../steering';
import type { Helm, Limits } from '../steering';

/** Seconds for the throttle to go from closed to open: quick, yet a tap is a small step. */
const THROTTLE_TRAVEL = 1.2;
/** Half of the lever, which is a quarter of the top speed. */
const FULL_REVERSE = -0.5;
/** The price of boosting: the ship turns at this share of its rate. */
const BOOST_TURN_SHARE = 0.6;
/** Side thrusters this strong, next to the main engine, drift a little in a hard turn and no more. */
const DEFAULT_SIDE_SHARE = 0.8;

type Direction = 'Up' | 'Down' | 'Left' | 'Right';

function action(label: string, doc: string, controls: string): Field<Keys> {
  return keys({ label, doc, default: controls });
}

function leftStick(direction: Direction): string {
  return `PadLeftStick${direction} TouchLeftStick${direction}`;
}

function steering(direction: Direction): string {
  return `Arrow${direction} MouseMove${direction} PadRightStick${direction} TouchRightStick${direction}`;
}

/** Bound for keyboard, mouse, gamepad and touch. */
const FLIGHT_KEYS = {
  forward: action('Faster', 'Opens the throttle.', `W ${leftStick('Up')}`),
  back: action('Slower', 'Closes the throttle, then reverses.', `S ${leftStick('Down')}`),
  left: action('Slide left', 'Thrusts to the left.', `A ${leftStick('Left')}`),
  right: action('Slide right', 'Thrusts to the right.', `D ${leftStick('Right')}`),
  up: action('Slide up', 'Thrusts upwards.', 'R PadUp'),
  down: action('Slide down', 'Thrusts downwards.', 'F PadDown'),
  pitchUp: action('Pitch up', 'Raises the nose.', steering('Up')),
  pitchDown: action('Pitch down', 'Lowers the nose.', steering('Down')),
  yawLeft: action('Yaw left', 'Swings the nose left.', steering('Left')),
  yawRight: action('Yaw right', 'Swings the nose right.', steering('Right')),
  rollLeft: action('Roll left', 'Drops the left wing.', 'Q PadLeftBumper'),
  rollRight: action('Roll right', 'Drops the right wing.', 'E PadRightBumper'),
  boostKey: action('Boost', 'Boosts while held.', 'Shift PadA TouchB'),
  brakeKey: action('Brake', 'Closes the throttle and stops the ship while held.', 'X PadB'),
  assistKey: action('Flight assist', 'Switches flight assist.', 'Z PadLeftStickPress'),
  lever: keys({
    label: 'Throttle lever',
    doc: 'Holds the throttle as far open as it is. Closed, it leaves the throttle to the keys.',
    default: 'JoystickThrottle',
  }),
};

/** Flight controls for a player, with a throttle and flight assist. */
export const FlightController = defineController({
  tag: 'FlightController',
  doc: 'Flight controls for a player. With assist, input asks for a speed and a rate of turn; without, for thrust.',
  fields: {
    maxForce: THRUST_FIELDS.maxForce,
    maxTorque: THRUST_FIELDS.maxTorque,
    maxSideForce: optional(
      number({ min: 0, unit: 'N', doc: 'Thrust across the nose, if not 80% of `maxForce`.' }),
    ),
    maxSpeed: number({ default: 100, above: 0, unit: 'm/s', doc: 'Speed at full throttle.' }),
    sideSpeed: number({ default: 25, min: 0, unit: 'm/s', doc: 'Speed of a slide.' }),
    turnRate: number({ default: 75, above: 0, unit: 'deg/s', doc: 'Fastest pitch and yaw.' }),
    rollRate: number({ default: 120, above: 0, unit: 'deg/s', doc: 'Fastest roll.' }),
    boost: number({ default: 1.8, min: 1, doc: 'What boosting multiplies thrust and speed by.' }),
    assist: flag({ default: true, doc: 'Whether it starts with flight assist on.' }),
    throttle: number({ default: 0, min: FULL_REVERSE, max: 1, doc: 'Where the lever starts.' }),
    ...FLIGHT_KEYS,
  },
  state: {
    isAtNotch: flag({ doc: 'Whether the lever has stopped at 0, until its key is let go.' }),
  },
  lint: lintPilot,
  update(world, entity, self): void {
    if (world.input.wasPressed(self.assistKey)) self.assist = !self.assist;
    const sticks = readSticks(world, self);
    if (sticks.braking) self.throttle = 0;
    else if (sticks.lever !== undefined) self.throttle = sticks.lever;
    else if (self.assist) moveThrottle(self, sticks.slide[0]);

    const helm = takeHelm(world, entity, limitsOf(self, sticks.boosting ? self.boost : 1));
    if (self.assist || sticks.braking) flyAssisted(helm, self, sticks);
    else flyUnassisted(helm, self, sticks);
    showStatus(world, entity, self, sticks);
  },
});

withLimits(FlightController, (self) => limitsOf(self, 1));

type Self = SelfOf<typeof FlightController>;

/** The vectors are in the ship's axes, each part from −1 to 1. */
interface Sticks {
  readonly slide: ReadonlyVec3;
  readonly turn: ReadonlyVec3;
  /** Unset while it rests closed, which leaves the throttle to the keys. */
  readonly lever?: number;
  readonly boosting: boolean;
  readonly braking: boolean;
}

function readSticks({ input }: World, self: Self): Sticks {
  // Half as sensitive near the centre, for fine aim with a stick or a mouse.
  const eased = (negative: Keys, positive: Keys): number => {
    const value = input.axis(negative, positive);
    return (value * (1 + Math.abs(value))) / 2;
  };
  const braking = input.isHeld(self.brakeKey);
  const lever = input.value(self.lever);
  return {
    lever: lever > 0 || input.hasChanged(self.lever) ? lever : undefined,
    slide: [
      lever || eased(self.back, self.forward),
      eased(self.down, self.up),
      eased(self.left, self.right),
    ],
    turn: [
      eased(self.rollLeft, self.rollRight),
      eased(self.yawRight, self.yawLeft),
      eased(self.pitchDown, self.pitchUp),
    ],
    boosting: !braking && input.isHeld(self.boostKey),
    braking,
  };
}

/** The lever stays where it is left, and stops at 0 on its way through. */
function moveThrottle(self: Self, push: number): void {
  if (push === 0) self.isAtNotch = false;
  const moved = clamp(self.throttle + (push * TICK_SECONDS) / THROTTLE_TRAVEL, FULL_REVERSE, 1);
  if (self.throttle !== 0 && self.throttle * moved <= 0) self.isAtNotch = true;
  self.throttle = self.isAtNotch ? 0 : moved;
}

function flyAssisted(helm: Helm, self: Self, { slide, turn, boosting, braking }: Sticks): void {
  // The square of the lever gives fine steps at the low speeds of docking.
  const speed = self.maxSpeed * (boosting ? self.boost : self.throttle * Math.abs(self.throttle));
  slideAt(helm, braking ? ZERO : [speed, slide[1] * self.sideSpeed, slide[2] * self.sideSpeed]);

  const turnRate = self.turnRate * (boosting ? BOOST_TURN_SHARE : 1);
  spinAt(helm, [turn[0] * self.rollRate, turn[1] * turnRate, turn[2] * turnRate]);
}

function flyUnassisted(helm: Helm, self: Self, { slide, turn, boosting }: Sticks): void {
  const force = vec3.set(vec3.create(), boosting ? 1 : slide[0], slide[1], slide[2]);
  push(helm, vec3.multiply(force, force, helm.limits.force.max));

  const torque = clampLength(vec3.create(), turn, 1);
  addLocalTorque(helm.world, helm.entity, vec3.scale(torque, torque, self.maxTorque));
}

function limitsOf(self: Self, boost: number): Limits {
  const { maxForce, maxTorque, maxSpeed, turnRate, rollRate } = self;
  const thrust = thrustLimits({
    maxForce: maxForce * boost,
    maxReverseForce: maxForce,
    maxSideForce: self.maxSideForce ?? DEFAULT_SIDE_SHARE * maxForce,
    maxTorque,
    maxSpeed,
  });
  // V8 gives each spread with a new key a hidden class of its own, which burdens the collector.
  return Object.assign(thrust, { angularVelocity: eitherWay([rollRate, turnRate, turnRate]) });
}

function showStatus(world: World, entity: Entity, self: Self, sticks: Sticks): void {
  const { assist } = self;
  const { boosting, braking } = sticks;
  const throttle = assist ? self.throttle : sticks.slide[0];
  world.add(entity, FlightStatus, { throttle, boosting, braking, assist });
}
