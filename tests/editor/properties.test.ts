/**
 * Random gestures on the shipped levels and their variants. What should come of each is worked out
 * here from worlds that the loader makes, and from patterns over the bytes, and not by the editor.
 */
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diskSource } from '../../src/cli/disk-source';
import { parentOf } from '../../src/components/attached';
import { Transform } from '../../src/components/transform';
import * as gestures from '../../src/features/editor/gestures';
import { Session } from '../../src/features/editor/session';
import { placeEntities } from '../../src/level/create-world';
import { Random } from '../../src/math/random';
import { quat, vec3 } from '../../src/math/vector';
import { declarations } from '../../src/simulation/game-setup';
import { SHIPPED_LEVELS } from '../level/support';
import { textOfBytes, VARIANTS } from './variants';

const LEVELS = [
  ...SHIPPED_LEVELS,
  ...readdirSync('levels/campaign')
    .filter((name) => name.endsWith('.xml') && !/common|station/.test(name))
    .map((name) => `levels/campaign/${name}`),
];

/** `EDITOR_ROUNDS=11` gives every level every variant. */
const ROUNDS = Number(process.env.EDITOR_ROUNDS ?? 2);

const cases = LEVELS.flatMap((path, index) =>
  Array.from({ length: ROUNDS }, (_, round) => {
    const variant = Object.keys(VARIANTS).at((index + 5 * round) % Object.keys(VARIANTS).length);
    // A new level leaves the gestures on the others as they are.
    const seed = Buffer.from(path).reduce((sum, byte) => sum + byte, 10_000 * round);
    return { path, variant, seed };
  }),
);

test.each(cases)('$path, $variant', async ({ path, variant, seed }) => {
  const session = await open(path, VARIANTS[variant]);
  const random = new Random(seed);
  const history = [filesOf(session)];
  const moves = Object.entries(MOVES).map((entry) => [random.next(), entry]);

  for (const [, [name, move]] of moves.sort(([a], [b]) => a - b)) {
    const before = { world: worldOf(session), files: filesOf(session) };
    const { make, world, isRestKept, file } = move({ session, random, ...before }) ?? {};
    if (!make) continue;
    session.change(name, make);
    await session.settled();
    const after = filesOf(session);
    const errors = session.diagnostics.filter(({ severity }) => severity === 'error');
    expect(errors, name).toEqual([]);
    expectSameWorld(worldOf(session), world(), name);

    for (const [each, text] of Object.entries(after)) {
      const old = before.files[each];
      const isKept = file && each !== file.path ? text === old : isRestKept(old, text);
      expect(isKept, `${name} in ${each}:\n${differenceOf(old, text)}`).toBe(true);
      expect(styleOf(text), `${name} in ${each}:\n${differenceOf(old, text)}`).toEqual(
        styleOf(old),
      );
    }
    if (JSON.stringify(after) !== JSON.stringify(before.files)) history.push(after);
  }

  expect(history.length).toBeGreaterThan(4);
  for (const files of history.toReversed()) {
    expect(filesOf(session)).toEqual(files);
    session.undo();
  }
  for (const files of history) {
    expect(filesOf(session)).toEqual(files);
    session.redo();
  }
  await session.settled();
});

function open(path, vary) {
  async function read(file) {
    const bytes = await diskSource.read(file);
    if (!bytes || !file.endsWith('.xml')) return bytes;
    // No gesture reaches a scatter's copies. They are slow to place, and may rightly find no room.
    return vary(bytes.toString().replace(/(<Scatter[^>]* count=)"\d+"/g, '$1"0"'), file);
  }
  const source = { assetsFolder: 'assets', read };
  return Session.open(path, { source, declarations });
}

// Each move picks a gesture, and says what the world and the files should be afterwards.

const MOVES = {
  move: (state) => posing(state, () => ({ position: randomPoint(state.random) })),
  turn: (state) => posing(state, () => ({ rotation: state.random.rotation(quat.create()) })),
  scale: (state) => posing(state, ({ scale }) => ({ scale: scale * state.random.between(0.5, 2) })),

  'move one axis': (state) =>
    posing(state, ({ position }) => ({ position: [position[0], position[1], position[2] + 12.5] })),

  'group and turn'(state) {
    const { element, name } = pick(state, (each) => each.element.parent.tag === 'level') ?? {};
    const origin = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 };
    const pose = {
      position: randomPoint(state.random),
      rotation: state.random.rotation(quat.create()),
      scale: 1,
    };
    return (
      element && {
        file: element.file,
        make: (edit) =>
          gestures.setWorldPoses(edit, [{ element: gestures.group(edit, [element]), ...pose }]),
        world: () => carry(state.world, name, origin, pose),
        isRestKept: (old, text) => isSameTags(old, text, /^<Group/),
      }
    );
  },

  ungroup({ session, world }) {
    const element = session.text.elements.find(({ tag, name }) => tag === 'Group' && !name);
    return (
      element && {
        file: element.file,
        make: (edit) => gestures.ungroup(edit, element),
        world: () => world,
        isRestKept: (old, text) => isSameTags(old, text, /^<Group/),
      }
    );
  },

  nest(state) {
    const child = pick(state, ({ name }) => name.startsWith('added'));
    const holder =
      child &&
      pick(
        state,
        ({ name, element }) => !name.startsWith('added') && element.file === child.element.file,
      );
    return (
      holder && {
        file: child.element.file,
        make: (edit) => gestures.moveElements(edit, [child.element], { parent: holder.element }),
        world: () =>
          state.world.map((each) =>
            each.name === child.name ? { ...each, parent: holder } : each,
          ),
        isRestKept: (old, text) => isSameTags(old, text),
      }
    );
  },

  add: (state) => adding(state, 'addedA'),
  'add another': (state) => adding(state, 'addedB'),

  duplicate(state) {
    const isAlone = ({ name, element }) =>
      !element.subtree.some((each) => each.name && each.name !== name) &&
      !/Joint/.test(element.subtree.map(({ tag }) => tag));
    const original = pick(state, isAlone);
    let copy;
    return (
      original && {
        file: original.element.file,
        make: (edit) => ([copy] = gestures.duplicate(edit, [original.element])),
        world: () => [
          ...state.world,
          ...familyOf(state.world, original.name).map((each) => ({
            ...each,
            name: each.name && copy.name,
          })),
        ],
        isRestKept: isOneInsertion,
      }
    );
  },

  delete(state) {
    const mentions = (name) => Object.values(state.files).join().split(name.slice(1)).length - 1;
    const doomed = pick(
      state,
      ({ name, element }) =>
        mentions(name) === 1 && element.children.length === 0 && !/player/.test(name),
    );
    return (
      doomed && {
        file: doomed.element.file,
        make: (edit) => gestures.deleteElements(edit, [doomed.element]),
        world: () =>
          state.world.filter((each) => !familyOf(state.world, doomed.name).includes(each)),
        isRestKept: (old, text) => isOneInsertion(text, old),
      }
    );
  },

  'rename an entity': (state) => renaming(state, pick(state)?.element, 'renamed-entity'),
  'rename a declaration'(state) {
    const isDeclaration = ({ tag, name }) =>
      name && /^(Prefab|Mesh|PhysicsModel|Variable|Group|Sound|\w+Controller)$/.test(tag);
    return renaming(
      state,
      oneOf(state.random, state.session.text.elements.filter(isDeclaration)),
      'renamed_thing',
    );
  },
};

function posing(state, choose) {
  const picked = pick(state);
  if (!picked) return undefined;
  const { element, name } = picked;
  const change = choose(picked);
  const [key] = Object.keys(change);
  // A model's node that is placed at all needs both its position and its rotation written.
  const written = new RegExp(
    `\\s+(?:${picked.parent ? `position|rotation|${key}` : key})(?:\\.[xyz])?\\s*=\\s*(["']).*?\\1`,
    'gi',
  );
  const { start } = element;
  const masked = (text) => {
    const from = text.indexOf('<', start + text.indexOf(':'));
    const to = text.indexOf('>', from);
    return text.slice(0, from) + text.slice(from, to).replace(written, '') + text.slice(to);
  };
  return {
    file: element.file,
    make: (edit) => gestures.setWorldPoses(edit, [{ element, ...change }]),
    world: () => carry(state.world, name, picked, { ...picked, ...change }),
    isRestKept: (old, text) => masked(old) === masked(text),
  };
}

function adding({ session, random, world }, name) {
  const holders = session.text.elements.filter(({ tag }) => tag === 'level' || tag === 'Group');
  const parent = oneOf(
    random,
    holders.filter(({ file, children }) => file === session.text.main && children.length > 0),
  );
  const slot = { parent, [oneOf(random, ['before', 'after'])]: oneOf(random, parent.children) };
  const pose = {
    position: randomPoint(random),
    rotation: random.rotation(quat.create()),
    scale: 1,
  };
  return {
    file: parent.file,
    make(edit) {
      const element = gestures.insertElement(edit, slot, { tag: 'Entity', attributes: { name } });
      gestures.setWorldPoses(edit, [{ element, ...pose }]);
    },
    world: () => [...world, { name, ...pose }],
    isRestKept: isOneInsertion,
  };
}

function renaming({ world }, element, name) {
  if (!element) return undefined;
  const old = element.name;
  const isEntity = element.tag.endsWith('Entity');
  const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return {
    make: (edit) => gestures.rename(edit, element, name),
    world: () => world.map((each) => (isEntity && each.name === old ? { ...each, name } : each)),
    isRestKept: (before, text) => decoded(text).replaceAll(name, old) === decoded(before),
  };
}

// Worlds

/** For each metre from a pivot: angles are written to 0.001°, and scales to five digits. */
const SLACK = 1e-4;

function worldOf(session) {
  const world = placeEntities(session.loaded.level);
  const byId = new Map();
  for (const entity of world.query(Transform)) {
    const { position, rotation, scale } = world.get(entity, Transform);
    const pose = { position: [...position], rotation: [...rotation], scale };
    byId.set(entity, {
      name: world.nameOf(entity),
      ...pose,
      parent: byId.get(parentOf(world, entity)),
    });
  }
  return [...byId.values()];
}

/** A named entity, and its element. */
function pick({ session, random, world }, suits = () => true) {
  const elements = session.text.elements.filter(({ tag }) => tag.endsWith('Entity'));
  const named = world
    .map((each) => ({ ...each, element: elements.find(({ name }) => name === each.name) }))
    .filter(({ element }) => element);
  return oneOf(random, named.filter(suits));
}

function familyOf(world, name) {
  const isIn = (each) => each !== undefined && (each.name === name || isIn(each.parent));
  return world.filter(isIn);
}

/** The world after an entity and all that it holds have been carried from one pose to another. */
function carry(world, name, from, to) {
  const family = familyOf(world, name);
  const turn = quat.multiply([], to.rotation, quat.conjugate([], from.rotation));
  const growth = to.scale / from.scale;
  return world.map((each) => {
    if (!family.includes(each)) return each;
    const arm = vec3.transformQuat([], vec3.subtract([], each.position, from.position), turn);
    return {
      ...each,
      position: vec3.scaleAndAdd([], to.position, arm, growth),
      rotation: quat.multiply([], turn, each.rotation),
      scale: each.scale * growth,
      slack: SLACK * vec3.length(arm) * growth,
    };
  });
}

function expectSameWorld(actual, expected, label) {
  const left = [...actual];
  const missing = expected.filter((wanted) => {
    const { parent, slack = parent ? SLACK * vec3.distance(parent.position, wanted.position) : 0 } =
      wanted;
    const index = left.findIndex(
      ({ name, position, rotation, scale }) =>
        name === wanted.name &&
        vec3.distance(position, wanted.position) < 0.01 + slack &&
        Math.abs(quat.dot(rotation, wanted.rotation)) > 1 - 1e-9 &&
        Math.abs(scale / wanted.scale - 1) < 1e-4,
    );
    return index < 0 || !left.splice(index, 1);
  });
  expect({ missing, left }, label).toEqual({ missing: [], left: [] });
}

const oneOf = (random, list) => list[Math.floor(random.next() * list.length)];
const randomPoint = (random) => [0, 1, 2].map(() => random.between(-3000, 3000));

// Files

function filesOf(session) {
  return Object.fromEntries(
    session.text.files.map(({ path, bytes }) => [path, textOfBytes(bytes)]),
  );
}

/** What no gesture may change about a file. */
function styleOf(text) {
  return {
    encoding: /^[^:]*:\uFEFF?/.exec(text)[0],
    lineEnds: ['\r\n', '\r(?!\n)', '(?<!\r)\n'].map((end) => new RegExp(end).test(text)),
    indents: [/^ +</m.test(text), /^\t+</m.test(text)],
    comments: new Set(text.match(/<!--[^]*?-->/g)?.map((comment) => comment.replace(/\s+/g, ' '))),
    longNumbers: text.match(/\de-\d|\d[.,]\d{7}|["' ]-0["' ]/g),
  };
}

function commonEnds(a, b) {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

function isOneInsertion(old, text) {
  const [start, end] = commonEnds(old, text);
  return start + end === old.length && text.length > old.length;
}

function differenceOf(old, text) {
  const [start, end] = commonEnds(old, text);
  return [old, text]
    .map((each) =>
      JSON.stringify(each.slice(Math.max(0, start - 80), each.length - end + 80).slice(0, 900)),
    )
    .join('\n');
}

/** True if the same start tags are there, in any order and layout, but for poses and those `ignored`. */
function isSameTags(old, text, ignored = /^$/) {
  const tagsOf = (xml) =>
    xml
      .match(/<!--[^]*?-->|<[^/][^>]*>/g)
      .filter((tag) => !ignored.test(tag))
      .map((tag) =>
        tag.replace(
          /\s+(?:position|rotation|scale|orbitAxis)(?:\.[xyz])?\s*=\s*(["']).*?\1|\s*\/?>$/gi,
          '',
        ),
      )
      .map((tag) => tag.replace(/\s+/g, ' '))
      .sort();
  return tagsOf(old).join() === tagsOf(text).join();
}
