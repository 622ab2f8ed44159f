import { Problems, Refusal } from './diagnostic';
import { attributeOf, parseXml } from './xml/parse';
import { SourceText } from './xml/source-text';

export interface Title {
  name: string;
  description: string;
}

/** What a menu shows for a level, without loading it. Both parts are empty for a broken file. */
export function readTitle(bytes: Uint8Array): Title {
  try {
    const root = parseXml(new SourceText('', bytes), new Problems());
    const textOf = (name: string): string => attributeOf(root, name)?.value ?? '';
    return { name: textOf('name'), description: textOf('description') };
  } catch (error) {
    if (error instanceof Refusal) return { name: '', description: '' };
    throw error;
  }
}
