import type { Tool } from './gizmo';

/** What the toolbar sets. */
export class ViewOptions {
  tool: Tool = 'move';
  /** The gizmo has the axes of what was selected last, in place of the world's. */
  isLocal = false;
  snaps = false;
  /** 0 for a cell of the grid as it is drawn. */
  snapMetres = 0;
  snapDegrees = 15;
  showsGrid = true;
  showsPaths = true;
}
