/** Draws the HUD without a browser, with a pen that notes what it is asked for. */
import combat from '../../src/gameplay/combat/page';
import docking from '../../src/gameplay/docking/page';
import missions from '../../src/gameplay/missions/page';
import { Camera } from '../../src/render/camera/camera';
import { Hud } from '../../src/ui/hud/hud';
import { layOut } from '../../src/ui/hud/layout';

export function screenOf(width, height, isTouch = false) {
  return { width, height, view: { x: 0, y: 0, width, height }, covered: [], isTouch };
}

export const SCREEN = screenOf(1280, 720);

/** Seen from the cockpit, so that the middle of the screen is straight ahead of the ship. */
export function drawHud({ world, level }, blend = 1, moreParts = []) {
  const camera = Object.assign(new Camera(), { width: SCREEN.width, height: SCREEN.height });
  camera.start(world, level.meshes);
  camera.mode = 'cockpit';
  camera.update(blend);

  const drawn = { texts: [], icons: [] };
  const ignore = () => {};
  const pen = {
    text(text, at) {
      drawn.texts.push(text);
      return { ...at, width: 50, height: 16 };
    },
    measure: () => ({ width: 50, height: 16 }),
    icon: (icon, { x, y }, options) => drawn.icons.push({ icon, x, y, ...options }),
    line: ignore,
    path: ignore,
    box: ignore,
    shadow: ignore,
  };
  const layout = layOut(SCREEN);
  const hud = new Hud(world, camera);
  hud.setParts([...[combat, docking, missions].flatMap((page) => page().hud), ...moreParts]);
  hud.draw(pen, layout, blend);
  return { ...drawn, layout };
}
