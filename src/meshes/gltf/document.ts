/** Opens a glTF file with glTF-Transform, and says plainly why if it cannot. */
import { GLB_BUFFER, Logger, PlatformIO } from '@gltf-transform/core';
import type { Document, JSONDocument } from '@gltf-transform/core';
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
    throw error instanceof SyntaxError
      ? new Error('it is not a glTF file, or is cut short')
      : error;
  });
  checkContents(contents);
  io.registerExtensions(EXTENSIONS);
  io.registerDependencies(await loadDecoders(contents.json.extensionsUsed ?? []));
  return io.readJSON(contents);
}

function checkContents({ json, resources }: JSONDocument): void {
  if (json.asset?.version !== '2.0') throw new Error('it is not a glTF 2.0 file');

  const isKnown = (name: string): boolean =>
    EXTENSIONS.some((each) => each.EXTENSION_NAME === name);
  const unknown = json.extensionsRequired?.find((name) => !isKnown(name));
  if (unknown) throw new Error(`it needs ${unknown}, which is not supported; export it without`);

  for (const { uri, byteLength, extensions } of json.buffers ?? []) {
    // Meshopt declares a buffer that only exists once it is decoded.
    if (!uri && extensions) continue;
    const length = resources[uri ?? GLB_BUFFER]?.length ?? 0;
    if (length < byteLength) {
      throw new Error(`it is cut short: a buffer has ${length} of its ${byteLength} bytes`);
    }
  }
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
