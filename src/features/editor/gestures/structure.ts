/** Gestures that change which element holds which. Whatever moves in the text stays put in the world. */
import { Entity, Group, PhysicsEntity, Prefab, Scatter } from '../../../level/elements';
import { rotate, unrotate } from '../../../math/rotation';
import { vec3 } from '../../../math/vector';
import { outermost, type LevelElement } from '../text/element';
import { axesOf, worldPoseOf } from '../text/poses';
import { namesDeclaredBy, usesIn, type Use } from '../text/uses';
import { inOtherHand, partsOf, textOf } from '../text/values';
import { setAttributes, spliceValue } from './attributes';
import { checkClosed, GestureError, type Edit } from './edit';
import { checkHasRoom, checkHolds, insertElement } from './insert';
import { blockOf, cut, endWithComment, insertBlocks, unwrap, type Slot } from './layout';
import { setWorldPoses } from './pose';
import { describeUse, namer, rewriteUse } from './rename';

/** Their names also leave the lists that have them, such as a route's gates. Other uses become errors. */
export function deleteElements(edit: Edit, elements: Iterable<LevelElement>): void {
  const doomed = topsOf(edit, elements);
  const declared = doomed.flatMap(({ subtree }) => subtree.flatMap(namesDeclaredBy));
  const names = new Set(declared.map(({ name }) => name));
  for (const { file, start, end } of doomed) cut(edit, file, start, end);
  edit.flush();

  const isGone = ({ form, name, kinds }: Use): boolean =>
    form === 'list' && names.has(name) && !edit.text.declared(kinds.join(' or ')).has(name);
  for (const element of names.size > 0 ? edit.text.elements : []) {
    const uses = usesIn(element);
    for (const attribute of new Set(uses.filter(isGone).map((use) => use.attribute))) {
      const listed = uses.filter((use) => use.attribute === attribute);
      const lastKept = listed.findLastIndex((use) => !isGone(use));
      if (lastKept < 0) edit.splice(element.file, attribute.gapStart, attribute.end);
      if (lastKept < 0) continue;

      // Each goes with the space after it, or at the end of the list the space before it.
      const splices = listed.flatMap((use, index) => {
        const from = index > lastKept ? listed[index - 1].to : use.from;
        const to = index < lastKept ? listed[index + 1].from : use.to;
        return isGone(use) ? { from, to, insert: '' } : [];
      });
      spliceValue(edit, element, attribute, splices);
    }
  }
}

/** Each copy follows its original, with new names. Copies that spoke of each other still do. */
export function duplicate(edit: Edit, elements: Iterable<LevelElement>): LevelElement[] {
  const originals = topsOf(edit, elements);
  const old = new Set(edit.text.elements);
  for (const original of originals) {
    checkHasRoom(original.parent!, original.tag);
    insertBlocks(edit, { parent: original.parent!, after: original }, [blockOf(original)]);
  }
  edit.flush();

  const copies = edit.text.elements.filter((element) => !old.has(element));
  const nameLike = namer(edit.text);
  const uses = copies.flatMap((copy) => usesIn(copy));
  const newNames = new Map<string, string>();
  for (const { element, key, kind, name } of copies.flatMap(namesDeclaredBy)) {
    const insert = nameLike(kind, name);
    newNames.set(`${kind} ${name}`, insert);
    spliceValue(edit, element, element.attribute(key)!, [{ from: 0, to: name.length, insert }]);
  }
  for (const use of uses) {
    const name = use.kinds.map((kind) => newNames.get(`${kind} ${use.name}`)).find(Boolean);
    if (name) rewriteUse(edit, use, name);
  }
  edit.flush();
  return outermost(copies);
}

/** Nests, un-nests or reorders, within one file. A comment on an element's last line goes with it. */
export function moveElements(edit: Edit, elements: Iterable<LevelElement>, slot: Slot): void {
  const moved = topsOf(edit, elements);
  const { parent } = slot;
  for (const element of moved) {
    if (element.file !== parent.file) {
      throw new GestureError(`<${element.tag}> stays in its own file, ${element.file.path}.`);
    }
    if (element === parent || parent.ancestors.includes(element)) {
      throw new GestureError(`<${element.tag}> cannot go inside itself.`);
    }
    checkHolds(parent, element.tag);
    if (element.parent !== parent) checkHasRoom(parent, element.tag);
  }
  const leaving = new Set(moved);
  if (isThereAlready(moved, slot)) return;

  keepingPoses(edit, moved, () => {
    const blocks = moved.map((element) => blockOf(element, endWithComment(element)));
    insertBlocks(edit, slot, blocks, leaving);
    for (const element of moved) cut(edit, element.file, element.start, endWithComment(element));
  });
}

/** Puts them in a new `<Group>`, where the first of them stood. */
export function group(edit: Edit, elements: Iterable<LevelElement>): LevelElement {
  const members = topsOf(edit, elements);
  if (members.length === 0) throw new GestureError('Select what to group.');
  const after = [members[0], ...members[0].ancestors].find(
    ({ parent }) => parent?.is(Group) || !parent?.parent,
  )!;
  const made = insertElement(edit, { parent: after.parent!, after }, { tag: Group.tag });
  moveElements(edit, members, { parent: made });
  return made;
}

/** Takes a `<Group>` away, and gives what it held. */
export function ungroup(edit: Edit, element: LevelElement): LevelElement[] {
  edit.flush();
  const { name, children } = element;
  if (!element.is(Group)) throw new GestureError(`<${element.tag}> is no group.`);
  checkClosed(element);
  const uses = name ? edit.text.elements.flatMap((each) => usesIn(each)) : [];
  const use = uses.find((each) => each.name === name && each.kinds.includes('Group'));
  if (use) throw new GestureError(`The group is in use: see ${describeUse(use)}.`);

  keepingPoses(edit, children, () => unwrap(edit, element));
  return children;
}

function topsOf(edit: Edit, elements: Iterable<LevelElement>): LevelElement[] {
  edit.flush();
  const tops = outermost([...elements].filter(({ exists, parent }) => exists && parent));
  tops.forEach(checkClosed);
  return tops;
}

function isThereAlready(moved: readonly LevelElement[], { parent, before, after }: Slot): boolean {
  const { children } = parent;
  const first = children.indexOf(moved[0]);
  const at = after
    ? children.indexOf(after) + 1
    : before
      ? children.indexOf(before)
      : children.length;
  const isRun = moved.every((element, index) => children[first + index] === element);
  return isRun && (moved.length === 0 || (at >= first && at <= first + moved.length));
}

function keepingPoses(edit: Edit, elements: readonly LevelElement[], move: () => void): void {
  const templateOf = ({ ancestors }: LevelElement): LevelElement | undefined =>
    ancestors.find((each) => each.is(Prefab, Scatter));
  const before = elements
    .filter((element) => element.is(Entity, PhysicsEntity, Group, Scatter))
    .map((element) => ({
      element,
      template: templateOf(element),
      orbitAxis: worldOrbitAxisOf(element),
      ...worldPoseOf(element),
    }));
  move();
  edit.flush();

  // What goes into a prefab or a scatter, or comes out of one, has no one place in the world.
  const kept = before.filter(({ element, template }) => templateOf(element) === template);
  setWorldPoses(edit, kept);
  edit.flush();
  for (const { element, orbitAxis } of kept) {
    if (!orbitAxis || vec3.distance(orbitAxis, worldOrbitAxisOf(element)!) < 1e-6) continue;
    const local = unrotate(vec3.create(), orbitAxis, axesOf(element, 'position').rotation);
    const parts = inOtherHand(element, 'orbitAxis', local).map((part) => Number(part.toFixed(6)));
    setAttributes(edit, element, { orbitAxis: parts });
  }
}

/** Groups turn it, as they do the entity. */
function worldOrbitAxisOf(element: LevelElement): vec3 | undefined {
  if (!element.is(PhysicsEntity) || !textOf(element, 'orbit')) return undefined;
  const local = inOtherHand(element, 'orbitAxis', partsOf(element, 'orbitAxis'));
  return rotate(vec3.create(), local, axesOf(element, 'position').rotation);
}
