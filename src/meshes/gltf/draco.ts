import { BufferUtils } from '@gltf-transform/core';
import wasmDataUri from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
// @ts-expect-error The package has types for its index alone, which would bring in the encoder too.
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

/** Handing over the WebAssembly keeps the decoder from looking for it, which differs by platform. */
export const dracoDecoder: unknown = await createDecoder({
  wasmBinary: BufferUtils.createBufferFromDataURI(wasmDataUri),
});
