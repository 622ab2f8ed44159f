/** Mistakes in a user's own controller. */
import { expect, test } from 'vitest';
import {
  choice,
  color,
  defineController,
  defineList,
  integer,
  keys,
  number,
  range,
  text,
  vector,
} from '../../src/ecs';
import { defaultValue } from '../../src/ecs/values';
import { checkDeclarations } from '../../src/level/read/check-declarations';

const doc = '';
const check = (spec) => () => {
  const controller = defineController({ tag: 'Mine', doc, update() {}, ...spec });
  checkDeclarations(new Map([[controller, 'mine.ts']]));
};

test.each([
  [{ tag: 'sphere' }, /the engine and mine\.ts both declare the tag sphere/],
  [{ lists: { rows: defineList({ tag: 'Box', doc, fields: {} }) } }, /mine\.ts both .* Box/],
  [{ tag: 'My Controller' }, /^mine\.ts: "My Controller" cannot be a tag/],
  [{ update: undefined }, /^mine\.ts: Mine needs an update/],
  [{ fields: { name: text({ doc }) } }, /field name of Mine: the name is taken/],
  [{ fields: { maxX: number({ doc }), maxx: number({ doc }) } }, /field maxx .* taken/],
  [{ fields: { x: number({ doc }) }, state: { x: vector({ doc }) } }, /field x .* taken/],
  [{ fields: { speed: 5 } }, /field speed of Mine: expected a field/],
  [{ state: { timer: number({ doc }) } }, /field timer of Mine: state needs a default/],
])('mistake %# is refused, with its file', (spec, message) => expect(check(spec)).toThrow(message));

test.each([
  [number({ default: -1, min: 0, doc }), /at least 0/],
  [number({ default: NaN, doc }), /expected a number/],
  [integer({ default: 0.5, doc }), /whole number/],
  [range({ default: [4, 1], doc }), /smaller number first/],
  [vector({ default: [1, 2], doc }), /three numbers/],
  [choice(['fast', 'slow'], { default: 'fsat', doc }), /did you mean "fast"/],
  [color({ default: 'red', doc }), /expected a colour/],
  [keys({ default: 'Spcae', doc }), /did you mean "Space"/],
])('a default that a level could not write is refused: $kind', (field, cause) => {
  const attempt = check({ fields: { mine: field } });
  expect(attempt).toThrow(/^mine\.ts: the field mine of Mine: its default is wrong/);
  expect(attempt).toThrow(cause);
});

test('a default may be infinite', () =>
  expect(check({ fields: { limit: number({ default: Infinity, doc }) } })).not.toThrow());

test('a default colour may be short, as in a level', () =>
  expect(defaultValue(color({ default: '#f03', doc }))).toEqual([1, 0, 0.2]));
