import { choice, defineComponent, defineEvent, integer, number } from '../ecs';
import type { Entity, EntityRef, Prefab, World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import type { ReadonlyVec3 } from '../math/vector';
import { massAtScale, PhysicsModels } from '../shapes/physics-model';
import { RigidBody } from './rigid-body';
import { Transform } from './transform';

export const RESPONSES = ['physical', 'simple', 'explode', 'sensor'] as const;

/** What the `response` column holds. */
export const PHYSICAL = RESPONSES.indexOf('physical');
export const SIMPLE = RESPONSES.indexOf('simple');
export const EXPLODE = RESPONSES.indexOf('explode');
export const SENSOR = RESPONSES.indexOf('sensor');

/** A body's surface, and the layers that it touches. */
export const Collider = defineComponent({
  tag: 'Collider',
  doc: 'The solid shape of a body, and what touching it does.',
  authored: false,
  fields: {
    response: choice(RESPONSES, {
      doc:
        '`physical` bounces with friction and spin. Two `simple` bodies bounce as perfectly elastic spheres. ' +
        '`explode` destroys this body. `sensor` reports the contact and pushes nothing.',
    }),
    restitution: number({ default: 0.3, min: 0, max: 1, doc: 'Bounciness, averaged over a pair.' }),
    friction: number({ default: 0.5, min: 0, doc: 'Grip, averaged over a pair.' }),
  },
  state: {
    model: integer({ default: 0, doc: "Index into the world's `PhysicsModels`." }),
    layers: integer({ default: 1, doc: 'A bit for each collision layer that it is on.' }),
    collidesWith: integer({ default: -1, doc: 'A bit for each layer that it can touch.' }),
  },
  onSpawn: (world, body, prefab): void => weighByDensity(world, body, prefab),
});

/** A prefab whose model has a density leaves its mass out, unless code has set one. */
function weighByDensity(world: World, body: Entity, prefab: Prefab): void {
  const given = valuesIn(prefab, RigidBody);
  if (!given || given.mass !== undefined) return;
  const model = world.resource(PhysicsModels)[world.readColumns(Collider).model[body]];
  const mass = massAtScale(model, world.readColumns(Transform).scale[body]);
  if (mass !== undefined) world.columns(RigidBody, body).mass[body] = mass;
}

/** Sent once for a pair, when its contact begins. */
export const Collision = defineEvent<{
  entity: EntityRef;
  other: EntityRef;
  /** As of the end of the tick: it has moved on with the heavier body. */
  point: ReadonlyVec3;
  /** From `entity` towards `other`. */
  normal: ReadonlyVec3;
  /** Along the normal, in N·s; 0 for a sensor. */
  impulse: number;
}>('collision', {
  reported: ['point', 'normal', 'impulse'],
  types: {
    entity: 'entity',
    other: 'entity',
    point: 'vector',
    normal: 'vector',
    impulse: 'number',
  },
});
