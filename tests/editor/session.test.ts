import { expect, test } from 'vitest';
import { GestureError, insertElement, setAttributes } from '../../src/features/editor/gestures';
import { setWorldPoses } from '../../src/features/editor/gestures';
import { createWorld } from '../../src/level/create-world';
import { level, MAIN } from '../level/support';
import { find, openText } from './support';

const TWO = level('  <Entity name="a"/>\n  <Entity name="b" position="1 2 3"/>');

test('an element stays the same object, and stays selected, through edits and undo', async () => {
  const session = await openText(TWO);
  const [a, b] = [find(session, 'a'), find(session, 'b')];
  session.select([b]);
  const added = session.change('Add', (edit) =>
    insertElement(edit, { parent: a.parent, before: a }, { tag: 'Entity' }),
  );
  expect(session.text.main.root.children).toEqual([added, a, b]);
  session.undo();
  expect([added.exists, session.text.main.text]).toEqual([false, TWO]);
  session.redo();
  expect(session.text.main.root.children[0]).toBe(added);
  expect(session.selection[0]).toBe(b);
});

test('a gesture that fails part way changes nothing', async () => {
  const session = await openText(TWO);
  const fail = (edit) => {
    setAttributes(edit, find(session, 'a'), { scale: 2 });
    insertElement(edit, { parent: find(session, 'b') }, { tag: 'Sky' });
  };
  expect(() => session.change('Add', fail)).toThrow(GestureError);
  expect([session.text.main.text, session.undoLabel]).toEqual([TWO, undefined]);
});

test('a preview gives the bytes of a gesture without making it', async () => {
  const session = await openText(TWO);
  const files = session.preview((edit) =>
    setWorldPoses(edit, [{ element: find(session, 'b'), position: [1, 12.50004, 3] }]),
  );
  expect(Buffer.from(files.get(MAIN)).toString()).toBe(TWO.replace('1 2 3', '1 12.5 3'));
  expect([session.text.main.text, session.undoLabel]).toEqual([TWO, undefined]);
});

test('a level with errors keeps the last that loaded, and says what is wrong', async () => {
  const session = await openText(TWO);
  const { loaded } = session;
  session.change('Set', (edit) => setAttributes(edit, find(session, 'a'), { mesh: 'none' }));
  await session.settled();
  expect(session.diagnostics).toMatchObject([{ line: 2, severity: 'error' }]);
  expect(session.loaded).toBe(loaded);
});

test('entities and elements find each other, through prefabs and scatters', async () => {
  const session = await openText(
    level(`<Prefab name="p"><Entity position="0 1 0"/></Prefab>
      <Group name="g"><Entity name="one" prefab="p"/><Entity name="two" prefab="p"/></Group>
      <Scatter count="3"><Entity prefab="p"/></Scatter>`),
  );
  const { loaded } = session;
  const world = createWorld(loaded.level);
  const [two, part] = loaded.entitiesOf(world, find(session, 'two'));
  expect(two).toBe(world.find('two'));
  expect(loaded.elementOf(world, part)).toBe(find(session, 'two'));
  expect(loaded.sourceOf(world, part)).toBe(find(session, 'p').children[0]);
  expect(loaded.entitiesOf(world, find(session, 'g'))).toHaveLength(4);

  const scattered = loaded.entitiesOf(world, find(session, 'Scatter'));
  expect(scattered.map((entity) => loaded.elementOf(world, entity).tag)).toEqual(
    Array(6).fill('Scatter'),
  );
});

test('a mesh is made again only when it has changed', async () => {
  const session = await openText(
    level('<Mesh name="m" file="gate.glb"/><Entity name="e" mesh="m"/>'),
  );
  async function meshAfter(name, values) {
    session.change('Set', (edit) => setAttributes(edit, find(session, name), values));
    await session.settled();
    return session.loaded.level.meshes[0];
  }
  const [first] = session.loaded.level.meshes;
  expect(await meshAfter('e', { scale: 2 })).toBe(first);
  expect((await meshAfter('m', { scale: 2 })).source.scale).toBe(2);
});

test.each(['', '<level><Entity name="a"\n<Group></Entity>', '</level><'])(
  'a file that holds %j opens, and can be mended',
  async (broken) => {
    const session = await openText(broken);
    expect([session.hasErrors, session.loaded]).toEqual([true, undefined]);
    session.change('Typing', (edit) => edit.splice(session.text.main, 0, broken.length, TWO));
    await session.settled();
    expect(session.loaded.level.entities).toHaveLength(2);
  },
);
