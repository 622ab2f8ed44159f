/** Takes what a `<Mesh file>` asks for from its glTF file: the whole, one node, or all but some. */
import type { Place } from '../../ecs/element';
import { mat4, vec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../math/vector';
import { boundsOf, transformParts, wholeGeometry } from '../../meshes/geometry';
import { imagesOf, type Mesh } from '../../meshes/mesh';
import { nodesIn, partsOf, type Model, type ModelNode } from '../../meshes/model';
import { Refusal, type Problems } from '../diagnostic';
import type { MeshNode, MeshValues } from '../elements';
import type { LevelFiles } from '../files';
import { COORDINATE_LIMIT, MAX_COORDINATE } from '../limits';
import { didYouMean, oneOf, quote } from '../wording';
import type { MeshCache } from './mesh-cache';

/** The turns that take each axis onto the nose. Those about Y keep the model upright. */
const ONTO_NOSE: Record<MeshValues['forward'], ReadonlyQuat> = {
  '+x': [0, 0, 0, 1],
  '-x': [0, 1, 0, 0],
  '+z': [0, Math.SQRT1_2, 0, Math.SQRT1_2],
  '-z': [0, -Math.SQRT1_2, 0, Math.SQRT1_2],
  '+y': [0, 0, -Math.SQRT1_2, Math.SQRT1_2],
  '-y': [0, 0, Math.SQRT1_2, Math.SQRT1_2],
};

/** Reads each file once, so that its meshes share their images and it is warned of once. */
export class ModelLoader {
  private readonly models = new Map<string, Promise<Model>>();

  constructor(
    private readonly elements: readonly MeshNode[],
    private readonly files: LevelFiles,
    private readonly problems: Problems,
    private readonly cache: MeshCache,
  ) {}

  /** Throws a `Refusal` for a wrong name, and an error that gives the cause for a bad file. */
  async load(element: MeshNode): Promise<Pick<Mesh, 'parts' | 'source'> & Pick<Model, 'root'>> {
    const { values, given } = element;
    const file = values.file!;
    if (!this.models.has(file)) this.models.set(file, this.read(file, given.get('file')!));
    const { root } = await this.models.get(file)!;

    const top = values.node === undefined ? root : findOne(root, values.node, given.get('node')!);
    const skipped = values.without.flatMap((name) =>
      findAll(top, name, 'without', given.get('without')!),
    );
    const parts = partsOf(nodesIn(top, skipped));
    if (parts.length === 0) throw emptinessOf(element);

    // What is left out still counts, so that taking a turret off does not move the ship.
    const all = skipped.length > 0 ? partsOf(nodesIn(top)) : parts;
    const { center, halfSize } = boundsOf(wholeGeometry({ parts: all }).positions);
    const scale = this.settingOf(element, 'scale');
    if (!(scale * vec3.length(halfSize) <= MAX_COORDINATE)) {
      throw new Error(`at this scale it is over ${COORDINATE_LIMIT}`);
    }

    const origins: Record<string, ReadonlyVec3> = { center, file: root.origin };
    const origin = top === root || given.has('origin') ? origins[values.origin] : top.origin;
    const rotation = ONTO_NOSE[this.settingOf(element, 'forward')];
    const matrix = mat4.fromQuat(mat4.create(), rotation);
    mat4.scale(matrix, matrix, [scale, scale, scale]);
    mat4.translate(matrix, matrix, vec3.negate(vec3.create(), origin));
    return {
      root,
      parts: transformParts(parts, matrix),
      source: { file, isNode: top !== root, origin, rotation, scale },
    };
  }

  private async read(path: string, place: Place): Promise<Model> {
    const { files } = this;
    const model = await this.parse(path);

    const pieces = nodesIn(model.root).flatMap((node) => node.pieces);
    if (pieces.length === 0) throw new Error('its scene is empty: it has no triangles');
    const maps = pieces.flatMap(({ material }) => imagesOf(material));
    const images = [...new Map(maps.map((map) => [map.bytes, map])).values()];
    const damage = (await Promise.all(images.map((image) => files.findDamage(image)))).find(
      Boolean,
    );
    if (damage) throw new Error(damage);

    if (model.leftOut.length > 0) {
      const message = `file: "${path}" uses what is not drawn: ${model.leftOut.join(', ')}`;
      this.problems.warn(place, message);
    }
    return model;
  }

  private async parse(path: string): Promise<Model> {
    const { files, cache } = this;
    const bytes = files.contents.get(path)!;
    const known = cache.models.get(bytes);
    if (known) return known;

    const { readGltf } = await import('../../meshes/gltf/read-gltf');
    let isAlone = true;
    const model = await readGltf(path, (file) => {
      isAlone &&= file === path;
      return files.read(file);
    });
    if (isAlone) cache.models.set(bytes, model);
    return model;
  }

  /** A node is scaled and turned as its whole model is, unless it says otherwise. */
  private settingOf<Key extends 'scale' | 'forward'>(element: MeshNode, key: Key): MeshValues[Key] {
    const { file, node } = element.values;
    if (node === undefined || element.given.has(key)) return element.values[key];

    const wholes = this.elements
      .map(({ values }) => values)
      .filter((values) => values.file === file && values.node === undefined);
    const owner = wholes.find(({ without }) => without.map(asWord).includes(asWord(node)));
    return (owner ?? wholes[0] ?? element.values)[key];
  }
}

/** `without` is a list of words, so an underscore stands for a space in a node's name. */
function asWord(name: string): string {
  return name.trim().replace(/\s/g, '_');
}

/** More names than this make a message hard to read. */
const MAX_LISTED = 12;

function findAll(top: ModelNode, name: string, key: string, place: Place): ModelNode[] {
  const nodes = nodesIn(top).filter((node) => node !== top && node.name !== '');
  const found = nodes.filter((node) => asWord(node.name) === asWord(name));
  if (found.length > 0) return found;

  const names = [...new Set(nodes.map((node) => asWord(node.name)))];
  const listed = names.slice(0, MAX_LISTED).map(quote);
  if (names.length > MAX_LISTED) listed.push(`one of ${names.length - MAX_LISTED} more`);
  const hint = didYouMean(
    name,
    names,
    names.length > 0 ? `use ${oneOf(listed)}` : 'none has a name',
  );
  const holder = top.name ? `the node ${quote(top.name)}` : 'the file';
  throw new Refusal(place, `${key}: ${holder} has no node ${quote(name)}${hint}`);
}

function findOne(root: ModelNode, name: string, place: Place): ModelNode {
  const found = findAll(root, name, 'node', place);
  // Exporters often give a node and the child that holds its mesh one name.
  const outside = nodesIn(root, [found[0]]);
  if (!found.some((node) => outside.includes(node))) return found[0];
  throw new Refusal(place, `node: ${found.length} nodes are named ${quote(name)}; rename one`);
}

function emptinessOf({ values, given }: MeshNode): Refusal {
  return values.without.length > 0
    ? new Refusal(given.get('without')!, 'without: it leaves no triangles')
    : new Refusal(given.get('node')!, `node: ${quote(values.node!)} has no triangles`);
}
