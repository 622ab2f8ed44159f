import { defineResource, TICK_SECONDS } from '../../ecs';
import type { World } from '../../ecs';
import { WorldSearch } from '../search/near-search';
import type { NearSearch } from '../search/near-search';
import { Clusters } from '../solver/clusters';
import { Detours } from './detours';
import { Heaps } from './heaps';
import { Joints } from './joints';
import { Roster } from './roster';
import { Timeline } from './timeline';

/** Moves the bodies that are near another or on a joint, and so cannot simply fly. */
export class Contacts {
  readonly roster: Roster;
  readonly clusters = new Clusters();
  readonly heaps = new Heaps();

  private readonly search: NearSearch;
  private readonly joints: Joints;
  private readonly detours: Detours;
  private readonly timeline: Timeline;

  constructor(private readonly world: World) {
    this.search = world.resource(WorldSearch);
    this.roster = new Roster(world, this.search.bodies);
    this.joints = new Joints(world, this.search.bodies, this.roster);
    this.detours = new Detours(this.search, this.roster);
    this.timeline = new Timeline(world, this.roster, this.clusters, this.detours);
    this.search.isSupported = (body): boolean =>
      this.roster.find(body)?.mover.cluster !== undefined;
    this.search.isCrowded = (body): boolean =>
      this.roster.find(body)?.mover.cluster?.isCrowd ?? false;
  }

  /** Takes up what controllers have done, before the search reads the columns. */
  beginTick(): void {
    this.roster.refreshParts();
    this.joints.dropBroken();
    for (const weld of this.joints.welds) weld.gather();
    this.heaps.settle(this.clusters.all, this.world.tick);
  }

  /** Takes every body in the roster to the end of the tick. */
  run(): void {
    this.roster.refreshPairs(this.search.pairs);
    this.timeline.run(this.heaps.all);
    for (const { mover } of this.roster.parts) mover.flyTo(TICK_SECONDS);
    for (const weld of this.joints.welds) weld.scatter();
  }

  /** Tells the search of the bodies that contacts or joints have steered in this tick. */
  endTick(): void {
    this.detours.endTick();
    for (const { offset, mover, entity } of this.roster.parts) {
      if (offset || mover.cluster) this.search.takeAsStray(entity);
    }
  }

  dispose(): void {
    this.clusters.dispose();
  }
}

export const WorldContacts = defineResource({
  create: (world) => new Contacts(world),
  dispose: (contacts) => contacts.dispose(),
});
