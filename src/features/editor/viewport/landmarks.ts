/** What the viewport marks because the scene does not show it. It holds until the level changes. */
import { Gravity } from '../../../components/gravity';
import { Renderable } from '../../../components/renderable';
import { Transform } from '../../../components/transform';
import type { World } from '../../../ecs';
import { isList } from '../../../ecs/component';
import type { LoadedLevel } from '../loaded-level';
import type { LevelElement } from '../text/element';
import type { LevelText } from '../text/level-text';
import { isEntityElement } from '../text/poses';
import { numberOf, textOf } from '../text/values';
import type { Handle, Handles } from './handles';

/** Places that are flown through in order: a controller's targets, or the gates of a race. */
export interface Course {
  /** The controller, or the element that lists the gates. */
  readonly owner: LevelElement;
  readonly points: readonly Handle[];
  readonly isClosed: boolean;
  /** Set for gates, which are discs that face along their X. */
  readonly gateRadius?: number;
}

export class Landmarks {
  /** Those that are always on show. */
  readonly handles: Handle[] = [];
  readonly courses: Course[] = [];
  /** The entities that have `Gravity`. */
  readonly wells: Handle[] = [];

  constructor(text: LevelText, all: Handles, shown?: { world: World; loaded: LoadedLevel }) {
    for (const element of text.elements) {
      if (isEntityElement(element)) continue;
      for (const handle of all.of(element)) this.handles.push(handle);
      this.addWaypoints(element, all);
      this.addGates(element, all);
    }
    if (shown) this.addEntities(shown.world, shown.loaded, all);
  }

  /** The rows of a controller's list, if they have places. */
  private addWaypoints(owner: LevelElement, all: Handles): void {
    const declaration = owner.rule?.declaration;
    if (declaration?.type !== 'controller') return;
    for (const list of Object.values(declaration.lists).filter(isList)) {
      const rows = owner.children.filter((child) => child.is(list));
      const points = rows.flatMap((row) => all.of(row).slice(0, 1));
      const loops = textOf(owner, 'loop') ?? String(declaration.fields.loop?.default);
      const isClosed = /^(true|1)$/i.test(loops) && points.length > 2;
      if (points.length > 0) this.courses.push({ owner, points, isClosed });
    }
  }

  private addGates(owner: LevelElement, all: Handles): void {
    if (owner.rule?.fields.gates?.kind !== 'references') return;
    const entities = owner.file.level.declared('Entity');
    const points = (textOf(owner, 'gates') ?? '')
      .split(/\s+/)
      .flatMap((name) => entities.get(name) ?? [])
      .flatMap((gate) => (isEntityElement(gate) ? all.of(gate) : []));
    const isClosed = (numberOf(owner, 'laps') ?? 1) > 1 && points.length > 2;
    const gateRadius = numberOf(owner, 'radius') ?? 0;
    if (points.length > 0) this.courses.push({ owner, points, isClosed, gateRadius });
  }

  private addEntities(world: World, loaded: LoadedLevel, all: Handles): void {
    const { visible } = world.readColumns(Renderable);
    for (const entity of world.query(Transform)) {
      const isWritten = world.entities.origins[entity] > 0;
      if (!isWritten) continue;
      const isUnseen = !world.has(entity, Renderable) || !visible[entity];
      const isWell = world.has(entity, Gravity);
      const element = (isUnseen || isWell) && loaded.sourceOf(world, entity);
      if (!element || !element.exists || !isEntityElement(element)) continue;
      this.handles.push(...all.of(element));
      if (isWell) this.wells.push(...all.of(element));
    }
  }
}
