import { pastDeadZone, shapeStick, stickControls } from './stick';

/** Worn sticks rest up to about a tenth off centre. */
const STICK_DEAD_ZONE = 0.15;
const TRIGGER_DEAD_ZONE = 0.05;

/** In the order of the W3C's standard gamepad. */
const BUTTONS = [
  'PadA',
  'PadB',
  'PadX',
  'PadY',
  'PadLeftBumper',
  'PadRightBumper',
  'PadLeftTrigger',
  'PadRightTrigger',
  'PadBack',
  'PadStart',
  'PadLeftStickPress',
  'PadRightStickPress',
  'PadUp',
  'PadDown',
  'PadLeft',
  'PadRight',
];

type PadState = Pick<Gamepad, 'axes' | 'buttons'>;

/** The controls in use on any of the pads, each as far as it is pushed on any. */
export function readPads(pads: readonly PadState[]): Map<string, number> {
  const controls = new Map<string, number>();
  for (const [control, value] of pads.flatMap(readPad)) {
    if (value > (controls.get(control) ?? 0)) controls.set(control, value);
  }
  return controls;
}

function readPad({ axes, buttons }: PadState): [string, number][] {
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = axes;
  return [
    ...stickControls('PadLeftStick', shapeStick([leftX, leftY], STICK_DEAD_ZONE)),
    ...stickControls('PadRightStick', shapeStick([rightX, rightY], STICK_DEAD_ZONE)),
    ...BUTTONS.map((control, index): [string, number] => [
      control,
      pastDeadZone(buttons[index]?.value ?? 0, TRIGGER_DEAD_ZONE),
    ]),
  ];
}

/** Asked every frame, so a device can come and go at any time. */
export function connectedPads(): { gamepads: Gamepad[]; joysticks: Gamepad[] } {
  const pads = allPads().filter((pad) => pad !== null);
  return {
    gamepads: pads.filter(({ mapping }) => mapping === 'standard'),
    joysticks: pads.filter(({ mapping }) => mapping !== 'standard'),
  };
}

function allPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Insecure pages and frames without the permission have no gamepads.
    return [];
  }
}
