/** Runs in the page: a scene with no game round it, so that a test decides every tick and frame. */
import { Collider, Renderable, RigidBody, Transform } from '/src/index';
import effects from '/src/features/effects/page';
import { createWorld } from '/src/level/create-world';
import { loadLevel } from '/src/level/load';
import { Scene } from '/src/render/scene';
import { declarations } from '/src/simulation/game-setup';
import { Simulation } from '/src/simulation/simulation';

export const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style = 'position: fixed; inset: 0; width: 100%; height: 100%';

/** How many objects of each kind the GPU holds. */
export const held = {};
for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program']) {
  const gl = WebGL2RenderingContext.prototype;
  const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
  held[kind] = 0;
  gl[`create${kind}`] = function () {
    held[kind]++;
    return create.call(this);
  };
  gl[`delete${kind}`] = function (object) {
    held[kind]--;
    remove.call(this, object);
  };
}

export const scene = new Scene(canvas, { quality: 'low' });
let simulation;
let shownLevel;

export async function show(xml, files = {}) {
  async function read(path) {
    if (path === 'level.xml') return new TextEncoder().encode(xml);
    if (files[path]) return Uint8Array.from(files[path]);
    const response = path.startsWith('assets/') && (await fetch(`/${path}`));
    return response ? new Uint8Array(await response.arrayBuffer()) : undefined;
  }
  const source = { read, assetsFolder: 'assets' };
  const { level, diagnostics } = await loadLevel('level.xml', { source, declarations });
  if (!level) throw new Error(diagnostics[0].message);

  const next = new Simulation(createWorld(level));
  await scene.show(next.world, level, effects().layers);
  simulation?.dispose();
  simulation = next;
  shownLevel = level;
}

/** Makes the layers afresh, as toggling a feature does, and counts the world's trackers. */
export async function countTrackersAfterToggle() {
  const { world } = simulation;
  await scene.show(world, shownLevel, effects().layers);
  draw();
  return world.storage.table(Renderable).trackers.length;
}

/** Gives the frame as the address of a PNG. */
export function draw(ticks = 0) {
  for (let tick = 0; tick < ticks; tick++) scene.afterTick(simulation.tick());
  scene.draw({ blend: 1, seconds: 0 });
  return canvas.toDataURL();
}

/** How many rows the scene marks dirty over some ticks and frames, apart from the ticks' own. */
export function countDirtyRows(ticks) {
  const { world } = simulation;
  const dirty = world.trackDirtyRows(Transform, RigidBody, Collider, Renderable);
  let count = 0;
  for (let tick = 0; tick < ticks; tick++) {
    const events = simulation.tick();
    dirty.clear();
    scene.afterTick(events);
    scene.draw({ blend: 0.5, seconds: 0 });
    count += dirty.isAll ? world.entities.count : dirty.rows.length;
  }
  return count;
}

/** Paints a square left of the middle with a GLSL expression, from a layer of its own. */
export function addSpot(color) {
  function layer(stage) {
    stage.add({
      vertex:
        'in vec2 a_Corner; void main() { gl_Position = vec4(0.04 * a_Corner - vec2(0.75, 0.0), 0.0, 1.0); }',
      fragment: `void main() { o_Color = ${color}; }`,
      depth: 'ignore',
    });
    return { update() {} };
  }
  return scene.show(simulation.world, shownLevel, [layer]);
}
