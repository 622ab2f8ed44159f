import { pathBeside } from '../../../level/files';
import { readGltf } from '../../../meshes/gltf/read-gltf';
import type { FileKind } from '../../../page/feature';
import { MAX_MODEL_MEGABYTES } from '../disk/protocol';
import { addModel } from '../gestures';
import { attempt, type PanelHost } from './host';

/** A dropped `.glb` is copied to `assets/`, and placed with a collider. */
export function droppedModels(host: PanelHost): FileKind {
  const { session, disk } = host;
  return {
    name: 'a .glb model',
    recognizes: (start) => start.startsWith('glTF'),
    async open(file) {
      if (file.size > MAX_MODEL_MEGABYTES * 1024 * 1024) {
        throw new Error(`It is over the limit of ${MAX_MODEL_MEGABYTES} MB.`);
      }
      const at = host.placement();
      const bytes = new Uint8Array(await file.arrayBuffer());
      // One that cannot be read is not copied.
      await readGltf(file.name, async (path) => (path === file.name ? bytes : undefined));

      const name = await disk.server.addModel({ name: file.name, bytes });
      session.forgetAssets([`assets/${name}`]);
      if (await session.source.read(pathBeside(session.text.main.path, name))) {
        throw new Error(
          `The ${name} beside the level would hide the one in assets/. Rename either.`,
        );
      }
      await disk.relist();
      attempt(host, `Add ${name}`, (edit) => [addModel(edit, name, at)]);
    },
  };
}
