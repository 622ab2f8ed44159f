/** The mistakes that show in the order of a script's steps. */
import type { ElementNode } from '../ecs';
import type { Complain } from '../ecs/element';
import { SCRIPT_FAMILIES, type Condition } from './conditions';

/** The `check` of an element whose goals and actions take turns. */
export function checkScript(node: ElementNode, complain: Complain): void {
  const { declaration, children } = node;
  const script = children.filter((child) =>
    SCRIPT_FAMILIES.includes((child.declaration as Condition).family),
  );
  if (script.length === 0) complain(`<${declaration.tag}> needs at least one goal or action`);

  const ending = script.slice(0, -1).find(isEnding);
  if (ending) complain(`what follows ${cite(ending)} can never happen`);

  // What the script itself names, as `<Protect>` does, must be there before its first step.
  const users = namesUsed({ ...node, children: [] });
  for (const step of script) {
    for (const [name, spawner] of namesDeclared(step)) {
      const user = users.get(name);
      if (user) complain(`${cite(user)} needs the ${name}, but ${cite(spawner)} makes it later`);
    }
    for (const [name, user] of namesUsed(step)) users.set(name, user);
  }
}

function isEnding({ declaration }: ElementNode): boolean {
  return (declaration as Condition).isEnding === true;
}

function cite({ declaration, place }: ElementNode): string {
  return `the <${declaration.tag}> on line ${place.line}`;
}

/** The names in an element and all that it holds, such as `entity "boss"`, and who gives each. */
export function namesDeclared(node: ElementNode): Map<string, ElementNode> {
  return new Map(namesIn(node, ['name']));
}

/** The names that an element and all that it holds refer to, and who does. */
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
