/** What a controller or component file needs, in one import. */
export { defineComponent, defineList } from './component';
export { defineController } from './controller';
export type { ListRow, SelfOf } from './controller';
export { defineElement } from './element';
export type { ElementNode } from './element';
export { NO_ENTITY } from './entity';
export type { Entity, EntityOrRef, EntityRef } from './entity';
export { defineEvent, Destroyed } from './events';
export {
  choice,
  color,
  entity,
  expression,
  file,
  flag,
  integer,
  keys,
  name,
  number,
  numbers,
  optional,
  range,
  reference,
  references,
  rotation,
  template,
  text,
  vector,
  words,
} from './fields';
export type {
  AnyField,
  Columns,
  Field,
  FieldKind,
  Fields,
  Keys,
  Range,
  ReadonlyColumns,
  Row,
  Values,
} from './fields';
export { withComponent } from './prefab';
export type { Prefab } from './prefab';
export { defineCache, defineResource } from './resources';
export { TICK_SECONDS } from './system';
export type { System } from './system';
export type { World } from './world';
