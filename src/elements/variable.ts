/** The numbers, flags and text that a level keeps, and that its rules and your code share. */
import { choice, defineElement, defineResource, name, type World } from '../ecs';
import { literal, type Literal } from '../ecs/fields';

const RESERVED = [/^(?:and|or|not|true|false)$/i, /^(?:event|null|this)$/];

/** The element `<Variable>`. */
export const Variable = defineElement({
  tag: 'Variable',
  doc: 'A number, flag or text that rules and code can read and set.',
  fields: {
    name: name({ of: 'Variable', doc: 'What expressions and code call it.' }),
    value: literal({
      doc: "What it starts as, which fixes its type. Quotes make text of anything: `'007'`.",
    }),
    keep: choice(['level', 'game'], {
      doc: '`game` carries it into every later level that declares it.',
    }),
  },
  check({ values }, complain) {
    if (RESERVED.some((word) => word.test(values.name))) {
      complain(`name: "${values.name}" is a word of expressions; choose another`, 'name');
    } else if (!/^[\p{L}_][\p{L}\p{M}\d_]*(?:-[\p{L}\p{M}\d_]+)*$/u.test(values.name)) {
      complain(
        'name: write one word of letters, digits, _ and -, that starts with a letter',
        'name',
      );
    }
  },
});

/** The longest text that a variable or an expression can hold. */
export const MAX_TEXT_LENGTH = 10_000;

/** The value of each variable, by name. Change one with `setVariable`. */
export const Variables = defineResource<Map<string, Literal>>({
  name: 'Variables',
  create: (world) =>
    new Map(world.elements(Variable).map(({ values }) => [values.name, values.value])),
  save: (variables) => new Map(variables),
  // The level may have been edited since: what it no longer declares with that type is left out.
  restore(_variables, saved, world) {
    for (const { values } of world.elements(Variable)) {
      const value = saved.get(values.name);
      setVariable(world, values.name, typeof value === typeof values.value ? value! : values.value);
    }
  },
});

/** The value of a `<Variable>`: `getVariable<number>(world, 'credits')`. Throws if there is none. */
export function getVariable<Value extends Literal = Literal>(world: World, name: string): Value {
  const value = world.resource(Variables).get(name);
  if (value === undefined) throw new Error(`the level has no <Variable name="${name}">`);
  return value as Value;
}

/** Sets a `<Variable>`. Throws unless the value is of its type, and a number finite. */
export function setVariable(world: World, name: string, value: Literal): void {
  const type = typeof getVariable(world, name);
  if (typeof value !== type || (type === 'number' && !Number.isFinite(value))) {
    const expected =
      type === 'number' ? 'a finite number' : type === 'string' ? 'text' : 'true or false';
    const given = typeof value === 'string' ? `"${value}"` : value;
    throw new Error(`the variable ${name} must be ${expected}, but it was given ${given}`);
  }
  if (typeof value === 'string' && value.length > MAX_TEXT_LENGTH) {
    throw new Error(`the variable ${name} can hold at most ${MAX_TEXT_LENGTH} characters`);
  }
  // JSON has no −0, so a report or a recording would lose it and the hash would differ.
  world.resource(Variables).set(name, value === 0 ? 0 : value);
}
