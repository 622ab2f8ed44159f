/**
 * Everything that code has defined, by name. A snapshot holds only names, and a world that has never
 * met a component, such as one that a controller adds later, finds it here.
 */
import type { Component } from './component';
import type { Controller } from './controller';
import type { Element } from './element';
import type { EventType } from './events';
import type { StateResource } from './resources';

export const registry = {
  /** Components and controllers, by tag. */
  parts: new Map<string, Component | Controller>(),
  elements: new Map<string, Element>(),
  resources: new Map<string, StateResource>(),
  /** By `id`. */
  events: new Map<string, EventType>(),
};

type Kind = keyof typeof registry;

declare global {
  /** The file whose top level is running. The dev server has the game's own modules set it. */
  var driftwingModule: string | undefined;
}

/** The file that made each definition. */
const files = new WeakMap<object, string | undefined>();

/** Definitions whose files are to run again, by kind and name. */
const retired = new Map<string, object>();

/**
 * Gives the object to use. One that is defined again keeps its identity, so that code which has not
 * run again, such as a HUD part, still finds the component that it imported.
 */
export function register<Item extends object>(kind: Kind, name: string, fresh: Item): Item {
  const earlier = retired.get(`${kind} ${name}`);
  const item = earlier ? overwrite(earlier, fresh) : fresh;
  retired.delete(`${kind} ${name}`);
  (registry[kind] as Map<string, object>).set(name, item);
  files.set(item, globalThis.driftwingModule);
  return item;
}

let partCount = 0;

/** Gives it an `index`, which stays when it is defined again, as its identity does. */
export function registerPart<Part extends Component | Controller>(part: Omit<Part, 'index'>): Part {
  const earlier = retired.get(`parts ${part.tag}`) as Part | undefined;
  return register('parts', part.tag, { index: earlier?.index ?? partCount++, ...part } as Part);
}

/** Takes out what the files defined, before they run again. */
export function retireDefinitions(stale: ReadonlySet<string | undefined>): void {
  for (const [kind, items] of Object.entries(registry)) {
    for (const [name, item] of items) {
      if (!stale.has(files.get(item))) continue;
      retired.set(`${kind} ${name}`, item);
      items.delete(name);
    }
  }
}

/** Gives a function that puts every definition back as it is now. */
export function captureRegistry(): () => void {
  const maps: Map<string, object>[] = [...Object.values(registry), retired];
  const copies = maps.map((map) =>
    Array.from(map, ([name, item]) => ({
      name,
      item,
      contents: { ...item },
      file: files.get(item),
    })),
  );
  return () => {
    maps.forEach((map, index) => {
      map.clear();
      for (const { name, item, contents, file } of copies[index]) {
        map.set(name, overwrite(item, contents));
        files.set(item, file);
      }
    });
  };
}

function overwrite<Item extends object>(target: object, contents: Item): Item {
  for (const key of Object.keys(target))
    if (!(key in contents)) Reflect.deleteProperty(target, key);
  return Object.assign(target, contents);
}

export function lookUp<Item>(items: ReadonlyMap<string, Item>, name: string): Item {
  const item = items.get(name);
  if (!item) throw new Error(`the snapshot has ${name}, which this game does not define`);
  return item;
}
