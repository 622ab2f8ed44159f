/** The contacts on show. Each is kept in a body's axes, so that it stays where that was touched. */
import { poseOf } from '../../components/body';
import { Collider, Collision } from '../../components/collider';
import type { EntityOrRef, EntityRef, World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import { createPose, transformPoint, untransformPoint } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { contactPoints } from '../../physics/debug';
import { closestPoint } from '../../physics/queries';
import { blendedPose } from '../../render/blended-pose';

/** A bounce is over in a tick, so its contact stays on show for this long. */
const CONTACT_SECONDS = 1;

export interface Contact {
  readonly point: ReadonlyVec3;
  readonly normal: ReadonlyVec3;
}

interface BodyContact extends Contact {
  /** Missing if both bodies were destroyed, and the contact is in world axes. */
  readonly body?: EntityRef;
  readonly time: number;
}

export class Contacts {
  private recent: BodyContact[] = [];

  constructor(private readonly world: World) {}

  afterTick(events: readonly GameEvent[]): void {
    const { world } = this;
    this.recent = [
      ...this.recent.filter(({ time }) => world.time - time < CONTACT_SECONDS),
      ...eventsOfType(events, Collision).map((contact) => this.onBody(contact)),
    ];
  }

  /** In world axes, where a frame draws them. */
  at(blend: number): Contact[] {
    const { world } = this;
    const lasting = contactPoints(world).map((contact) => this.onBody(contact));
    return [...lasting, ...this.recent].flatMap(({ body, point, normal }) => {
      if (body === undefined) return { point, normal };
      const entity = world.resolve(body);
      if (entity === undefined) return [];
      const pose = blendedPose(world, entity, blend);
      return {
        point: transformPoint(vec3.create(), point, pose),
        normal: rotate(vec3.create(), normal, pose.rotation),
      };
    });
  }

  /** After a bounce, the point is still on only one of the two. */
  private onBody(contact: Contact & { entity: EntityOrRef; other: EntityOrRef }): BodyContact {
    const { world } = this;
    const { point, normal, entity, other } = contact;
    const gapTo = (body: EntityOrRef): number =>
      Math.abs(closestPoint(world, body, point).distance);
    const body = [entity, other]
      .filter((each) => world.has(each, Collider))
      .sort((a, b) => gapTo(a) - gapTo(b))
      .at(0);
    const pose = body === undefined ? createPose() : poseOf(world, body);
    return {
      body: body === undefined ? undefined : world.refer(body),
      time: world.time,
      point: untransformPoint(vec3.create(), point, pose),
      normal: unrotate(vec3.create(), normal, pose.rotation),
    };
  }
}
