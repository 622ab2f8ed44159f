/**
 * Everything that code has defined, by name. A snapshot holds only names, and a world that has never
 * met a component, such as one that a controller adds later, finds it here.
 */
import type { Component } from './component';
import type { Controller } from './controller';
import type { EventType } from './events';
import type { StateResource } from './resources';

export const registry = {
  /** Components and controllers, by tag. */
  parts: new Map<string, Component | Controller>(),
  resources: new Map<string, StateResource>(),
  /** By `id`. */
  events: new Map<string, EventType>(),
};

export function registerPart<Part extends Component | Controller>(part: Part): Part {
  registry.parts.set(part.tag, part);
  return part;
}

export function lookUp<Item>(items: ReadonlyMap<string, Item>, name: string): Item {
  const item = items.get(name);
  if (!item) throw new Error(`the snapshot has ${name}, which this game does not define`);
  return item;
}
