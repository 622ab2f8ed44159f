import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CONTROLS } from '../../src/ecs/controls';
import { withControl, withDefaults, withoutControl } from '../../src/features/controls/changes';
import { parseSettings } from '../../src/features/controls/stored';
import { Keymap } from '../../src/input/keymap';
import { DEFAULT_AXIS, DEFAULT_SETTINGS } from '../../src/input/settings';
import { actionsIn } from '../../src/ui/help/actions';
import { controlNames } from '../../src/ui/help/control-names';
import { startFlight } from '../support/flight';
import { shipWith } from '../support/player';

const actions = (byLabel) =>
  Object.entries(byLabel).map(([label, keys]) => ({ label, controls: keys.split(' ') }));

const SHIP = actions({ Go: 'KeyW PadA', Stop: 'KeyS' });
const PAGE_KEYS = [
  { code: 'Escape', label: 'Menu', press: 'open' },
  { code: 'KeyP', label: 'Menu', press: 'toggle' },
  { code: 'KeyC', label: 'Camera', press: 'camera' },
];
const TRIGGER = 'Joystick:Stick:1:Button0';
const INVERTED = { ...DEFAULT_SETTINGS, invertPitch: true };

/** Makes a change as the controls screen does. */
function edit(change, declared, settings, label, ...control) {
  const keymap = new Keymap(declared, settings);
  const all = [...keymap.bindings, ...keymap.pageBindings(PAGE_KEYS)];
  return change(
    settings,
    all.find((each) => each.label === label),
    ...control,
    all,
  );
}

const recorded = (declared, settings, control) =>
  Object.keys(new Keymap(declared, settings).translate({ [control]: 255 }));

const levelActions = async (level) => actionsIn((await startFlight(level)).world);

describe('rebinding', () => {
  test('with no changes, every control is recorded as itself', async () => {
    const keymap = new Keymap(await levelActions('levels/dogfight.xml'), DEFAULT_SETTINGS);
    const real = CONTROLS.filter((control) => control !== 'JoystickThrottle');
    const held = Object.fromEntries(real.map((control, index) => [control, 1 + index]));
    expect(keymap.translate(held)).toEqual(held);
  });

  test("a new control is recorded as the level's, as far as it is pushed", () => {
    const settings = edit(withControl, SHIP, DEFAULT_SETTINGS, 'Go', TRIGGER);
    expect(new Keymap(SHIP, settings).translate({ [TRIGGER]: 99 })).toEqual({ KeyW: 99 });
    expect(recorded(SHIP, DEFAULT_SETTINGS, TRIGGER)).toEqual([]);
  });

  test('a control that is taken does only its new job, until its old action is reset', () => {
    const taken = edit(withControl, SHIP, DEFAULT_SETTINGS, 'Go', 'KeyS');
    expect(recorded(SHIP, taken, 'KeyS')).toEqual(['KeyW']);
    expect(recorded(SHIP, edit(withDefaults, SHIP, taken, 'Stop'), 'KeyS')).toEqual(['KeyS']);
  });

  test('a removed control does nothing, though the record still uses its name', () => {
    const added = edit(withControl, SHIP, DEFAULT_SETTINGS, 'Stop', 'KeyK');
    const settings = edit(withoutControl, SHIP, added, 'Stop', 'KeyS');
    expect([recorded(SHIP, settings, 'KeyS'), recorded(SHIP, settings, 'KeyK')]).toEqual([
      [],
      ['KeyS'],
    ]);
  });

  test("a choice holds in another level, ahead of that level's own keys", () => {
    const settings = edit(withControl, SHIP, DEFAULT_SETTINGS, 'Go', 'KeyK');
    expect(recorded(actions({ Go: 'Space', Drop: 'KeyK' }), settings, 'KeyK')).toEqual(['Space']);
    expect(recorded(actions({ Drop: 'KeyK' }), settings, 'KeyK')).toEqual(['KeyK']);
  });

  test('of two engines that share a key, one can be bound alone', () => {
    const engines = actions({ Left: 'KeyW KeyD', Right: 'KeyW KeyA' });
    const settings = edit(withControl, engines, DEFAULT_SETTINGS, 'Left', 'KeyK');
    expect(recorded(engines, settings, 'KeyK')).toEqual(['KeyD']);
    expect(recorded(engines, settings, 'KeyW')).toEqual(['KeyW']);
  });

  test('after any changes, a control does just what the help card says', () => {
    const pool = ['KeyW', 'KeyS', 'KeyC', 'KeyK', 'PadA', TRIGGER];
    const step = fc.tuple(
      fc.constantFrom(withControl, withoutControl),
      fc.constantFrom('Go', 'Stop', 'Camera'),
      fc.constantFrom(...pool),
    );
    fc.assert(
      fc.property(fc.array(step), (steps) => {
        const settings = steps.reduce(
          (sofar, [change, label, control]) => edit(change, SHIP, sofar, label, control),
          DEFAULT_SETTINGS,
        );
        const { bindings } = new Keymap(SHIP, parseSettings(JSON.parse(JSON.stringify(settings))));
        const using = (list, controls) =>
          list
            .filter((each) => each.controls.some((c) => controls.includes(c)))
            .map((each) => each.label);
        for (const control of pool) {
          const record = recorded(SHIP, settings, control);
          expect(CONTROLS).toEqual(expect.arrayContaining(record));
          expect(using(SHIP, record)).toEqual(using(bindings, [control]));
          expect(using(bindings, [control]).length).toBeLessThan(2);
        }
      }),
      { seed: 1 },
    );
  });

  test("the page's keys move too, all but Escape", () => {
    let settings = edit(withControl, SHIP, DEFAULT_SETTINGS, 'Camera', 'KeyS');
    settings = edit(withControl, SHIP, settings, 'Menu', TRIGGER);
    settings = edit(withControl, SHIP, settings, 'Go', 'KeyC');
    settings = edit(withoutControl, SHIP, settings, 'Menu', 'Escape');
    const keys = new Keymap(SHIP, settings).pageKeys(PAGE_KEYS);
    expect(Object.fromEntries(keys.map(({ code, press }) => [code, press]))).toEqual({
      Escape: 'open',
      KeyP: 'toggle',
      [TRIGGER]: 'toggle',
      KeyS: 'camera',
    });
  });
});

describe('pitch', () => {
  async function pitchOn(level, settings, control) {
    const { world, simulation, run } = await startFlight(level);
    const controls = new Keymap(actionsIn(world), settings).translate({ [control]: 255 });
    for (let tick = 0; tick < 5; tick++) simulation.tick({ controls });
    return Math.sign(run(0).entities.player.angularVelocity[2]);
  }

  test.each(['space', 'collisions', 'ring-run'])(
    'Up raises the nose in %s, unless inverted',
    async (name) => {
      for (const control of ['ArrowUp', 'PadRightStickUp', 'TouchRightStickUp']) {
        expect(await pitchOn(`levels/${name}.xml`, DEFAULT_SETTINGS, control), control).toBe(1);
      }
      expect(await pitchOn(`levels/${name}.xml`, INVERTED, 'ArrowUp')).toBe(-1);
    },
  );

  test('motors are inverted by what they do, whatever they are called', async () => {
    const level = shipWith(
      '<Motor label="Cabrer" key="I" torque.z="1"/><Motor key="K" torque.z="-1"/>',
    );
    expect(await pitchOn(level, INVERTED, 'KeyI')).toBe(-1);
    expect(await pitchOn(level, INVERTED, 'KeyK')).toBe(1);
  });

  test("inversion keeps a second player's keys on the second ship", () => {
    const two = actions({ 'Pitch up': 'KeyW ArrowUp', 'Pitch down': 'KeyS ArrowDown' });
    expect(recorded(two, INVERTED, 'ArrowUp')).toEqual(['ArrowDown']);
  });

  test('a control that is bound while inverted does what it was bound to', () => {
    const ship = actions({ 'Pitch up': 'ArrowUp', 'Pitch down': 'ArrowDown' });
    const settings = edit(withControl, ship, INVERTED, 'Pitch up', 'KeyK');
    expect(recorded(ship, settings, 'KeyK')).toEqual(['ArrowUp']);
    expect(recorded(ship, { ...settings, invertPitch: false }, 'KeyK')).toEqual(['ArrowDown']);
  });
});

describe('a touch screen', () => {
  async function touchNames(level) {
    const { bindings } = new Keymap(await levelActions(level), DEFAULT_SETTINGS);
    const onScreen = ({ controls }) => controls.filter((control) => control.startsWith('Touch'));
    return Object.fromEntries(
      bindings.map((each) => [each.label, controlNames(onScreen(each), bindings).join()]),
    );
  }

  test('gets sticks for motors that fly, and buttons for the rest', async () => {
    expect(await touchNames('levels/collisions.xml')).toMatchObject({
      'Thrust forward': 'L stick ↑',
      'Yaw left': 'R stick ←',
    });
    expect(await touchNames('levels/roly-poly.xml')).toEqual({
      'Knock left': 'Knock left',
      'Knock right': 'Knock right',
    });
  });

  test('has roll and brake in a mission, with buttons named by their words', async () => {
    expect(await touchNames('levels/dogfight.xml')).toMatchObject({
      'Roll left': 'Roll left',
      'Roll right': 'Roll right',
      Brake: 'Brake',
      Fire: 'Fire',
      'Flight assist': '',
      'Throttle lever': '',
    });
  });
});

describe('stored settings', () => {
  test('that are damaged in part keep the rest', () => {
    const stored = {
      invertPitch: true,
      mouseSensitivity: -3,
      changes: { 'ship:Go': { added: ['KeyK', 7, 'Nonsense', 'Escape'] }, 'ship:Stop': null },
      axes: { a: { isLever: true, deadZone: 1 } },
    };
    expect(parseSettings(stored)).toEqual({
      invertPitch: true,
      mouseSensitivity: 1,
      changes: {
        'ship:Go': { added: ['KeyK'], removed: [] },
        'ship:Stop': { added: [], removed: [] },
      },
      axes: { a: { ...DEFAULT_AXIS, isLever: true } },
    });
  });

  test('of any other shape leave the ship its keys', () => {
    const junk = fc.jsonValue();
    const parts = fc.record({ changes: junk, axes: junk, mouseSensitivity: junk });
    fc.assert(
      fc.property(fc.oneof(junk, parts), (stored) => {
        expect(recorded(SHIP, parseSettings(stored), 'KeyW')).toEqual(['KeyW']);
      }),
      { seed: 1 },
    );
  });
});
