import { Attached } from '../../../components/attached';
import { Collider } from '../../../components/collider';
import { Renderable } from '../../../components/renderable';
import { RigidBody } from '../../../components/rigid-body';
import { Transform } from '../../../components/transform';
import type { ElementNode, Entity, World } from '../../../ecs';
import { vec3 } from '../../../math/vector';
import type { Mesh } from '../../../meshes/mesh';
import type { Editor } from '../editor';
import { partsOf } from '../parts';
import { meshNameOf } from '../search';
import { Declarations, NAME } from './declarations';
import { draftPart, writeValues } from './draft';
import type { Draft, Texts } from './draft';
import { XmlWriter } from './xml-writer';

export interface LevelData {
  readonly path: string;
  readonly elements: readonly ElementNode[];
  readonly meshes: readonly Mesh[];
}

const { velocity, angularVelocity } = RigidBody.fields;
const NAMES = { name: NAME, mesh: NAME, physicsModel: NAME, controller: NAME };
const RIDER_FIELDS = { ...NAMES, ...Transform.fields, ...Renderable.fields };
const ENTITY_FIELDS = { ...RIDER_FIELDS, velocity, angularVelocity };

/** The entity as it is now, as XML that can take its place in the level. */
export function entityToXml(editor: Editor, level: LevelData, root: Entity): string {
  const { world } = editor;
  const writer = new XmlWriter(world, level.path);
  const declarations = new Declarations(world, level.elements, writer);

  function draftEntity(entity: Entity): Draft {
    const controllers: string[] = [];
    const children: Draft[] = [];
    const core: Record<string, Texts> = {};
    for (const part of partsOf(world, entity)) {
      const { declaration, setup } = part;
      const draft = draftPart(editor, part);
      if (declaration.type === 'controller')
        controllers.push(declarations.nameController(draft, setup!.name));
      else if (declaration.authored) children.push(draft);
      else core[draft.tag] = draft.texts;
    }

    const isBody = world.has(entity, Collider);
    const texts = {
      ...core.Transform,
      ...core.RigidBody,
      ...core.Renderable,
      name: world.nameOf(entity) ?? '',
      mesh: declarations.nameMesh(meshNameOf(world, level, entity)),
      physicsModel: isBody
        ? declarations.namePhysicsModel(entity, { ...core.RigidBody, ...core.Collider })
        : '',
      controller: controllers.join(' '),
    };
    for (const rider of ridersOn(world, entity)) {
      const draft = draftEntity(rider);
      const placed = { ...draft.texts, ...placeOnParent(world, rider, entity) };
      children.push({ ...draft, fields: RIDER_FIELDS, texts: placed });
    }
    return { tag: isBody ? 'PhysicsEntity' : 'Entity', fields: ENTITY_FIELDS, texts, children };
  }

  const draft = draftEntity(root);
  return [...declarations.added, draft].map((each) => writer.write(each)).join('');
}

function ridersOn(world: World, parent: Entity): Entity[] {
  const { parent: parents } = world.readColumns(Attached);
  return [...world.query(Attached)].filter((rider) => parents[rider] === world.refer(parent));
}

/** A nested entity is placed and sized in its parent's axes. */
function placeOnParent(world: World, rider: Entity, parent: Entity): Texts {
  const { position, rotation } = world.get(rider, Attached);
  const { scale } = world.readColumns(Transform);
  return writeValues(world, Transform.fields, {
    position: vec3.scale(vec3.create(), position, 1 / scale[parent]),
    rotation,
    scale: scale[rider] / scale[parent],
  });
}
