/** Finds the damage that glTF-Transform would read past, leaving a wrong model or none. */
import { GLB_BUFFER } from '@gltf-transform/core';
import type { GLTF, JSONDocument } from '@gltf-transform/core';

/** More vertices than a browser could draw; a count above it can only be damage. */
const MAX_ACCESSOR_COUNT = 50_000_000;

export function checkContents(contents: JSONDocument, knownExtensions: readonly string[]): void {
  const { json } = contents;
  if (json.asset?.version !== '2.0') throw new Error('it is not a glTF 2.0 file');

  const unknown = json.extensionsRequired?.find((name) => !knownExtensions.includes(name));
  if (unknown) throw new Error(`it needs ${unknown}, which is not supported; export it without`);

  checkBuffers(contents);
  const damage = findDamage(json);
  if (damage) throw new Error(`it is damaged: ${damage}`);
}

function checkBuffers({ json, resources }: JSONDocument): void {
  for (const { uri, byteLength, extensions } of json.buffers ?? []) {
    // Meshopt declares a buffer that only exists once it is decoded.
    if (!uri && extensions) continue;
    const length = resources[uri ?? GLB_BUFFER]?.length ?? 0;
    if (length < byteLength) {
      throw new Error(`it is cut short: a buffer has ${length} of its ${byteLength} bytes`);
    }
  }
}

function findDamage(json: GLTF.IGLTF): string | undefined {
  const { accessors = [], meshes = [], nodes = [], scenes = [] } = json;
  if (accessors.some(({ count }) => count > MAX_ACCESSOR_COUNT)) return 'an accessor is endless';

  const used = meshes
    .flatMap(({ primitives }) => primitives)
    .flatMap(({ attributes, indices }) => [...Object.values(attributes), indices ?? []].flat());
  if (used.some((index) => !accessors[index])) return 'an accessor is missing';

  // In a tree every node has one parent, and a root has none.
  const children = nodes.flatMap((node) => node.children ?? []);
  const roots = new Set(scenes.flatMap((scene) => scene.nodes ?? []));
  const isTree = new Set([...roots, ...children]).size === roots.size + children.length;
  return isTree ? undefined : 'its nodes do not form a tree';
}
