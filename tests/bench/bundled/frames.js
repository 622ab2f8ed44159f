/** A moving scene seen by a camera, to prepare frames of. */
import { poseOf } from '../../../src/components/body';
import { Transform } from '../../../src/components/transform';
import { InstanceBatches } from '../../../src/render/instances/instance-batches';
import { summaryOf } from '../../../src/render/instances/mesh-summary';
import { startDriftwing } from './driftwing';

/** `advance` is the part of a frame that is not timed: a tick, and a new blend. */
export async function startFootage(xml) {
  const { level, world, step } = await startDriftwing(xml);
  const footage = {
    level,
    world,
    entities: world.query(Transform),
    transforms: world.readColumns(Transform),
    blend: 0,
    advance() {
      step();
      footage.blend = (footage.blend + 0.37) % 1;
    },
  };
  return footage;
}

/** With `isFromPlayer`, the viewpoint takes the pose that the player starts in. */
export function startOurFrames(footage, { viewpoint: given, isFromPlayer }) {
  const { world } = footage;
  const viewpoint = isFromPlayer ? { ...given, ...poseOf(world, world.player) } : given;
  const batches = new InstanceBatches(footage.level.meshes.map(summaryOf));
  return {
    beforeStep: footage.advance,
    step: () => batches.fill(world, viewpoint, footage.blend),
    census: () => ({ drawn: batches.count }),
  };
}
