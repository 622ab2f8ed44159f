/** The names in an element and all that it holds, such as `entity "boss"`, and who gives each. */
import type { ElementNode } from '../../ecs';

export function namesDeclared(node: ElementNode): Map<string, ElementNode> {
  return new Map(namesIn(node, ['name']));
}

export function namesUsed(node: ElementNode): Map<string, ElementNode> {
  return new Map(namesIn(node, ['reference', 'references']));
}

function namesIn(node: ElementNode, kinds: readonly string[]): [string, ElementNode][] {
  const own = Object.entries(node.declaration.fields).flatMap(([key, field]) => {
    if (!kinds.includes(field.kind) || !('of' in field)) return [];
    const names = [node.values[key]].flat().filter(Boolean);
    return names.map((name): [string, ElementNode] => [
      `${field.of.toLowerCase()} "${name}"`,
      node,
    ]);
  });
  return [...own, ...node.children.flatMap((child) => namesIn(child, kinds))];
}
