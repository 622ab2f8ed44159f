/** An edit in a recording names its entity, since ids shift when the level is edited. */
import * as v from 'valibot';
import { Joint } from '../../components/joint';
import type { Entity, World } from '../../ecs';
import type { Edit } from '../../ecs/input';
import type { Level } from '../../level/level';
import { editedValue } from '../edit';
import { baselineOf } from '../saves/baseline';
import { isSame } from '../saves/entity-values';

export const recordedEditSchema = v.object({
  /** The id, which only format 1 has to go by. */
  entity: v.number(),
  name: v.optional(v.string()),
  /** The key of what it was made from (see `Baseline`); empty if code made it. */
  source: v.optional(v.string()),
  /** With no name, which of the living entities from that source it is. */
  copy: v.optional(v.number()),
  tag: v.string(),
  index: v.number(),
  field: v.string(),
  value: v.string(),
});

export type RecordedEdit = v.InferOutput<typeof recordedEditSchema>;

/** No entity has this id, so the edit is refused. */
const NOBODY = 0;

export function recordEdit(world: World, level: Level, edit: Edit): RecordedEdit {
  const entity = world.resolve(edit.entity) ?? NOBODY;
  const baseline = baselineOf(level);
  const source = baseline.keys.get(baseline.sourceOf(world, entity) ?? NOBODY) ?? '';
  const name = world.nameOf(entity);
  if (name && world.find(name) === entity) return { ...edit, name, source };
  return { ...edit, source, copy: copiesOf(world, level, source).indexOf(entity) };
}

export function replayEdit(world: World, level: Level, recorded: RecordedEdit): Edit {
  const { name, source, copy = 0, ...edit } = recorded;
  if (source === undefined) return { ...edit, entity: pastJoints(level, edit.entity) };
  const entity = name === undefined ? copiesOf(world, level, source)[copy] : world.find(name);
  return { ...edit, entity: entity ?? NOBODY };
}

/** In format 1 a joint had no id. Those of a level now follow its other placed entities. */
function pastJoints(level: Level, id: Entity): Entity {
  const { world, placed } = baselineOf(level);
  const joints = placed.filter((entity) => world.has(entity, Joint));
  return id >= joints[0] ? id + joints.length : id;
}

function copiesOf(world: World, level: Level, source: string): Entity[] {
  const baseline = baselineOf(level);
  const original = baseline.find(source);
  if (source !== '' && original === undefined) return [];
  return [...world.entities.origins.keys()].filter(
    (entity) => world.resolve(entity) && baseline.sourceOf(world, entity) === original,
  );
}

/** True if the two levels give the edited field different values, or only one has its entity. */
export function isOverruled(edit: RecordedEdit, before: Level, after: Level): boolean {
  const [was, now] = [before, after].map((level) => {
    const baseline = baselineOf(level);
    const entity = baseline.find(edit.source ?? '');
    return entity === undefined ? undefined : [editedValue(baseline.world, { ...edit, entity })];
  });
  return !isSame(was, now);
}
