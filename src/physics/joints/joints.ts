/** The stage that turns the joints of the columns into compounds, and links for the solver. */
import { Joint } from '../../components/joint';
import type { Entity, World } from '../../ecs';
import type { Bodies } from '../bodies';
import type { PairCache } from '../narrow-phase/pair-cache';
import { Compounds } from './compounds';
import { isHolding, isWeld, Links } from './links';
import { makeJoints } from './make';

export class Joints {
  readonly compounds: Compounds;
  readonly links: Links;

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    pairCache: PairCache,
  ) {
    this.compounds = new Compounds(world, bodies, pairCache);
    this.links = new Links(world, bodies, pairCache);
  }

  /** Takes up the joints that have begun or ended, and the bodies that have been teleported. */
  review(): void {
    makeJoints(this.world, this.bodies.refresh());
    this.links.followTeleports();
  }

  /** Before the first tick, so that a write to one body of a compound already moves them all. */
  start(parts: readonly Entity[]): void {
    const { world } = this;
    this.compounds.update(
      this.holding.filter((joint) => isWeld(world, joint)),
      parts,
    );
    this.links.notePoses(this.holding);
  }

  gather(parts: readonly Entity[]): void {
    const { world, compounds, links, holding } = this;
    if (holding.length + parts.length + links.all.length === 0 && compounds.isEmpty) return;

    links.release();
    compounds.update(
      holding.filter((joint) => isWeld(world, joint)),
      parts,
    );
    compounds.gather();
    links.gather(holding.filter((joint) => !isWeld(world, joint)));
  }

  /** Once every body has moved. */
  endTick(): void {
    this.links.scatter();
    this.links.notePoses(this.holding);
  }

  private get holding(): Entity[] {
    const joints = this.world.query(Joint);
    if (joints.length === 0) return [];
    return [...joints].filter((joint) => isHolding(this.world, joint));
  }
}
