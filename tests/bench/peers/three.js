/** three.js filling one `InstancedMesh`, with no culling and no levels of detail. */
import { InstancedMesh, Matrix4, Quaternion, Vector3 } from 'three';

/** With `isHandedPoses`, blending the last two ticks is done for it, off the clock. */
export function startThree(footage, { viewpoint, isHandedPoses }) {
  const { entities, transforms } = footage;
  const mesh = new InstancedMesh(undefined, undefined, entities.length);
  const camera = new Vector3(...viewpoint.position);
  const [position, nextPosition, size] = [new Vector3(), new Vector3(), new Vector3()];
  const [rotation, nextRotation] = [new Quaternion(), new Quaternion()];
  const matrix = new Matrix4();
  const handed = new Float64Array(7 * entities.length);

  /** A normalised straight blend: cheaper than `slerp`, and as good within one tick. */
  function blendPose(entity, blend) {
    nextPosition.fromArray(transforms.position, 3 * entity);
    position
      .fromArray(transforms.previousPosition, 3 * entity)
      .lerp(nextPosition, blend)
      .sub(camera);
    const { x, y, z, w } = rotation.fromArray(transforms.previousRotation, 4 * entity);
    const to = nextRotation.fromArray(transforms.rotation, 4 * entity);
    rotation.set(
      x + (to.x - x) * blend,
      y + (to.y - y) * blend,
      z + (to.z - z) * blend,
      w + (to.w - w) * blend,
    );
    rotation.normalize();
  }

  function beforeStep() {
    footage.advance();
    if (!isHandedPoses) return;
    entities.forEach((entity, index) => {
      blendPose(entity, footage.blend);
      position.toArray(handed, 7 * index);
      rotation.toArray(handed, 7 * index + 3);
    });
  }

  function step() {
    for (let index = 0; index < entities.length; index++) {
      if (isHandedPoses) {
        position.fromArray(handed, 7 * index);
        rotation.fromArray(handed, 7 * index + 3);
      } else {
        blendPose(entities[index], footage.blend);
      }
      size.setScalar(transforms.scale[entities[index]]);
      mesh.setMatrixAt(index, matrix.compose(position, rotation, size));
    }
    mesh.instanceMatrix.needsUpdate = true;
  }
  return { beforeStep, step };
}
