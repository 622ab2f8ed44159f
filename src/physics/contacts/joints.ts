import { Collider } from '../../components/collider';
import type { Entity, EntityRef, World } from '../../ecs';
import { Fault } from '../../ecs/events';
import { Joint } from '../../elements/joint';
import type { Bodies } from '../bodies';
import type { Roster } from './roster';
import { Weld } from './weld';

type Link = readonly [EntityRef, EntityRef];

/** The level's joints, and the welds that they make. */
export class Joints {
  welds: Weld[] = [];

  private links: Link[];

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly roster: Roster,
  ) {
    this.links = [];
    for (const { values, place } of world.elements(Joint)) {
      const link: Link = [
        world.entities.referByName(values.a),
        world.entities.referByName(values.b),
      ];
      if (this.holds(link)) this.links.push(link);
      else
        world.emit(Fault, { message: `the Joint at ${place.file}:${place.line} needs two bodies` });
    }
    this.weld();
  }

  /** A joint ends with either of its bodies. */
  dropBroken(): void {
    if (this.links.every((link) => this.holds(link))) return;
    this.links = this.links.filter((link) => this.holds(link));
    for (const weld of this.welds) weld.dissolve();
    this.weld();
  }

  private holds(link: Link): boolean {
    return link.every((ref) => {
      const entity = this.world.resolve(ref);
      return entity !== undefined && this.world.has(entity, Collider);
    });
  }

  private weld(): void {
    const groups = new Map<Entity, Entity[]>();
    for (const link of this.links) {
      const [one, other] = link.map((ref) => {
        const entity = this.world.resolve(ref)!;
        return groups.get(entity) ?? [entity];
      });
      const joined = one === other ? one : [...one, ...other];
      for (const entity of joined) groups.set(entity, joined);
    }
    this.welds = [...new Set(groups.values())].map(
      (group) =>
        new Weld(
          this.bodies,
          group.map((entity) => this.roster.partOf(entity)),
        ),
    );
  }
}
