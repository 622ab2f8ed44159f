/** Components and controllers in a report, for `--watch`. */
import type { Entity, EntityRef, World } from '../ecs';
import { hasRows, type Part } from '../ecs/snapshot';
import type { Table } from '../ecs/table';

/** Each part that the entity has, by tag, in the engine's units. A list gives its rows. */
export function watch(
  world: World,
  entity: Entity,
  parts: readonly Part[],
): Record<string, unknown> {
  const present = parts.filter((part) => world.has(entity, part));
  return Object.fromEntries(present.map((part) => [part.tag, readPart(world, entity, part)]));
}

function readPart(world: World, entity: Entity, part: Part): unknown {
  const table = world.storage.table(part);
  if (part.type === 'controller') {
    return readRow(world, table, world.controllers.find(entity, part)[0].record.row);
  }
  if (!hasRows(part)) return readRow(world, table, entity);

  const { first, count } = table.read(entity) as Record<string, number>;
  const rows = world.storage.listTable(part);
  return Array.from({ length: count }, (_, index) => readRow(world, rows, first + index));
}

/** An entity is given by its name, and is `null` if it has none or is gone. */
function readRow(world: World, table: Table, row: number): Record<string, unknown> {
  const values = table.read(row);
  for (const [key, value] of Object.entries(values)) {
    if (table.fields[key].kind === 'entity') values[key] = world.nameOf(value as EntityRef) ?? null;
    else if (ArrayBuffer.isView(value)) values[key] = [...(value as Float64Array)];
  }
  return values;
}
