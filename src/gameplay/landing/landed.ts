import { positionOf, radiusOf, toWorld, velocityOf } from '../../components/body';
import { Gravity } from '../../components/gravity';
import { seatOfShip } from '../../components/seated';
import { choice, flag, integer, number, reference, TICK_SECONDS } from '../../ecs';
import type { Entity, Values, World } from '../../ecs';
import { angleBetween } from '../../math/rotation';
import { NOSE, RIGHT, UP, vec3, type ReadonlyVec3 } from '../../math/vector';
import { verticalAt } from '../../physics/gravity';
import { inputLimits, isTouching, landOn, standingAxis } from '../../steering';
import { takeHelm, THRUST_FIELDS, thrustLimits, velocityAt, type Limits } from '../../steering';
import { ACTOR, defineCondition, isPlayer, named, PLAYERS } from '../conditions';
import type { Behaviour } from '../orders';
import { runningSteps } from '../scripts';

const FIELDS = {
  entity: ACTOR,
  players: PLAYERS,
  on: reference({ of: 'Entity', doc: 'A pad, a planet or any other body.' }),
  maxSpeed: number({
    default: 3,
    above: 0,
    unit: 'm/s',
    doc: 'Touching it any faster fails the goal.',
  }),
  maxTilt: number({
    default: 15,
    min: 0,
    max: 180,
    unit: 'deg',
    doc: 'How far from upright the ship may stand.',
  }),
  seconds: number({ default: 2, min: 0, unit: 's', doc: 'How long it must stay put.' }),
  up: choice(['auto', '+x', '-x', '+y', '-y', '+z', '-z'], {
    doc: "The ship's axis that points up. `auto` is +Y, unless it has twice the thrust another way.",
  }),
};

/** The values of a `<Landed>`. */
export type LandingLimits = Values<typeof FIELDS>;

/** Slower than this against the ground, in m/s, a ship is staying put. */
const RESTING_SPEED = 0.25;

/** The goal `<Landed>`. */
export const Landed = defineCondition({
  tag: 'Landed',
  doc: 'Met when a ship has touched down gently on a body, and stands on it upright and still.',
  fields: FIELDS,
  state: {
    speed: number({ default: 0, unit: 'm/s', doc: 'Against the body, a tick ago.' }),
    wasTouching: flag({ doc: 'Whether it touched the body a tick ago.' }),
    ticksAtRest: integer({ default: 0, doc: 'How long it has stayed put so far.' }),
  },
  check({ values: { entity, on } }, complain) {
    if (on === entity) complain(`"${on}" cannot land on itself`, 'on');
  },
  begin(world, { values }, self) {
    const isPlayers = isPlayer(world, values.entity);
    const ground = (): Entity => named(world, values.on);
    return {
      text: isPlayers ? `Land on ${values.on}` : `See ${values.entity} land on ${values.on}`,
      needs: [values.entity, values.on],
      judge() {
        const ship = named(world, values.entity);
        const touches = isTouching(world, ship, ground());
        if (touches && !self.wasTouching && self.speed > values.maxSpeed) {
          const speeds = `${self.speed.toFixed(1)} m/s, and the limit is ${values.maxSpeed}`;
          return { failed: `Touched down at ${speeds}.` };
        }

        const groundVelocity = velocityAt(world, ground(), positionOf(world, ship));
        self.speed = vec3.distance(velocityOf(world, ship), groundVelocity);
        self.wasTouching = touches;
        const isStill = touches && self.speed <= Math.min(RESTING_SPEED, values.maxSpeed);
        const isAtRest = isStill && tiltOf(world, ship, values) <= values.maxTilt;
        self.ticksAtRest = isAtRest ? self.ticksAtRest + 1 : 0;
        return self.ticksAtRest * TICK_SECONDS > values.seconds ? 'met' : 'open';
      },
      markers() {
        const isEverywhere = world.has(ground(), Gravity) || radiusOf(world, ground()) === Infinity;
        if (isEverywhere) return [];
        return [{ position: positionOf(world, ground()), mark: world.refer(ground()) }];
      },
      order: () =>
        isPlayers ? { task: 'land', target: values.on } : { task: 'guard', target: values.entity },
    };
  },
});

/** The limits of the open `<Landed>` goal that a ship is to meet, if there is one. */
export function landingLimitsOf(world: World, ship: Entity): LandingLimits | undefined {
  return runningSteps(world)
    .filter(({ node, goal }) => goal && node.declaration === Landed)
    .map(({ node }) => node.values as LandingLimits)
    .find(({ entity }) =>
      entity ? world.find(entity) === ship : seatOfShip(world, ship) !== undefined,
    );
}

/** The angle by which a ship leans, for a `<Landed>`. With no gravity, any way up is upright. */
export function tiltOf(world: World, ship: Entity, limits: LandingLimits): number {
  const vertical = verticalAt(world, positionOf(world, ship), ship);
  return vertical ? angleBetween(toWorld(world, ship, upOf(world, ship, limits)), vertical.up) : 0;
}

function upOf(world: World, ship: Entity, { up }: LandingLimits): ReadonlyVec3 {
  if (up === 'auto') {
    const limits = inputLimits(world, ship) ?? pilotLimits(world, ship);
    return limits ? standingAxis(limits) : UP;
  }
  const axis = [NOSE, UP, RIGHT]['xyz'.indexOf(up[1])];
  return vec3.scale(vec3.create(), axis, up[0] === '+' ? 1 : -1);
}

function pilotLimits(world: World, ship: Entity): Limits | undefined {
  const pilot = world.controllers
    .on(ship)
    .find(({ controller }) => controller.fields.maxForce === THRUST_FIELDS.maxForce);
  return pilot && thrustLimits(pilot.self as unknown as Values<typeof THRUST_FIELDS>);
}

/** A pilot aims at this share of the speed that the goal allows, and at no more than 1 m/s. */
const SPEED_SHARE = 0.4;

export const landOnOrder: Behaviour = {
  tasks: ['land'],
  fly(world, ship, order, limits) {
    const ground = world.resolve(order.target);
    if (ground === undefined) return false;

    const goal = landingLimitsOf(world, ship);
    const touchdown = goal && {
      speed: Math.min(1, SPEED_SHARE * goal.maxSpeed),
      up: upOf(world, ship, goal),
    };
    return landOn(takeHelm(world, ship, limits), ground, touchdown);
  },
};
