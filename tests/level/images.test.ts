import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { sampleBox, toGlb } from '../meshes/sample-models';
import { expectErrors, level, load } from './support';

const pixels = Buffer.alloc(96 * 96 * 3).map((_, index) => (7 * index * index) >> 5);
const picture = () => sharp(pixels, { raw: { width: 96, height: 96, channels: 3 } });

const FORMATS = {
  PNG: await picture().png().toBuffer(),
  'interlaced PNG with a palette': await picture()
    .png({ progressive: true, palette: true })
    .toBuffer(),
  JPEG: await picture().jpeg().toBuffer(),
  'progressive JPEG': await picture().jpeg({ progressive: true }).toBuffer(),
  'lossless WebP': await picture().webp({ lossless: true }).toBuffer(),
};

const BILLBOARD = level('<Entity><Billboard\nimage="picture.png"/></Entity>');
const problemsWith = async (bytes) =>
  (await load(BILLBOARD, { files: { 'picture.png': bytes } })).diagnostics;
const DAMAGED = [
  { severity: 'error', line: 3, message: expect.stringMatching(/picture\.png.*damaged/) },
];

describe.each(Object.entries(FORMATS))('a %s', (_, bytes) => {
  test('passes, also with more after its end', async () => {
    expect(await problemsWith(bytes)).toEqual([]);
    expect(await problemsWith(Buffer.concat([bytes, Buffer.from('trailer')]))).toEqual([]);
  });

  test('is an error wherever it is cut', async () => {
    for (const length of [0, 3, 20, bytes.length >> 1, -12, -1]) {
      expect(await problemsWith(bytes.subarray(0, length))).toMatchObject(DAMAGED);
    }
  });

  test('is an error with a hole in it', async () => {
    const middle = bytes.length >> 1;
    expect(await problemsWith(Buffer.from(bytes).fill(0, middle, middle + 60))).toMatchObject(
      DAMAGED,
    );
  });
});

test('a JPEG that is padded, as some cameras write it, passes', async () => {
  const { JPEG } = FORMATS;
  for (const at of [4 + JPEG.readUInt16BE(4), JPEG.length - 2]) {
    const padded = Buffer.concat([JPEG.subarray(0, at), Buffer.alloc(300), JPEG.subarray(at)]);
    expect(await problemsWith(padded)).toEqual([]);
  }
});

test('an image in a model is checked too', async () => {
  const model = await toGlb(sampleBox(({ paint }) => paint(FORMATS.PNG.subarray(0, 200))));
  const text = level('<Mesh name="m" file="box.glb"/><Entity mesh="m"/>');
  await expectErrors(text, [[2, /box\.glb.*cut short/]], { files: { 'box.glb': model } });
});
