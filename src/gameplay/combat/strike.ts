/** Who is harmed, and by how much, when a weapon or a body hits something. */
import { parentOf, rootOf } from '../../components/attached';
import { velocityOf, wholeOf } from '../../components/body';
import { Collision } from '../../components/collider';
import { ShotHit } from '../../components/effect-events';
import { RigidBody } from '../../components/rigid-body';
import { NO_ENTITY, type Entity, type EntityRef, type World } from '../../ecs';
import { swapParties, type GameEvent } from '../../ecs/events';
import { joinedBodies, type Hit } from '../../physics/queries';
import { harm, Health } from './health';
import { isOwnMissile, Missile } from './missile';
import { teamOf } from './team';

/** What a shot, a missile or a tick of a laser brings. */
interface Blow {
  readonly shooter: EntityRef;
  readonly team: string;
  readonly damage: number;
}

type Spot = Pick<Hit, 'entity' | 'point' | 'normal'>;

/** A blow lands, for effects, sound and rules to hear of. */
export function strike(world: World, cause: string, blow: Blow, hit: Spot): void {
  world.emit(ShotHit, {
    entity: world.refer(hit.entity),
    other: blow.shooter,
    position: hit.point,
    velocity: velocityOf(world, hit.entity),
    normal: hit.normal,
  });
  strikeQuietly(world, cause, blow, hit);
}

export function strikeQuietly(world: World, cause: string, blow: Blow, hit: Spot): void {
  if (isOnSameSide(world, blow, hit.entity)) return;
  const details = { cause, attacker: blow.shooter, position: hit.point, normal: hit.normal };
  harm(world, victimOf(world, hit.entity), blow.damage, details);
}

function isOnSameSide(world: World, { shooter, team }: Blow, body: Entity): boolean {
  const root = rootOf(world, body);
  const missile = world.has(root, Missile) ? world.get(root, Missile) : undefined;
  if (shooter !== NO_ENTITY && [world.refer(root), missile?.shooter].includes(shooter)) return true;
  return team !== '' && team === (teamOf(world, body) || missile?.team);
}

/** Who is harmed by a blow on a body. A part with no health passes it on to what it is nested in. */
export function victimOf(world: World, body: Entity): Entity {
  const whole = wholeOf(world, body);
  let victim = body;
  while (victim !== whole && !world.has(victim, Health)) victim = parentOf(world, victim)!;
  return victim;
}

export function sufferImpacts(world: World): void {
  if (world.query(Health).length === 0) return;
  for (const collision of world.events(Collision)) {
    sufferImpact(world, collision);
    sufferImpact(world, swapParties(collision));
  }
}

/** The blow changes the speed of all that moves as one with the body. */
function sufferImpact(
  world: World,
  collision: GameEvent<NonNullable<typeof Collision.data>>,
): void {
  const { entity: body, other, impulse, point, normal } = collision;
  if (!world.has(body, RigidBody) || isOwnMissile(world, body, other)) return;
  const victim = victimOf(world, world.idOf(body));
  if (!world.has(victim, Health)) return;
  if (world.get(wholeOf(world, body), RigidBody).type !== 'dynamic') return;

  const masses = world.readColumns(RigidBody).mass;
  const mass = joinedBodies(world, body).reduce((sum, each) => sum + masses[each], 0);
  const { safeSpeed, impactDamage } = world.get(victim, Health);
  const details = { cause: 'impact', attacker: other, position: point, normal };
  harm(world, victim, (impulse / mass - safeSpeed) * impactDamage, details);
}
