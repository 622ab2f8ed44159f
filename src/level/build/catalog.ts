/** The meshes, physics models and controllers that a level declares, ready for its entities. */
import type { Collider } from '../../components/collider';
import type { RigidBody } from '../../components/rigid-body';
import type { ComponentValues } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import { nodesOf, type ElementNode } from '../../ecs/element';
import type { ControllerSetup } from '../../ecs/prefab';
import type { Mesh } from '../../meshes/mesh';
import { createPhysicsModel, type PhysicsModel } from '../../shapes/physics-model';
import type { Problems } from '../diagnostic';
import { DEFAULT_LAYER, Mesh as MeshElement, PhysicsModel as ModelElement } from '../elements';
import { possibleInertia, type ModelNode, type ShapeNode } from '../elements';
import type { LevelFiles } from '../files';
import type { LevelNode } from '../read/reader';
import { didYouMean, quote } from '../wording';
import { MeshCache } from './mesh-cache';
import { buildMeshes } from './meshes';
import { buildShape, meshOfShapes, UNIT_SPHERE } from './shapes';

/** What a `<PhysicsModel>` gives to each of its bodies. */
interface BodyParts {
  readonly body: ComponentValues<typeof RigidBody>;
  readonly collider: ComponentValues<typeof Collider>;
  /** For a body with no mesh of its own. */
  readonly shapesMesh: Mesh;
}

export class Catalog {
  readonly models: PhysicsModel[] = [];
  readonly bodies = new Map<string, BodyParts>();
  readonly controllers = new Map<string, ControllerSetup>();
  private readonly drawn = new Map<Mesh, number>();

  private constructor(readonly meshes: ReadonlyMap<string, Mesh>) {}

  /** Builds what has no error so far, so that one pass finds the errors in that too. */
  static async build(
    nodes: readonly LevelNode[],
    files: LevelFiles,
    problems: Problems,
    cache = new MeshCache(),
  ): Promise<Catalog> {
    const sound = nodes.filter((node) => node.isSound);
    const meshes = await buildMeshes(nodesOf(sound, MeshElement), files, problems, cache);
    const catalog = new Catalog(meshes);
    const layers = layerBits(nodesOf(nodes, ModelElement), problems);
    for (const node of nodesOf(sound, ModelElement)) catalog.addModel(node, layers, problems);
    for (const node of sound) {
      if (node.declaration.type === 'controller') catalog.addController(node, node.declaration);
    }
    return catalog;
  }

  /** The meshes that `indexOf` was asked about. Those used only for shapes are not among them. */
  get drawnMeshes(): Mesh[] {
    return [...this.drawn.keys()];
  }

  indexOf(mesh: Mesh): number {
    if (!this.drawn.has(mesh)) this.drawn.set(mesh, this.drawn.size);
    return this.drawn.get(mesh)!;
  }

  private addModel(node: ModelNode, layers: Layers, problems: Problems): void {
    const masks = masksOf(node, layers, problems);
    const listed = node.children.map((child) =>
      buildShape(child as ShapeNode, this.meshes, problems),
    );
    if (!listed.every((shape) => shape !== undefined)) return;
    const shapes = listed.length > 0 ? listed : [UNIT_SPHERE];

    const { name, type, mass, density, centerOfMass, drag, angularDrag } = node.values;
    const { response, restitution, friction } = node.values;
    const inertia = node.values.inertia && possibleInertia(node.values.inertia);
    this.bodies.set(name, {
      body: { type, mass: density === undefined ? mass : undefined, drag, angularDrag },
      collider: { response, restitution, friction, ...masks, model: this.models.length },
      shapesMesh: meshOfShapes(name, shapes, response === 'sensor'),
    });
    this.models.push(createPhysicsModel({ shapes, centerOfMass, inertia, mass, density }));
  }

  private addController(node: ElementNode, controller: Controller): void {
    const lists: Record<string, ElementNode['values'][]> = {};
    const places: Record<string, ElementNode['place'][]> = {};
    for (const [key, list] of Object.entries(controller.lists)) {
      const rows = node.children.filter((child) => child.declaration === list);
      lists[key] = rows.map((row) => row.values);
      places[key] = rows.map((row) => row.place);
    }
    const { name, ...values } = node.values as { name: string };
    const setup = { controller, name, values, lists, places: { self: node.place, lists: places } };
    this.controllers.set(name, setup);
  }
}

/** A collider keeps its layers as the bits of one integer. */
const MAX_LAYERS = 32;
const ALL_LAYERS = -1;

type Layers = ReadonlyMap<string, number>;
type Masks = Record<'layers' | 'collidesWith', number>;

/** Gives each collision layer that a level names a bit. A layer exists once a model is on it. */
function layerBits(models: readonly ModelNode[], problems: Problems): Layers {
  const bits = new Map([[DEFAULT_LAYER, 1]]);
  for (const { values, given } of models) {
    for (const name of values.layers) {
      if (bits.has(name)) continue;
      if (bits.size === MAX_LAYERS) {
        const message = `layers: ${quote(name)} is over the limit of ${MAX_LAYERS} layers`;
        problems.error(given.get('layers')!, message);
      }
      bits.set(name, 1 << bits.size);
    }
  }
  return bits;
}

function masksOf({ values, given }: ModelNode, bits: Layers, problems: Problems): Masks {
  const { layers, collidesWith } = values;
  for (const name of collidesWith?.filter((each) => !bits.has(each)) ?? []) {
    const advice = didYouMean(name, bits.keys());
    const message = `collidesWith: no model is on a layer named ${quote(name)}${advice}`;
    problems.error(given.get('collidesWith')!, message);
  }
  const maskOf = (names: readonly string[]): number =>
    names.reduce((mask, name) => mask | (bits.get(name) ?? 0), 0);
  return { layers: maskOf(layers), collidesWith: collidesWith ? maskOf(collidesWith) : ALL_LAYERS };
}
