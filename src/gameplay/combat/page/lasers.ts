import { Transform } from '../../../components/transform';
import { toLinear } from '../../../math/color';
import { transformPoint } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import { vec3 } from '../../../math/vector';
import { GlowBatch } from '../../../render/batches';
import { BeamBatch } from '../../../render/batches/beam';
import { poseFromCamera, type Layer } from '../../../render/layer';
import type { Stage } from '../../../render/stage';
import { Laser } from '../laser';

/** In widths of the beam: the glow at its muzzle and where it burns, and how far that lights. */
const MUZZLE_GLOW = 2;
const BURN_GLOW = 2.5;
const BURN_LIGHT = 40;

export function createLaserLayer(stage: Stage): Layer {
  const { world } = stage;
  const beams = new BeamBatch(stage);
  const glows = new GlowBatch(stage);
  return {
    update(frame) {
      beams.clear();
      glows.clear();
      for (const mount of world.query(Laser, Transform)) {
        const { scale } = world.readColumns(Transform);
        for (const laser of world.rows(mount, Laser).filter(({ ticksLit }) => ticksLit > 0)) {
          const { width, length } = laser;
          const pose = poseFromCamera(world, mount, frame);
          const from = vec3.scale(vec3.create(), laser.position, scale[mount]);
          transformPoint(from, from, pose);
          const to = rotate(vec3.create(), laser.direction, pose.rotation);
          vec3.scaleAndAdd(to, from, to, length);

          const color = toLinear(laser.color);
          beams.add({ from, to, width, color });
          glows.add({ center: from, radius: MUZZLE_GLOW * width, color, brightness: 6 });
          if (length === laser.range) continue;
          glows.add({ center: to, radius: BURN_GLOW * width, color, brightness: 4 });
          const position = vec3.add(to, to, frame.camera.position);
          frame.lights.add({ position, color, range: BURN_LIGHT * width });
        }
      }
    },
  };
}
