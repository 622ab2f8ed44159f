import {
  cameraControls,
  combat,
  controls,
  defineGame,
  docking,
  effects,
  ghost,
  hints,
  hud,
  inspector,
  menus,
  missions,
  physicsView,
  quality,
  refly,
  replay,
  results,
  rewind,
  rules,
  saves,
  sound,
  stats,
  story,
  touch,
} from 'driftwing';

export default defineGame({
  id: 'driftwing',
  title: 'Driftwing',
  start: 'space',
  // Delete a line to go without. Systems run, and menus list their rows, in this order.
  features: [
    // Gameplay
    combat,
    docking,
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
    hints,
    touch,
    results,
    ghost,
    rewind,
    saves,
    replay,

    // Tools. A built site has them only after `npm run build -- --tools`.
    inspector,
    stats,
    physicsView,
    refly,
  ],
});
