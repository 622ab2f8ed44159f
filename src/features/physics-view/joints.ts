/** Traces each joint: its anchors, the arms that lead to them, and its axis or its range. */
import { isTether, Joint } from '../../components/joint';
import { Transform } from '../../components/transform';
import type { EntityRef, Row, World } from '../../ecs';
import { transformPoint, type Pose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { squareTo } from '../../physics/geometry/faces';
import { blendedPose } from '../../render/blended-pose';
import { arc } from './wireframes';
import type { WorldPen } from '../../ui/world-pen';

/** The size on screen of a hinge's or a ball's rings. */
const RING_PIXELS = 12;

type JointRow = Row<typeof Joint.fields & typeof Joint.state>;

export function traceJoints(pen: WorldPen, world: World, blend: number): void {
  function anchorOn(body: EntityRef, local: ReadonlyVec3): [Pose, vec3] {
    const pose = blendedPose(world, world.idOf(body), blend);
    const point = vec3.scale(
      vec3.create(),
      local,
      world.readColumns(Transform).scale[world.idOf(body)],
    );
    return [pose, transformPoint(point, point, pose)];
  }

  for (const entity of world.query(Joint)) {
    const joint = world.get(entity, Joint);
    if (!joint.isMade || !world.has(joint.a, Transform) || !world.has(joint.b, Transform)) continue;
    const [a, anchor] = anchorOn(joint.a, joint.anchorA ?? ZERO);
    const [b, end] = anchorOn(joint.b, joint.anchorB);
    const axis = rotate(vec3.create(), vec3.normalize(vec3.create(), joint.axis), a.rotation);
    if (joint.type === 'slider') vec3.scaleAndAdd(end, anchor, axis, joint.travel);
    else if (!isTether(joint.type)) vec3.copy(end, anchor);

    pen.line(a.position, anchor);
    pen.line(anchor, end);
    pen.line(end, b.position);
    pen.mark(anchor, 6);
    pen.mark(end, 6);
    traceFreedom(pen, joint, anchor, axis);
  }
}

function traceFreedom(pen: WorldPen, joint: JointRow, anchor: vec3, axis: vec3): void {
  const size = RING_PIXELS / pen.camera.pixelsPerMetre(vec3.distance(anchor, pen.camera.position));
  const along = (metres: number): vec3 => vec3.scaleAndAdd(vec3.create(), anchor, axis, metres);
  const up = squareTo(vec3.create(), axis);
  const side = vec3.cross(vec3.create(), axis, up);
  function ring(across: vec3, other: vec3, center = anchor): void {
    for (const [from, to] of arc(center, size, across, other)) pen.line(from, to);
  }

  if (joint.type === 'slider') {
    const { min, max, travel } = joint;
    pen.line(along(min ?? travel - 3 * size), along(max ?? travel + 3 * size));
    for (const limit of [min, max]) if (limit !== undefined) ring(up, side, along(limit));
  } else if (joint.type === 'hinge') {
    pen.line(along(-3 * size), along(3 * size));
    ring(up, side);
  } else if (joint.type === 'ball') {
    ring(up, side);
    ring(axis, up);
    ring(axis, side);
  }
}
