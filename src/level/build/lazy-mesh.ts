import type { Mesh, MeshPart } from '../../meshes/mesh';

/** A mesh that is made when first looked at. A run with no picture never looks at most. */
export function lazyMesh(name: string, makeParts: () => readonly MeshPart[]): Mesh {
  let parts: readonly MeshPart[] | undefined;
  return {
    name,
    get parts() {
      return (parts ??= makeParts());
    },
  };
}
