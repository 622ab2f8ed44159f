import {
  cameraControls,
  combat,
  controls,
  defineGame,
  docking,
  editor,
  effects,
  ghost,
  hints,
  hud,
  inspector,
  landing,
  mechanisms,
  menus,
  missions,
  navigation,
  physicsView,
  quality,
  refly,
  replay,
  results,
  rewind,
  rules,
  saves,
  scores,
  sound,
  stats,
  story,
  titleScreen,
  touch,
} from 'driftwing';
import { online } from 'driftwing/online';

export default defineGame({
  id: 'driftwing',
  title: 'Driftwing',
  start: 'space',
  // Delete a line to go without. Systems run, and menus list their rows, in this order.
  features: [
    // Gameplay
    combat,
    docking,
    landing,
    mechanisms,
    scores,
    missions,
    rules,
    story,

    // What the player sees and hears
    effects,
    menus,
    controls,
    cameraControls,
    quality,
    sound,
    hud,
    navigation,
    hints,
    touch,
    results,
    ghost,
    rewind,
    saves,
    replay,

    // Online play. A built site offers it once it has a relay: `online({ relay: 'wss://…' })`.
    online(),

    // The sample campaign. A game's own front door is a plain `titleScreen()`.
    titleScreen({
      title: 'Cinder Run',
      tagline: 'One freighter. Nine days of heat.',
      scene: 'campaign',
      start: 'campaign',
      onlyInMenuAs: 'Campaign',
    }),

    // Tools. A built site has them only after `npm run build -- --tools`.
    inspector,
    stats,
    physicsView,
    refly,
    // Only under `npm start`.
    editor,
  ],
});
