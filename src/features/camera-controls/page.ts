import { seatOfShip } from '../../components/seated';
import { CAMERA_MODES } from '../../elements/camera';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { shownNameOf } from '../../ui/names';

/** A notch of the wheel is about 100 pixels, and changes the distance by a sixth. */
const ZOOM_PER_PIXEL = 0.0015;

/** Switches views and ships, and turns the orbit view with a drag. */
export default function cameraControls(game: Game): Feature {
  const { camera } = game.scene;

  game.canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    const isDragging = buttons !== 0 && !game.input.mouse.isSteering;
    if (isDragging && camera.mode === 'orbit') camera.orbitBy(movementX, movementY);
  });
  game.canvas.addEventListener(
    'wheel',
    ({ deltaY }) => camera.mode === 'orbit' && camera.zoomBy(Math.exp(deltaY * ZOOM_PER_PIXEL)),
    { passive: true },
  );

  function nextView(): void {
    camera.nextMode();
    if (camera.mode === 'orbit') game.input.mouse.letGo();
    game.notify(`Camera: ${camera.mode}`);
  }

  function changeView(direction: number): void {
    const steps = direction > 0 ? 1 : CAMERA_MODES.length - 1;
    for (let step = 0; step < steps; step++) camera.nextMode();
  }

  function nextShip(): void {
    camera.nextSubject();
    if (camera.subject === undefined) return;
    const { world } = game.flight;
    // For whoever has no seat, the HUD goes along too.
    if (game.seat === undefined) camera.seat = seatOfShip(world, camera.subject) ?? camera.seat;
    game.notify(`Following ${shownNameOf(world, camera.subject) ?? 'an unnamed ship'}`);
  }

  return {
    keys: [
      { code: 'KeyC', label: 'Camera', press: nextView },
      { code: 'PadBack', label: 'Camera', press: nextView },
      { code: 'KeyV', label: 'Next ship', press: nextShip },
    ],
    settings: [{ label: 'Camera', value: () => camera.mode, change: changeView }],
    // In the orbit view a drag turns the camera, so it must not grab the pointer.
    draw: () => (game.input.mouse.mayGrab = camera.mode !== 'orbit'),
  };
}
