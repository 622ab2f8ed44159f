/** Long enough for a virus scanner to be done with a fresh folder. */
const PATIENCE_MILLISECONDS = 10_000;

/**
 * Renames, and waits out the EPERM or EBUSY that Windows gives while another program reads the file.
 * @type {(from: string, to: string) => Promise<void>}
 */
export async function rename(from, to) {
  // A fresh clone loads this file before it has installed anything.
  const { default: fs } = await import('stubborn-fs');
  await fs.retry.rename({ timeout: PATIENCE_MILLISECONDS })(from, to);
}
