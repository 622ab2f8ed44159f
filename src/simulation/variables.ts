/** The variables that go from level to level, and into saves and recordings. */
import * as v from 'valibot';
import type { World } from '../ecs';
import type { Literal } from '../ecs/fields';
import { MAX_TEXT_LENGTH, setVariable, Variable, Variables } from '../elements/variable';

/** Values of `<Variable>`s, by name. */
export type VariableValues = Readonly<Record<string, Literal>>;

const literalSchema = v.union([
  v.pipe(v.number(), v.finite()),
  v.boolean(),
  v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH)),
]);

/** `v.record` would drop a variable that is called `constructor`. */
export const variablesSchema = v.custom<VariableValues>(
  (data) =>
    v.is(v.looseObject({}), data) && Object.values(data).every((each) => v.is(literalSchema, each)),
);

export function variablesOf(world: World): VariableValues {
  return Object.fromEntries(world.resource(Variables));
}

/** Those that came into the level, with the present values of the ones that it keeps. */
export function keptVariables(world: World, entry: VariableValues): VariableValues {
  const kept = world.elements(Variable).filter(({ values }) => values.keep === 'game');
  const present = kept.map(({ values: { name } }) => [name, world.resource(Variables).get(name)]);
  return { ...entry, ...Object.fromEntries(present) };
}

/** Sets those that the level declares with the same type. */
export function assignVariables(world: World, values: VariableValues): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof world.resource(Variables).get(name) === typeof value)
      setVariable(world, name, value);
  }
}
