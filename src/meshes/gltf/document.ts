/** Opens a glTF file with glTF-Transform, and says plainly why if it cannot. */
import { GLB_BUFFER, Logger, PlatformIO } from '@gltf-transform/core';
import type { Document, GLTF, JSONDocument } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { dirname, join } from 'pathe';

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
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

/** These say who made a file, and have no part in how it looks. */
const METADATA = /^KHR_xmp/;

/** Also gives the names of the file's extensions that were not read. */
export async function openDocument(
  path: string,
  readFile: ReadFile,
): Promise<{ document: Document; unread: string[] }> {
  const io = new FileIO(readFile).setLogger(new Logger(Logger.Verbosity.SILENT));
  const contents = await io.readAsJSON(path).catch((error: unknown) => {
    const isUnreadable = error instanceof SyntaxError || error instanceof RangeError;
    throw isUnreadable ? new Error('it is not a glTF file, or is cut short') : error;
  });
  const known: string[] = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);
  checkContents(contents, known);
  const used = contents.json.extensionsUsed ?? [];

  io.registerExtensions(EXTENSIONS);
  io.registerDependencies(await loadDecoders(used));
  const document = await io.readJSON(contents).catch((error: Error) => {
    throw new Error(`it is damaged (${error.message})`);
  });
  return { document, unread: used.filter((name) => !known.includes(name) && !METADATA.test(name)) };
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

/** The decoders are large, so each is fetched only for a file that needs it. */
async function loadDecoders(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensions.includes('KHR_draco_mesh_compression')) {
    decoders['draco3d.decoder'] = (await import('./draco')).dracoDecoder;
  }
  if (extensions.includes('EXT_meshopt_compression')) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** More vertices than a browser could draw; a count above it can only be damage. */
const MAX_ACCESSOR_COUNT = 50_000_000;

/** Finds the damage that glTF-Transform would read past, leaving a wrong model or none. */
function checkContents(contents: JSONDocument, knownExtensions: readonly string[]): void {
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
  return isTree && !hasCycle(nodes, children) ? undefined : 'its nodes do not form a tree';
}

/** A cycle cannot be reached from a node with no parent, but a skin's joint may be in one. */
function hasCycle(nodes: readonly GLTF.INode[], children: readonly number[]): boolean {
  const reached = new Set(nodes.keys());
  for (const child of children) reached.delete(child);
  for (const index of reached) nodes[index]?.children?.forEach((child) => reached.add(child));
  return reached.size < nodes.length;
}
