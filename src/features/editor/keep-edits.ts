/** Writes what the inspector has changed in a flight to the elements that it came from. */
import { parentOf } from '../../components/attached';
import { modelOf, poseOf } from '../../components/body';
import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import type { Edit as FlightEdit } from '../../ecs/input';
import type { Level } from '../../level/level';
import { composePoses, createPose, invertPose } from '../../math/pose';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { massAtScale } from '../../shapes/physics-model';
import { readEdited } from '../../simulation/edit';
import type { Flight } from '../../simulation/flight';
import { partsOf, type Part } from '../inspector/editor';
import { GestureError, insertElement, setAttributes, setWorldPoses } from './gestures';
import type { Edit, Value } from './gestures';
import { LoadedLevel } from './loaded-level';
import type { Session } from './session';
import type { LevelElement } from './text/element';
import { isSameBytes } from './text/encoding';
import { axesOf, isPlaced, toLocal, toWorld, WORLD_AXES, type Axes } from './text/poses';
import { basesOf, findParts, inOtherHand, isVector, numberOf } from './text/values';
import { parseNumber, textOf } from './text/values';

/** Enough for any tuning, without the noise of a slider. */
const DIGITS = 6;

/** A flight's places are those of the text that it started from, whatever has been kept since. */
const loadedLevels = new WeakMap<Level, LoadedLevel>();

/** Gives the elements that it has changed, in words. */
export function keepEdits(
  edit: Edit,
  session: Session,
  { world, level }: Pick<Flight, 'world' | 'level'>,
  edits: readonly FlightEdit[],
): string[] {
  const loaded = loadedLevels.get(level) ?? match(session, level);
  loadedLevels.set(level, loaded);
  const changed = edits.map((each) => {
    const source = loaded.sourceOf(world, each.entity);
    if (!source?.exists) throw new GestureError('The level does not write this entity.');
    edit.flush();
    return new Keeper(edit, world, source, each).keep();
  });
  return [...new Set(changed)].map(({ tag, name }) => (name ? `<${tag} "${name}">` : `<${tag}>`));
}

function match({ text }: Session, level: Level): LoadedLevel {
  const isFlown = text.files.every(({ path, bytes }) => {
    const flown = level.files.get(path);
    return flown && isSameBytes(flown, bytes);
  });
  if (isFlown) return new LoadedLevel(level, text);
  throw new GestureError('The level has edits that this flight lacks. Fly it from the editor.');
}

/** Keeps one edit. */
class Keeper {
  constructor(
    private readonly edit: Edit,
    private readonly world: World,
    /** The element that writes the entity. */
    private readonly source: LevelElement,
    private readonly tuned: FlightEdit,
  ) {}

  keep(): LevelElement {
    const { source, tuned } = this;
    if (tuned.tag === Transform.tag) return this.keepPose();
    const element = this.findElement();
    if (!element?.rule?.fields[tuned.field])
      throw new GestureError(`A level cannot write ${tuned.tag}.${tuned.field} here.`);

    const density = tuned.field === 'mass' && element !== source && numberOf(element, 'density');
    if (density) setAttributes(this.edit, element, { density: this.densityFor(density) });
    else setAttributes(this.edit, element, { [tuned.field]: this.valueFor(element) });
    return element;
  }

  private findElement(): LevelElement | undefined {
    const { source, world } = this;
    const { entity, tag, index, field } = this.tuned;
    const declared = (kind: string, name = ''): LevelElement | undefined =>
      source.file.level.declared(kind).get(name);
    const isTuned = (part: Part): boolean => part.declaration.tag === tag && part.index === index;
    const parts = partsOf(world, entity);

    const owner = parts.find((part) => part.attachment && [part, ...part.rows].some(isTuned));
    if (owner) {
      const controller = declared('controller', owner.attachment!.name);
      if (isTuned(owner)) return controller;
      const row = owner.rows
        .filter(({ declaration }) => declaration.tag === tag)
        .findIndex(isTuned);
      return controller?.children.filter(({ rule }) => rule?.tag === tag)[row];
    }

    const rule = source.file.level.grammar.find(tag);
    if (!rule || rule === source.rule) {
      const isOfModel = !source.rule?.fields[field] && [RigidBody.tag, Collider.tag].includes(tag);
      return isOfModel ? declared('PhysicsModel', textOf(source, 'physicsModel')) : source;
    }
    if (rule.once) {
      const own = source.children.find((child) => child.rule === rule);
      return own ?? insertElement(this.edit, { parent: source }, { tag });
    }
    const row = parts.filter(({ declaration }) => declaration.tag === tag).findIndex(isTuned);
    const lineage = [source, ...basesOf(source)].reverse();
    return lineage.flatMap(({ children }) => children.filter((child) => child.rule === rule))[row];
  }

  private valueFor(element: LevelElement): Value | undefined {
    const { field: key, value } = this.tuned;
    const field = element.rule!.fields[key];
    const text = value.trim();
    if (text === '') return undefined;
    if (field.kind === 'number') return short(parseNumber(text)!);
    if (!isVector(field)) return text;
    const parts = findParts(text)!.map((part) => short(parseNumber(part.text)!));
    return inOtherHand(element, key, parts);
  }

  /** The model's mass follows from its density, so that is what changes. */
  private densityFor(density: number): number {
    const { world, tuned } = this;
    const { scale } = world.get(tuned.entity, Transform);
    const mass = massAtScale({ ...modelOf(world, tuned.entity), density }, scale)!;
    return short((density * parseNumber(tuned.value.trim())!) / mass);
  }

  /** A child keeps its place on its parent, wherever that has flown. */
  private keepPose(): LevelElement {
    const { edit, world, source: element, tuned } = this;
    const key = tuned.field as keyof typeof Transform.fields;
    const value = readEdited(world, tuned.value.trim(), Transform.fields[key]);
    const parent = parentOf(world, tuned.entity);
    if (parent === undefined && !isPlaced(element))
      throw new GestureError('This entity is placed by what spawns or scatters it.');

    const flown = parent === undefined ? WORLD_AXES : axesIn(world, parent);
    const written = parent === undefined ? WORLD_AXES : axesOf(element, 'position');
    const pose = createPose();
    if (key === 'position') {
      const position = toWorld(written, toLocal(flown, value as ReadonlyVec3));
      setWorldPoses(edit, [{ element, position }]);
    } else if (key === 'rotation') {
      composePoses(pose, written, invertPose(pose, flown));
      composePoses(pose, pose, { ...pose, rotation: value as ReadonlyQuat });
      setWorldPoses(edit, [{ element, rotation: pose.rotation }]);
    } else {
      setWorldPoses(edit, [{ element, scale: ((value as number) / flown.scale) * written.scale }]);
    }
    return element;
  }
}

function axesIn(world: World, entity: Entity): Axes {
  return { ...poseOf(world, entity), scale: world.get(entity, Transform).scale };
}

function short(value: number): number {
  return Math.abs(value) < 10 ** DIGITS ? Number(value.toPrecision(DIGITS)) : Math.round(value);
}
