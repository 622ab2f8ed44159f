/** Parents and children. */
import { defineCache, defineComponent, entity, number, rotation, vector } from '../ecs';
import type { Entity, EntityOrRef, World } from '../ecs';
import type { DirtyRows } from '../ecs/dirty-rows';

/** On a child entity: its `parent`, and its pose in the parent's axes. */
export const Attached = defineComponent({
  tag: 'Attached',
  doc: 'Makes an entity move with a parent, and go when the parent does. A level nests the one in the other.',
  authored: false,
  fields: {
    parent: entity({ doc: 'The entity that it moves with.' }),
    position: vector({ unit: 'm', doc: "In the parent's axes." }),
    rotation: rotation({ doc: "In the parent's axes." }),
  },
  state: {
    parentScale: number({
      default: 0,
      doc: "The parent's scale when the child last followed it; 0 before that.",
    }),
  },
  onAnyDestroyed(world, parent): void {
    for (const child of world.resource(Hierarchy).childrenOf(parent)) world.destroy(child);
  },
});

/** The entity that this one is attached to, if any. */
export function parentOf(world: World, entity: EntityOrRef): Entity | undefined {
  if (!world.has(entity, Attached)) return undefined;
  return world.resolve(world.readColumns(Attached).parent[world.idOf(entity)]);
}

/** The top of an entity's chain of parents; itself if it has none. */
export function rootOf(world: World, entity: EntityOrRef): Entity {
  const parent = parentOf(world, entity);
  return parent === undefined ? world.idOf(entity) : rootOf(world, parent);
}

/** The entities that are attached directly to this one, by id. */
export function childrenOf(world: World, entity: EntityOrRef): Entity[] {
  const parent = world.resolve(entity);
  return parent === undefined ? [] : world.resource(Hierarchy).childrenOf(parent);
}

const Hierarchy = defineCache({ create: (world) => new ChildLists(world) });

/** Where an entity's links stand in its row. 0 is no entity. */
const PARENT = 0;
const FIRST_CHILD = 1;
const PREVIOUS = 2;
const NEXT = 3;
const ROW = 4;

/** Each parent's children as a linked list, which follows the writes to `Attached`. */
class ChildLists {
  private links = new Uint32Array(0);
  private readonly dirty: DirtyRows;

  constructor(private readonly world: World) {
    this.dirty = world.trackDirtyRows(Attached);
    this.dirty.markAll();
  }

  childrenOf(parent: Entity): Entity[] {
    this.update();
    const { links } = this;
    const children: Entity[] = [];
    for (let child = links[ROW * parent + FIRST_CHILD]; child; child = links[ROW * child + NEXT]) {
      if (parentOf(this.world, child) === parent) children.push(child);
    }
    // The list's own order depends on when it was asked for.
    return children.sort((a, b) => a - b);
  }

  private update(): void {
    const { world, dirty } = this;
    if (!dirty.isAll && dirty.rows.length === 0) return;

    const length = ROW * world.entities.idLimit;
    if (this.links.length < length) {
      const grown = new Uint32Array(2 * length);
      grown.set(this.links);
      this.links = grown;
    }
    if (dirty.isAll) for (const child of world.query(Attached)) this.relink(child);
    for (const child of dirty.rows) this.relink(child);
    dirty.clear();
  }

  private relink(child: Entity): void {
    const { links } = this;
    const row = ROW * child;
    const parent = parentOf(this.world, child) ?? 0;
    if (parent === links[row + PARENT]) return;
    if (links[row + PARENT]) this.unlink(child);
    links[row + PARENT] = parent;
    if (!parent) return;

    const next = links[ROW * parent + FIRST_CHILD];
    links[row + PREVIOUS] = 0;
    links[row + NEXT] = next;
    if (next) links[ROW * next + PREVIOUS] = child;
    links[ROW * parent + FIRST_CHILD] = child;
  }

  private unlink(child: Entity): void {
    const { links } = this;
    const previous = links[ROW * child + PREVIOUS];
    const next = links[ROW * child + NEXT];
    if (previous) links[ROW * previous + NEXT] = next;
    else links[ROW * links[ROW * child + PARENT] + FIRST_CHILD] = next;
    if (next) links[ROW * next + PREVIOUS] = previous;
  }
}
