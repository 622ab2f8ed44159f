/** The levels that lead on from one another. */
import { nodesOf, type ElementNode, type Place } from '../ecs/element';
import type { Literal } from '../ecs/fields';
import { Variable } from '../elements/variable';
import type { Diagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { whereIs } from '../level/wording';
import { SourceText } from '../level/xml/source-text';
import type { Flight } from './flight';

/** Loads a level by its path. Gives nothing if it has errors, which it reports itself. */
export type OpenLevel = (path: string) => Promise<Level | undefined>;

type VariableNode = ElementNode<typeof Variable.fields>;

/** A first level, and all that its `<GoTo>`s can reach. */
export class Campaign {
  private constructor(private readonly byPath: ReadonlyMap<string, Level>) {}

  /** Opens every level that it can, and gives nothing if any has errors. */
  static async load(path: string, open: OpenLevel): Promise<Campaign | undefined> {
    const levels = new Map<string, Level>();
    // A set grows while it is walked, and takes each level of a cycle once.
    const paths = new Set([path]);
    for (const each of paths) {
      const level = await open(each);
      if (level) levels.set(each, level);
      for (const exit of level?.exits ?? []) paths.add(exit.path);
    }
    return levels.size === paths.size ? new Campaign(levels) : undefined;
  }

  /** The first one first. */
  get levels(): Level[] {
    return [...this.byPath.values()];
  }

  /** The first declaration of each variable that some level keeps. */
  get kept(): Map<string, VariableNode> {
    const kept = this.levels
      .flatMap((level) => nodesOf(level.elements, Variable))
      .filter(({ values }) => values.keep === 'game');
    return new Map(kept.toReversed().map((node) => [node.values.name, node]));
  }

  /** The declarations that a kept variable could not be carried into, as their type is another. */
  get problems(): Diagnostic[] {
    const { kept } = this;
    return this.levels.flatMap((level) =>
      nodesOf(level.elements, Variable).flatMap(({ values: { name, value }, given }) => {
        const first = kept.get(name);
        if (!first || typeof first.values.value === typeof value) return [];
        const place = given.get('value')!;
        const there = `${typeOf(first.values.value)} on ${whereIs(first.place, place)}`;
        return errorIn(
          level,
          place,
          `value: ${name} is kept as ${there}, but is ${typeOf(value)} here`,
        );
      }),
    );
  }

  /** Call it after each tick. It gives the same flight, until that has come to a `<GoTo>`. */
  follow(flight: Flight): Flight {
    const path = flight.nextLevel;
    if (path === undefined) return flight;
    const next = flight.goOn(this.byPath.get(path)!);
    flight.dispose();
    return next;
  }
}

export function typeOf(value: Literal): string {
  if (typeof value === 'string') return 'text';
  return typeof value === 'number' ? 'a number' : 'true or false';
}

/** An error in a level that has loaded, with its line for showing. */
export function errorIn(level: Level, place: Place, message: string): Diagnostic {
  const sourceLine = new SourceText(place.file, level.files.get(place.file)!).line(place.line);
  return { ...place, severity: 'error', message, sourceLine };
}
