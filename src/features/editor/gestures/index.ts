/** What can be done to a level's text. Each takes the `Edit` that `session.change` hands out. */
export { addElement, addModel, includeOf, instanceOf, slotFor } from './add';
export { setAttributes, type Value, type Values } from './attributes';
export { GestureError, type Edit } from './edit';
export { insertElement, type NewElement } from './insert';
export { rename } from './rename';
export { deleteElements, duplicate, group, moveElements, ungroup } from './structure';
export type { Slot } from './layout';
export { setWorldPoint, setWorldPoses, type WorldPose } from './pose';
