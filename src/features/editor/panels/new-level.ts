import { addressOfLevel } from '../../../page/address';
import type { PanelHost } from './host';

const EMPTY_LEVEL = `<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
</level>
`;

/** Asks for a name, writes an empty level to `levels/`, and opens the editor on it. */
export async function createLevel({ disk, notify }: PanelHost): Promise<void> {
  const name = prompt('The new level is levels/NAME.xml. Its name:')
    ?.trim()
    .replace(/\.xml$/i, '');
  if (!name) return;
  if (!/^[\p{L}\d][\p{L}\d_-]*$/u.test(name)) return notify('Use letters, digits, - and _.');

  const path = `levels/${name}.xml`;
  const files = [{ path, bytes: new TextEncoder().encode(EMPTY_LEVEL), expected: null }];
  try {
    const [taken] = await disk.server.write({ files });
    if (taken) return notify(`There is a ${path} already.`);
    location.assign(addressOfLevel(name));
  } catch (error) {
    notify(`Not written: ${(error as Error).message}.`);
  }
}
