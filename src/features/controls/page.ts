import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { openControlsScreen } from './controls-screen';
import { Editor } from './editor';
import './controls.css';

/** Applies the player's stored controls, and offers the screen that changes them. */
export default function controls(game: Game): Feature {
  const editor = new Editor(game);

  window.addEventListener('gamepadconnected', ({ gamepad }) => {
    if (gamepad.mapping === 'standard' || editor.hasBound(gamepad)) return;
    game.notify('Joystick found: bind it under Controls, in the menu');
  });

  return {
    choices: [{ label: 'Controls', isSetting: true, choose: () => openControlsScreen(editor) }],
  };
}
