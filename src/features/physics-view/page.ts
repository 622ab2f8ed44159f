import { modelOf, radiusOf, velocityOf } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { transformPoint, untransformPoint, type Pose } from '../../math/pose';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { islandBodies } from '../../physics/debug';
import { blendedPose, blendedPosition } from '../../render/blended-pose';
import { element } from '../../ui/dom';
import { WorldPen } from '../../ui/world-pen';
import { Contacts, type Contact } from './contacts';
import { traceJoints } from './joints';
import { edgesSeenFrom } from './mesh-edges';
import './physics-view.css';
import { prominentBodies } from './prominent-bodies';
import { wireframeOf, type Segment } from './wireframes';

const INKS = {
  free: { color: '#5fe0ff', label: 'Free body' },
  inIsland: { color: '#ffb02e', label: 'In an island' },
  fixed: { color: '#b7a6ff', label: 'Static or kinematic' },
  bounds: { color: '#ffffff48', label: 'Bounding sphere' },
  center: { color: '#ffffff', label: 'Centre of mass' },
  velocity: { color: '#6dff8f', label: 'Velocity: the next second' },
  joint: { color: '#ff8cf0', label: 'Joint' },
  contact: { color: '#ff4060', label: 'Contact and normal' },
};

/** With a smaller radius on screen, the edges within a hull's outline would only fill it in. */
const LARGE_PIXELS = 50;
/** The opacity of those edges, as the last two digits of a colour. */
const FAINT = '70';
const NORMAL_PIXELS = 28;

/** Draws what the physics sees over the scene. */
export default function physicsView(game: Game): Feature {
  const pen = new WorldPen(game.scene.camera);
  const drawing = element('div', 'physics-view', pen.canvas);
  const legend = game.panels.add('left', createLegend());
  let contacts: Contacts;
  game.root.prepend(drawing);

  return {
    start: ({ world }) => (contacts = new Contacts(world)),
    afterTick: (events) => contacts.afterTick(events),
    draw({ blend, width, height }) {
      const { world } = game.flight;
      const inIslands = new Set(islandBodies(world));
      pen.clear(width, height);

      for (const body of prominentBodies(world, game.scene.camera, width, height)) {
        const isFixed = world.get(body, RigidBody).type !== 'dynamic';
        const ink = isFixed ? INKS.fixed : inIslands.has(body) ? INKS.inIsland : INKS.free;
        drawBody(pen, world, body, blendedPose(world, body, blend), ink.color);
        inIslands.delete(body);
      }
      // Those too far away to have a shape still show where the solver is at work.
      pen.stroke(INKS.inIsland.color, () => {
        for (const body of inIslands) pen.mark(blendedPosition(world, body, blend), 2);
      });
      pen.stroke(INKS.joint.color, () => traceJoints(pen, world, blend));
      pen.stroke(INKS.contact.color, () => {
        for (const contact of contacts.at(blend)) traceContact(pen, contact);
      });
    },
    dispose() {
      drawing.remove();
      legend.remove();
    },
  };
}

function drawBody(pen: WorldPen, world: World, body: Entity, pose: Pose, color: string): void {
  const { shapes, centerOfMass } = modelOf(world, body);
  const { scale } = world.get(body, Transform);
  const radius = radiusOf(world, body);
  const eye = untransformPoint(vec3.create(), pen.camera.position, pose);
  const isLarge = radius * pen.camera.pixelsPerMetre(vec3.length(eye)) > LARGE_PIXELS;
  vec3.scale(eye, eye, 1 / scale);

  const [from, to] = [vec3.create(), vec3.create()];
  const place = (out: vec3, local: ReadonlyVec3): vec3 =>
    transformPoint(out, vec3.scale(out, local, scale), pose);
  const trace = (segments: readonly Segment[]): void => {
    for (const [start, end] of segments) pen.line(place(from, start), place(to, end));
  };

  pen.stroke(INKS.bounds.color, () => pen.sphere(pose.position, radius));
  for (const shape of shapes) {
    const { outline, within } =
      'indices' in shape ? edgesSeenFrom(eye, shape) : { outline: wireframeOf(shape), within: [] };
    pen.stroke(color, () => trace(outline));
    if (isLarge) pen.stroke(color + FAINT, () => trace(within));
  }
  place(from, centerOfMass);
  vec3.add(to, from, velocityOf(world, body));
  pen.stroke(INKS.velocity.color, () => pen.line(from, to));
  pen.stroke(INKS.center.color, () => pen.mark(from, 2));
}

function traceContact(pen: WorldPen, { point, normal }: Contact): void {
  const length =
    NORMAL_PIXELS / pen.camera.pixelsPerMetre(vec3.distance(point, pen.camera.position));
  pen.mark(point, 5);
  pen.line(point, vec3.scaleAndAdd(vec3.create(), point, normal, length));
}

function createLegend(): HTMLElement {
  const lines = Object.values(INKS).map(({ color, label }) => {
    const line = element('li', '', label);
    line.style.setProperty('--swatch', color);
    return line;
  });
  return element('ul', 'physics-legend panel', ...lines);
}
