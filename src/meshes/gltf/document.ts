/** Opens a glTF file with glTF-Transform, and says plainly why if it cannot. */
import { Logger, PlatformIO } from '@gltf-transform/core';
import type { Document } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { dirname, join } from 'pathe';
import { checkContents } from './check-contents';
import { loadDecoders } from './decoders';

/** Gives `undefined` if there is no such file. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

/** Lights are not used, but exporters mark them as required. */
const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

export async function openDocument(path: string, readFile: ReadFile): Promise<Document> {
  const io = new FileIO(readFile).setLogger(new Logger(Logger.Verbosity.SILENT));
  const contents = await io.readAsJSON(path).catch((error: unknown) => {
    const isUnreadable = error instanceof SyntaxError || error instanceof RangeError;
    throw isUnreadable ? new Error('it is not a glTF file, or is cut short') : error;
  });
  checkContents(
    contents,
    EXTENSIONS.map((extension) => extension.EXTENSION_NAME),
  );

  io.registerExtensions(EXTENSIONS);
  io.registerDependencies(await loadDecoders(contents.json.extensionsUsed ?? []));
  return io.readJSON(contents).catch((error: Error) => {
    throw new Error(`it is damaged (${error.message})`);
  });
}

/** Reads through the level's source, so that it works alike in Node and in a browser. */
class FileIO extends PlatformIO {
  constructor(private readonly readFile: ReadFile) {
    super();
  }

  protected readURI(path: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(path: string, type: 'text'): Promise<string>;
  protected async readURI(path: string): Promise<Uint8Array | string> {
    const bytes = await this.readFile(path);
    if (!bytes) throw new Error(`it needs "${path}", which is missing`);
    // A copy starts at offset 0, as the reader's typed views need.
    return new Uint8Array(bytes);
  }

  protected resolve(folder: string, uri: string): string {
    if (/^\w+:\/\//.test(uri)) throw new Error(`it needs ${uri}; put that file beside it instead`);
    return join(folder, decodeURIComponent(uri));
  }

  protected dirname(path: string): string {
    return dirname(path);
  }
}
