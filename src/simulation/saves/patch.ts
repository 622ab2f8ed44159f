/**
 * Applies a patch to a saved world, as a three-way merge: what the flight has not changed takes the
 * level's new value, and what it has changed stays. The world keeps its ids, so references hold.
 */
import { Attached, childrenOf, parentOf } from '../../components/attached';
import { Collider } from '../../components/collider';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Entity, EntityRef, World } from '../../ecs';
import { addComponentTo, assemble, dismantle, removeBehaviour } from '../../ecs/assemble';
import type { Component } from '../../ecs/component';
import { EMPTY_PREFAB } from '../../ecs/prefab';
import { spawnScatters } from '../../level/create-world';
import { PREFAB_KEY, type Baseline, type LevelBaseline } from './baseline';
import type { Changes } from './changes';
import { isSame, isSameBehaviour, mergeBehaviour, takenFromPatch } from './entity-values';
import { ValueReader, type Behaviour, type RowValues } from './entity-values';
import { GONE } from './migrate';

const BODY_PARTS: readonly Component[] = [Transform, RigidBody, Collider, Attached];

export class Patch {
  /** The world's entities, by the one in the old baseline that they came from. */
  private readonly copies = new Map<Entity, Entity[]>();
  private readonly removed = new Set<EntityRef>();
  private readonly flown: ValueReader;

  constructor(
    private readonly world: World,
    private readonly before: Baseline,
    private readonly after: LevelBaseline,
    private readonly changes: Changes,
  ) {
    this.flown = new ValueReader(world, true);
    for (let entity = 1; entity < world.entities.idLimit; entity++) {
      const source = world.resolve(entity) && before.sourceOf(world, entity);
      world.entities.setOrigin(entity, 0);
      if (!source) continue;
      if (!this.copies.has(source)) this.copies.set(source, []);
      this.copies.get(source)!.push(entity);
    }
  }

  /** Gives the entities that it removed. New ones come first, so that fields can name them. */
  apply(): ReadonlySet<EntityRef> {
    const { world, before, after } = this;
    this.addEntities();
    for (const [source, copies] of this.copies) {
      const key = before.keys.get(source)!;
      const match = after.find(key);
      if (match !== undefined) this.update(copies, source, match);
    }
    for (const [source, copies] of this.copies) {
      if (this.isRemoved(source)) for (const copy of copies) this.remove(copy);
    }
    this.dropMissingAssets();
    this.choosePlayer();
    world.flush();
    return this.removed;
  }

  private addEntities(): void {
    const { world, before, after, changes } = this;
    for (const source of after.placed) {
      if (before.find(after.keys.get(source)!) !== undefined) continue;
      this.welcome(() => world.spawn(after.prefabs.get(source)!), source);
    }
    for (const [key, plan] of after.scatters) {
      if (before.find(key) !== undefined) continue;
      spawnScatters(world, [plan]);
      changes.note('Added', 'a scatter');
      changes.touchesBodies = true;
    }
  }

  /** Spawns an entity with its descendants, which come in the same order as in the baseline. */
  private welcome(spawn: () => void, source: Entity): void {
    const { world, after } = this;
    world.spawned.clear();
    spawn();
    for (const entity of world.spawned) {
      world.entities.setOrigin(entity, after.world.entities.origins[source++]);
      this.noteEntity('Added', entity);
    }
  }

  private update(copies: readonly Entity[], source: Entity, match: Entity): void {
    const { world, before, after } = this;
    for (const copy of copies) world.entities.setOrigin(copy, after.world.entities.origins[match]);

    const [was, now] = [new ValueReader(before.world), new ValueReader(after.world)];
    const [oldParts, newParts] = [was.components(source), now.components(match)];
    for (const part of new Set([...oldParts.keys(), ...newParts.keys()])) {
      const [oldValues, newValues] = [oldParts.get(part), newParts.get(part)];
      if (isSame(oldValues, newValues)) continue;
      for (const copy of copies) this.updateComponent(copy, part, oldValues, newValues);
    }

    const [oldBehaviour, newBehaviour] = [was.behaviour(source), now.behaviour(match)];
    if (!isSameBehaviour(oldBehaviour, newBehaviour)) {
      for (const copy of copies) this.updateBehaviour(copy, oldBehaviour, newBehaviour);
    }

    for (const child of childrenOf(after.world, match)) {
      if (before.find(after.keys.get(child)!) !== undefined) continue;
      for (const copy of copies) this.addChild(copy, child);
    }
  }

  private updateComponent(
    entity: Entity,
    part: Component,
    before: RowValues | undefined,
    after: RowValues | undefined,
  ): void {
    const { world } = this;
    // The flight has added or removed it itself.
    if (world.has(entity, part) !== (before !== undefined)) return;

    if (!after) {
      world.remove(entity, part);
    } else if (!before) {
      addComponentTo(world, entity, part, after);
    } else {
      const taken = takenFromPatch(before, after, this.flown.component(entity, part));
      if (Object.keys(taken).length === 0) return;
      Object.assign(world.get(entity, part), taken);
    }
    this.changes.note('Updated from the level', this.labelOf(entity));
    this.changes.touchesBodies ||= BODY_PARTS.includes(part);
  }

  private updateBehaviour(entity: Entity, before: Behaviour, after: Behaviour): void {
    const { world } = this;
    const flown = this.flown.behaviour(entity);
    const merged = mergeBehaviour(before, after, flown);
    if (isSameBehaviour(flown, merged)) return;

    const controllers = [...merged.controllers.values()];
    removeBehaviour(world, entity);
    assemble(world, entity, { ...EMPTY_PREFAB, controllers, lists: merged.lists });
    world.controllers.on(entity).forEach((each, i) => (each.enabled = controllers[i].enabled));
    this.changes.note('Updated from the level', this.labelOf(entity));
  }

  private addChild(parent: Entity, source: Entity): void {
    const { world, after } = this;
    if (!world.has(parent, Transform)) return;
    const holder = { ...EMPTY_PREFAB, children: [after.prefabs.get(source)!] };
    this.welcome(() => Transform.onSpawn!(world, parent, holder), source);
  }

  /** What was spawned from a prefab stays, even if the prefab has gone. */
  private isRemoved(source: Entity): boolean {
    const { before, after } = this;
    const key = before.keys.get(source)!;
    if (after.find(key) !== undefined) return false;
    if (!key.startsWith(PREFAB_KEY)) return true;
    const parent = parentOf(before.world, source);
    return parent !== undefined && after.find(before.keys.get(parent)!) !== undefined;
  }

  /** It is not destroyed, so nothing explodes and no goal counts it. */
  private remove(entity: Entity): void {
    const { world } = this;
    if (world.resolve(entity) === undefined) return;
    this.noteEntity('Removed', entity);
    for (const child of childrenOf(world, entity)) this.remove(child);
    this.removed.add(world.refer(entity));
    dismantle(world, entity);
  }

  private dropMissingAssets(): void {
    const { world } = this;
    const { model } = world.readColumns(Collider);
    for (const entity of world.query(Collider)) if (model[entity] === GONE) this.remove(entity);
    const { mesh } = world.readColumns(Renderable);
    for (const entity of world.query(Renderable)) {
      if (mesh[entity] === GONE) world.remove(entity, Renderable);
    }
  }

  private choosePlayer(): void {
    const { world, before, after } = this;
    const [was, now] = [before, after].map(({ keys, world: { player, entities } }) =>
      keys.get(entities.idOf(player)),
    );
    if (was === now || now === undefined) return;
    const origin = after.world.entities.origins[after.find(now)!];
    const player = world.resolve(world.entities.origins.indexOf(origin));
    if (player !== undefined) world.player = world.refer(player);
  }

  private noteEntity(heading: string, entity: Entity): void {
    this.changes.note(heading, this.labelOf(entity));
    this.changes.touchesBodies ||= this.world.has(entity, RigidBody);
  }

  private labelOf(entity: Entity): string {
    const name = this.world.nameOf(entity);
    return name ? `"${name}"` : 'entities with no name';
  }
}
