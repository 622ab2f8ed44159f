import { modelOf } from '../../../components/body';
import { Collider } from '../../../components/collider';
import { Transform } from '../../../components/transform';
import { text } from '../../../ecs';
import type { ElementNode, Entity, World } from '../../../ecs';
import { massAtScale } from '../../../shapes/physics-model';
import { draftNode } from './draft';
import type { Draft, Texts } from './draft';
import type { XmlWriter } from './xml-writer';

export const NAME = text({ default: '', doc: 'A name that the level declares.' });

/** A mass this near to what its density gives has only been rounded, not edited. */
const ROUNDING = 1e-9;

/**
 * Names the meshes, physics models and controllers of an entity. Others may share them, so those
 * that differ from the level's are declared anew.
 */
export class Declarations {
  readonly added: Draft[] = [];

  constructor(
    private readonly world: World,
    private readonly elements: readonly ElementNode[],
    private readonly writer: XmlWriter,
  ) {}

  /** Empty for the mesh of a body that is drawn as its shapes. */
  nameMesh(name: string): string {
    return this.nodes('Mesh').some(({ values }) => values.name === name) ? name : '';
  }

  namePhysicsModel(body: Entity, live: Texts): string {
    const { world } = this;
    const declared = draftNode(world, this.nodes('PhysicsModel')[world.get(body, Collider).model]);
    const texts = { ...declared.texts, ...live };
    const mass = massAtScale(modelOf(world, body), world.get(body, Transform).scale);
    if (mass !== undefined) {
      if (Math.abs(Number(live.mass) / mass - 1) < ROUNDING) texts.mass = declared.texts.mass;
      else texts.density = '';
    }
    return this.name(texts.name, { ...declared, texts }, declared);
  }

  /** One that code attached has no name, and is not in the level. */
  nameController(live: Draft, name = live.tag): string {
    const node = this.nodes(live.tag).find(({ values }) => values.name === name);
    return this.name(name, live, node && draftNode(this.world, node));
  }

  private name(original: string, live: Draft, declared?: Draft): string {
    if (declared && this.writer.write(live) === this.writer.write(declared)) return original;

    const taken = new Set([
      ...this.elements.map(({ values }) => values.name),
      ...this.added.map(({ texts }) => texts.name),
    ]);
    let copy = 2;
    while (taken.has(`${original}-${copy}`)) copy++;
    const name = `${original}-${copy}`;
    this.added.push({
      ...live,
      fields: { name: NAME, ...live.fields },
      texts: { ...live.texts, name },
    });
    return name;
  }

  private nodes(tag: string): ElementNode[] {
    return this.elements.filter(({ declaration }) => declaration.tag === tag);
  }
}
