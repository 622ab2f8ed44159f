/** Draws ropes, which hang in a curve while they are slack, and springs as coils. */
import { isTether, Joint } from '../../components/joint';
import { Transform } from '../../components/transform';
import { toLinear } from '../../math/color';
import { rotate } from '../../math/rotation';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { gravityAt } from '../../physics/gravity';
import { BeamBatch } from '../../render/batches/beam';
import { poseFromCamera, type Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { perpendicularPart } from '../../steering';
import { pointOn } from './beams';

const SLACK_PIECES = 16;
/** A coil's turns, the pieces of each, and its radius in thicknesses. */
const COIL = { turns: 10, pieces: 10, radius: 2.5 };
/** In a body's axes. It is square with nothing, so a rope is seldom along it. */
const ASIDE: ReadonlyVec3 = [0.13, -0.97, 0.21];

export function createRopeLayer(stage: Stage): Layer {
  const { world } = stage;
  const lines = new BeamBatch(stage);
  return {
    update(frame) {
      lines.clear();
      for (const entity of world.query(Joint)) {
        const joint = world.get(entity, Joint);
        const { type, a, b, thickness: width } = joint;
        const isHeld = joint.isMade && world.has(a, Transform) && world.has(b, Transform);
        if (!isTether(type) || width === 0 || !isHeld) continue;

        const from = pointOn(world, world.idOf(a), joint.anchorA ?? ZERO, frame);
        const to = pointOn(world, world.idOf(b), joint.anchorB, frame);
        const aside = rotate(
          vec3.create(),
          ASIDE,
          poseFromCamera(world, world.idOf(a), frame).rotation,
        );
        const pull = gravityAt(world, vec3.add(vec3.create(), from, frame.camera.position));
        const points =
          type === 'spring'
            ? coil(from, to, aside, COIL.radius * width)
            : sag(from, to, joint.length ?? 0, vec3.scaleAndAdd(aside, aside, pull, 10));
        const color = toLinear(joint.color);
        for (let index = 1; index < points.length; index++)
          lines.add({ from: points[index - 1], to: points[index], width, color, isSolid: true });
      }
    },
  };
}

/** A parabola of about the rope's length, which bulges towards `down`. */
function sag(from: vec3, to: vec3, length: number, down: ReadonlyVec3): vec3[] {
  const span = vec3.distance(from, to);
  const slack = length - span;
  if (slack < 1e-3 * length) return [from, to];

  // The first term is right for a shallow curve, and the second for a rope that is doubled up.
  const depth = Math.sqrt((3 * span * slack) / 8 + (slack * slack) / 4);
  const across = sideOf(from, to, down);
  return Array.from({ length: SLACK_PIECES + 1 }, (_, index) => {
    const share = index / SLACK_PIECES;
    const point = vec3.lerp(vec3.create(), from, to, share);
    return vec3.scaleAndAdd(point, point, across, 4 * depth * share * (1 - share));
  });
}

function coil(from: vec3, to: vec3, aside: ReadonlyVec3, radius: number): vec3[] {
  const along = vec3.subtract(vec3.create(), to, from);
  const x = sideOf(from, to, aside);
  const y = vec3.cross(along, vec3.normalize(along, along), x);
  const count = COIL.turns * COIL.pieces;
  const turns = Array.from({ length: count + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / COIL.pieces;
    const point = vec3.lerp(vec3.create(), from, to, 0.1 + (0.8 * index) / count);
    vec3.scaleAndAdd(point, point, x, radius * Math.cos(angle));
    return vec3.scaleAndAdd(point, point, y, radius * Math.sin(angle));
  });
  return [from, ...turns, to];
}

/** The unit vector across a line that is nearest to a direction. */
function sideOf(from: vec3, to: vec3, direction: ReadonlyVec3): vec3 {
  const along = vec3.subtract(vec3.create(), to, from);
  const across = perpendicularPart(direction, vec3.normalize(along, along));
  return vec3.normalize(across, across);
}
