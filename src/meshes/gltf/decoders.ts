/** The decoders are large, so each is fetched only for a file that needs it. */
export async function loadDecoders(
  extensions: readonly string[],
): Promise<Record<string, unknown>> {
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
