import { digestData } from '../ecs/data';
import type { ElementNode } from '../ecs/element';

/** Sums up an element's tag and the attributes that it writes, whatever their order and spelling. */
export function digestOf({ declaration, values, given }: ElementNode): string {
  const written = Array.from(given.keys(), (key) => [key, values[key]]);
  return digestData([declaration.tag, Object.fromEntries(written)]);
}
