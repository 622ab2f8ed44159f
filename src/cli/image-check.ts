/** Decodes images in Node, so that a damaged one is found before a browser meets it. */
import { createHash } from 'node:crypto';

/** The dev server loads a level again at each save, and levels share their models. */
const findings = new Map<string, Promise<string | undefined>>();

/** What is wrong with an image file, if anything. */
export function findImageDamage(bytes: Uint8Array): Promise<string | undefined> {
  const key = createHash('sha256').update(bytes).digest('hex');
  if (!findings.has(key)) findings.set(key, examine(Buffer.from(bytes)));
  return findings.get(key)!;
}

const PNG_END = Buffer.from('IEND\xAE\x42\x60\x82', 'latin1');

/** Of libjpeg's warnings, those that mean wrong pixels: a scan ended too soon or too late. */
const DAMAGED_SCAN = /Corrupt JPEG data: (bad \w+ code|premature|found|.* marker 0x(d[\da]|c4))/;

/** Some cameras fill up the last scan with zeros. */
const PADDED_END = Buffer.from([0, 0, 0xff, 0xd9]);

async function examine(file: Buffer): Promise<string | undefined> {
  if (file.length === 0) return 'it is empty';
  // The decoder stops at the last pixel, but a browser waits for the end.
  if (file.toString('latin1', 1, 4) === 'PNG' && !file.includes(PNG_END)) return 'it has no end';

  const warning = await decode(file, 'warning');
  if (!warning) return undefined;
  const isPadded = warning.includes('before marker 0xd9') && file.includes(PADDED_END, -4);
  const isDamaged = (DAMAGED_SCAN.test(warning) && !isPadded) || (await decode(file, 'error'));
  return isDamaged ? warning : undefined;
}

/** Gives the decoder's complaint, if it has one. */
async function decode(file: Buffer, failOn: 'warning' | 'error'): Promise<string | undefined> {
  const { default: sharp } = await import('sharp');
  try {
    await sharp(file, { failOn }).extractChannel(0).raw().toBuffer();
    return undefined;
  } catch (error) {
    const lines = (error as Error).message.trim().split('\n');
    const cause = lines.find((line) => !line.includes('failOn')) ?? lines[0];
    return cause.replace(/^\w*vips\w*: /i, '').replace('Input buffer', 'it');
  }
}
