/** Moves and turns nested entities over time. */
import { Attached } from '../../components/attached';
import { moveChild } from '../../components/relative-motion';
import { choice, defineComponent, integer, number, TICK_SECONDS, vector } from '../../ecs';
import type { Entity, EntityOrRef, System, Values, World } from '../../ecs';
import { Fault } from '../../ecs/events';
import { fromRotationVector } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';

/** Each gives the share of the way that has been gone after a share of the time. */
const EASINGS = {
  linear: (time: number) => time,
  smooth: (time: number) => time * time * (3 - 2 * time),
  in: (time: number) => time * time,
  out: (time: number) => time * (2 - time),
};

/** A sum of ticks may fall short of a whole run by this much. */
const ROUNDING = 1e-9;

/** What the component and the action share. */
export const ANIMATION_FIELDS = {
  move: vector({ unit: 'm', doc: "How far it goes in a run, in its parent's axes." }),
  turn: vector({
    unit: 'deg',
    mirror: 'axial',
    doc: 'How far it turns in a run, about this direction in its own axes. It may be over 360.',
  }),
  seconds: number({ default: 1, above: 0, unit: 's', doc: 'The length of a run.' }),
  easing: choice(['smooth', 'linear', 'in', 'out'], {
    doc: '`in` starts gently, `out` stops gently, and `smooth` does both.',
  }),
  repeat: choice(['once', 'loop', 'alternate'], {
    doc: 'A `loop` goes on from where each run ends, and `alternate` goes there and back.',
  }),
};

const { easing, repeat } = ANIMATION_FIELDS;

/** On a nested entity while it is animated. */
export const Animation = defineComponent({
  tag: 'Animation',
  doc: 'Keeps a nested entity moving or turning on its parent, as a radar dish does. It pushes what is in its way.',
  fields: {
    ...ANIMATION_FIELDS,
    easing: { ...easing, default: 'linear' } as typeof easing,
    repeat: { ...repeat, default: 'loop' } as typeof repeat,
  },
  state: {
    runs: number({ default: 0, doc: 'How many it will have made after the next tick.' }),
    movedAt: integer({ default: -1, doc: 'The tick in which it was last sent on.' }),
  },
});

/** Starts an animation of a nested entity, in place of any other. By default it is smooth, and runs once. */
export function animate(
  world: World,
  child: EntityOrRef,
  settings: Partial<Values<typeof Animation.fields>>,
): void {
  if (!world.has(child, Attached)) throw new Error(notNested(world, child));
  world.add(child, Animation, { easing: 'smooth', repeat: 'once', ...settings });
  advance(world, world.idOf(child));
}

function advanceAll(world: World): void {
  for (const entity of world.query(Animation)) {
    if (world.has(entity, Attached)) {
      if (world.readColumns(Animation).movedAt[entity] !== world.tick) advance(world, entity);
      continue;
    }
    // One that has run has been detached since, which ends it.
    if (world.get(entity, Animation).movedAt < 0)
      world.emit(Fault, { entity, message: notNested(world, entity) });
    world.remove(entity, Animation);
  }
}

export const animationSystem: System = { name: 'animation', start: advanceAll, update: advanceAll };

/** Sends it on its way through the next tick. It goes by steps, so code may move it meanwhile. */
function advance(world: World, entity: Entity): void {
  const self = world.get(entity, Animation);
  if (self.repeat === 'once' && self.runs > 1 - ROUNDING) return world.remove(entity, Animation);

  const before = progressOf(self);
  self.runs += TICK_SECONDS / Math.max(self.seconds, TICK_SECONDS);
  self.movedAt = world.tick;
  const share = progressOf(self) - before;

  const { position, rotation, parentScale } = world.get(entity, Attached);
  const turn = fromRotationVector(quat.create(), vec3.scale(vec3.create(), self.turn, share));
  moveChild(world, entity, {
    position: vec3.scaleAndAdd(vec3.create(), position, self.move, share * (parentScale || 1)),
    rotation: quat.multiply(turn, rotation, turn),
  });
}

/** How far it has gone in all, in runs. */
function progressOf(self: { runs: number; easing: keyof typeof EASINGS; repeat: string }): number {
  const { runs, repeat } = self;
  const ease = EASINGS[self.easing];
  if (repeat === 'once') return ease(Math.min(runs, 1));
  if (repeat === 'loop') return Math.floor(runs) + ease(runs % 1);
  return ease(1 - Math.abs(1 - (runs % 2)));
}

function notNested(world: World, entity: EntityOrRef): string {
  return `${world.nameOf(entity) ?? 'the entity'} is not nested in another, so it cannot be animated`;
}
