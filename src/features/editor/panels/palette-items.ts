/** What can be added: copies of what the level declares, and every tag that may stand there. */
import { dirname, isAbsolute, relative } from 'pathe';
import { Group } from '../../../level/elements';
import { addElement, addModel, includeOf, instanceOf, slotFor } from '../gestures';
import type { Edit, Slot } from '../gestures';
import { hasRoom } from '../gestures/insert';
import type { Session } from '../session';
import type { LevelElement } from '../text/element';
import { isEntityElement } from '../text/poses';
import { isModel } from './choices';
import type { PanelHost } from './host';
import { titleOf } from './outline-rows';

export interface Item {
  readonly label: string;
  readonly doc: string;
  add(edit: Edit): LevelElement;
}

export interface Section {
  readonly title: string;
  readonly items: readonly Item[];
}

export function listSections(host: PanelHost): Section[] {
  const { text, selection } = host.session;
  const selected = selection.at(-1);
  const copies = [
    { title: 'Prefabs', items: instances(host, 'Prefab') },
    { title: 'Meshes', items: instances(host, 'Mesh') },
  ];
  const nearby = selected?.parent ? sectionsNear(host, selected, selected.parent) : [];
  const isInWorld = isEntityElement(selected) || selected?.is(Group);
  const { root } = text.main;
  return [
    ...(isInWorld ? [...copies, ...nearby] : [...nearby, ...copies]),
    { title: 'In the level', items: root ? tags(host, root, (tag) => slotFor(text, tag)) : [] },
    { title: 'Models in assets', items: models(host) },
    { title: 'Files to include', items: includes(host) },
  ];
}

function sectionsNear(host: PanelHost, selected: LevelElement, parent: LevelElement): Section[] {
  const inside = tags(host, selected, () => ({ parent: selected }));
  // What may follow a child of the level is listed as in the level.
  const after = parent.parent ? tags(host, parent, () => ({ parent, after: selected })) : [];
  return [
    { title: `In ${titleOf(selected)}`, items: inside },
    { title: `After ${titleOf(selected)}`, items: after },
  ];
}

function tags(host: PanelHost, parent: LevelElement, slotOf: (tag: string) => Slot): Item[] {
  return [...(parent.rule?.children ?? [])]
    .filter(({ tag }) => hasRoom(parent, tag))
    .sort((a, b) => a.tag.localeCompare(b.tag))
    .map(({ tag, declaration }) => ({
      label: tag,
      doc: declaration.doc,
      add: (edit) => addElement(edit, slotOf(tag), { tag }, host.placement()),
    }));
}

function instances({ session, placement }: PanelHost, kind: string): Item[] {
  return Array.from(session.text.declared(kind), ([name, declaration]) => ({
    label: name,
    doc: `A copy, from ${declaration.file.path}`,
    add(edit) {
      const copy = instanceOf(declaration);
      return addElement(
        edit,
        slotNearSelection(session) ?? slotFor(session.text, copy.tag),
        copy,
        placement(),
      );
    },
  }));
}

/** In the selected group, or after the selected entity, if that is in the level's own file. */
function slotNearSelection({ text, selection }: Session): Slot | undefined {
  const selected = selection.at(-1);
  if (selected?.file !== text.main || !selected.parent) return undefined;
  if (selected.is(Group)) return { parent: selected };
  const { parent } = selected;
  const isPeer = isEntityElement(selected) && (parent.is(Group) || !parent.parent);
  return isPeer ? { parent, after: selected } : undefined;
}

function models({ session, disk, placement }: PanelHost): Item[] {
  const meshes = [...session.text.declared('Mesh').values()];
  const declared = meshes.map((mesh) => mesh.attribute('file')?.value);
  return disk.listing.assets
    .filter((name) => isModel(name) && !declared.includes(name))
    .map((name) => ({
      label: name,
      doc: 'Declares it with a collider, and places it. A .glb can also be dropped on the page.',
      add: (edit) => addModel(edit, name, placement()),
    }));
}

/** The files in folders below `levels/`. Those in it are levels of their own. */
function includes({ session: { text }, disk }: PanelHost): Item[] {
  if (isAbsolute(text.main.path)) return [];
  const included = text.files.map(({ path }) => path);
  return disk.listing.levels
    .filter((path) => dirname(path) !== 'levels' && !included.includes(path))
    .map((path) => ({
      label: relative('levels', path),
      doc: 'Adds what that file holds to this level.',
      add(edit) {
        const include = includeOf(text, path);
        return addElement(edit, slotFor(text, include.tag), include);
      },
    }));
}
