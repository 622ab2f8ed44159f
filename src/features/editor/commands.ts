/** All that the toolbar and the keys do, in the toolbar's order. */
import { NOSE, RIGHT, UP, vec3, type ReadonlyVec3 } from '../../math/vector';
import { PANEL_LABELS, type PanelName } from './layout';
import { outermost } from './text/element';
import { isEntityElement, isPlaced } from './text/poses';
import type { Tool } from './viewport/gizmo';
import type { Workbench } from './workbench';

export interface Command {
  readonly label: string;
  /** Such as `W`, `Shift+F1` or `Ctrl+S`, where `Ctrl` stands for Cmd too. The first is the one shown. */
  readonly keys: readonly string[];
  /** Its part of the toolbar, if it has a button there. */
  readonly group?: 'tool' | 'option' | 'camera' | 'panel-tabs' | 'fly';
  /** True if its keys also work while the author types in a box. */
  readonly worksInBoxes?: boolean;
  run(): void;
  isEnabled?(): boolean;
  isOn?(): boolean;
}

export function listCommands(workbench: Workbench): Command[] {
  const { layout, panels } = workbench;
  const fly = (label: string, key: string, fromCamera: boolean): Command => ({
    label,
    keys: [key],
    group: 'fly',
    worksInBoxes: true,
    run: () => void workbench.fly(fromCamera),
  });
  const tabs = (Object.keys(PANEL_LABELS) as PanelName[]).map((name): Command => ({
    label: PANEL_LABELS[name],
    keys: [],
    group: 'panel-tabs',
    run: () => layout.setOpen(name, !layout.isOpen(name)),
    isOn: () => layout.isOpen(name),
  }));
  return [
    ...viewportCommands(workbench),
    ...cameraCommands(workbench),
    ...selectionCommands(workbench),
    ...Object.values(panels.commands),
    ...tabs,
    fly('Fly', 'F1', false),
    fly('From camera', 'Shift+F1', true),
  ];
}

function viewportCommands({ viewport: { options } }: Workbench): Command[] {
  const tool = (label: string, key: string, chosen: Tool): Command => ({
    label,
    keys: [key],
    group: 'tool',
    run: () => (options.tool = chosen),
    isOn: () => options.tool === chosen,
  });
  const option = (
    label: string,
    key: string,
    name: 'isLocal' | 'snaps' | 'showsGrid' | 'showsPaths',
  ): Command => ({
    label,
    keys: [key],
    group: 'option',
    run: () => (options[name] = !options[name]),
    isOn: () => options[name],
  });
  return [
    tool('Move', 'W', 'move'),
    tool('Turn', 'E', 'turn'),
    tool('Scale', 'R', 'scale'),
    option('Local', 'T', 'isLocal'),
    option('Grid', 'G', 'showsGrid'),
    option('Paths', 'P', 'showsPaths'),
    option('Snap', 'Y', 'snaps'),
  ];
}

function selectionCommands({ session, viewport }: Workbench): Command[] {
  return [
    {
      label: 'Select all',
      keys: ['Ctrl+A'],
      run: () =>
        session.select(
          outermost(
            session.text.elements.filter((each) => isEntityElement(each) && isPlaced(each)),
          ),
        ),
    },
    {
      label: 'Cancel a drag, or select nothing',
      keys: ['Escape'],
      run: () => viewport.cancelDrag() || session.select([]),
    },
  ];
}

function cameraCommands({ viewport }: Workbench): Command[] {
  const views = (side: string, opposite: string, key: string, axis: ReadonlyVec3): Command[] => [
    { label: `View from ${side}`, keys: [key], run: () => viewport.camera.viewFrom(axis) },
    {
      label: `View from ${opposite}`,
      keys: [`Shift+${key}`],
      run: () => viewport.camera.viewFrom(vec3.negate(vec3.create(), axis)),
    },
  ];
  return [
    { label: 'Frame', keys: ['F'], group: 'camera', run: () => viewport.frameSelection() },
    ...views('the front', 'behind', '1', NOSE),
    ...views('the right', 'the left', '3', RIGHT),
    ...views('above', 'below', '7', UP),
  ];
}
