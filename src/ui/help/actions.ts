/** What the player can do in a level, read from the `keys` fields of the ship's controllers. */
import { Motor } from '../../components/motor';
import type { Entity, Fields, Keys, ListRow, World } from '../../ecs';
import { describeMotor } from './describe-motor';

export interface Action {
  readonly label: string;
  readonly controls: Keys;
}

type AnyRow = Readonly<Record<string, unknown>>;

/** The player's actions come first. Others may take input too, as a second player's ship does. */
export function actionsIn(world: World): Action[] {
  const player = world.resolve(world.player);
  const { entities } = world.controllers;
  const playerFirst = entities.toSorted((a, b) => Number(b === player) - Number(a === player));
  return mergeByLabel(playerFirst.flatMap((entity) => actionsOf(world, entity)));
}

function actionsOf(world: World, entity: Entity): Action[] {
  return world.controllers
    .on(entity)
    .flatMap(({ controller, self }) => [
      ...actionsOfRow(controller.fields, self),
      ...Object.entries(controller.lists).flatMap(([key, list]) =>
        (self[key] as readonly AnyRow[]).flatMap((row) =>
          list === Motor
            ? motorAction(world, entity, row as ListRow<typeof Motor>)
            : actionsOfRow(list.row.fields, row),
        ),
      ),
    ]);
}

function actionsOfRow(fields: Fields, row: AnyRow): Action[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    if (field.kind !== 'keys') return [];
    return { label: field.label ?? spellOut(key), controls: (row[key] as Keys | undefined) ?? [] };
  });
}

function motorAction(world: World, body: Entity, motor: ListRow<typeof Motor>): Action {
  return { label: motor.label || describeMotor(world, body, motor), controls: motor.key };
}

/** `dropCargo` becomes "Drop cargo". */
function spellOut(fieldName: string): string {
  const words = fieldName.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

export function mergeByLabel(actions: readonly Action[]): Action[] {
  const merged = new Map<string, Keys>();
  for (const { label, controls } of actions) {
    if (controls.length === 0) continue;
    merged.set(label, [...new Set([...(merged.get(label) ?? []), ...controls])]);
  }
  return [...merged].map(([label, controls]) => ({ label, controls }));
}
