import type { Mesh } from '../../meshes/mesh';
import type { Model } from '../../meshes/model';

/**
 * Lets the loads of a level that is being edited share their models and meshes, and so the hulls
 * round those. A file is known by the very array that holds its bytes.
 */
export class MeshCache {
  /** Only those that need no other file. */
  readonly models = new WeakMap<Uint8Array, Model>();

  private readonly meshes = new Map<string, { mesh: Mesh; inputs: readonly unknown[] }>();

  /** The last mesh of that name in place of this one, if it was made from the same inputs. */
  reuse(mesh: Mesh, inputs: readonly unknown[]): Mesh {
    const old = this.meshes.get(mesh.name);
    if (old?.inputs.every((input, index) => input === inputs[index])) return old.mesh;
    this.meshes.set(mesh.name, { mesh, inputs });
    return mesh;
  }
}
