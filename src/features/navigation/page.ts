import { readAddress } from '../../page/address';
import type { Feature, PageKey } from '../../page/feature';
import type { Game } from '../../page/game';
import { button, element } from '../../ui/dom';
import { Forecaster } from './forecaster';
import { altimeter, fuelGauge, warpNotice } from './instruments';
import { OrbitMap } from './map';
import './navigation.css';
import { createPathLayer } from './path-layer';
import { pathMarkers } from './path-markers';
import { aidsOf } from './settings';
import { TimeWarp } from './time-warp';

/** Something that the player can do here: its keys, and its button on a touch screen. */
interface Command {
  readonly label: string;
  readonly codes: readonly string[];
  readonly button: HTMLButtonElement;
  press(): void;
}

function command(label: string, codes: string[], face: string, press: () => void): Command {
  const made = button(face.length > 1 ? '' : 'arrows', press, face);
  made.ariaLabel = label;
  return { label, codes, button: made, press };
}

export default function navigation(game: Game): Feature {
  const { clock, input } = game;
  const { camera } = game.scene;
  const forecaster = new Forecaster();
  const map = new OrbitMap(camera, forecaster);
  const panel = game.root.appendChild(element('div', 'navigation covers-hud'));
  const { showsHud } = readAddress();
  let warp: TimeWarp;
  let keys: PageKey[] = [];

  const mapCommand = command('Map', ['KeyN', 'PadRightStickPress'], 'Map', () => {
    map.toggle(game.flight.world);
    if (camera.showsMap) input.mouse.letGo();
  });
  const warpCommands = [
    command('Less warp', ['BracketLeft', 'PadDown'], '«', () => warp.slower()),
    command('Time warp', ['BracketRight', 'PadRight'], '»', () => {
      const hazard = warp.faster();
      if (hazard) game.notify(`No time warp: ${hazard}`);
    }),
  ];

  return {
    hud: [fuelGauge, altimeter, () => pathMarkers(forecaster), () => warpNotice(clock)],
    layers: showsHud ? [(stage) => createPathLayer(stage, forecaster)] : [],
    get keys() {
      return keys;
    },
    start({ world }) {
      const aids = aidsOf(world);
      forecaster.forget();
      warp = new TimeWarp(world, clock, forecaster, aids.maxWarp);

      // A replay, or a shared flight, has a speed of its own.
      const hasWarp = aids.maxWarp > 1 && game.ownsFlight;
      const offered = [...(aids.map ? [mapCommand] : []), ...(hasWarp ? warpCommands : [])];
      const commands = game.arrival === 'title' ? [] : offered;
      keys = commands.flatMap(({ label, codes, press }) =>
        codes.map((code) => ({ code, label, press })),
      );
      panel.replaceChildren(...commands.map((each) => each.button));
    },
    afterTick() {
      if (clock.warp === 1) return;
      const { world } = game.flight;
      const isSteering = input.keymap.declared.some(({ controls }) => world.input.isHeld(controls));
      const hazard = warp.afterTick(isSteering);
      if (hazard) game.notify(`Time warp ended: ${hazard}`);
    },
    draw({ seconds }) {
      map.refit(game.flight.world, seconds);
      panel.hidden = input.device !== 'touch';
      mapCommand.button.ariaPressed = `${camera.showsMap}`;
    },
  };
}
