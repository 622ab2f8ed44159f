import type { ElementNode } from '../../ecs/element';

/** An element as the reader leaves it. */
export interface LevelNode extends ElementNode {
  readonly children: readonly LevelNode[];
  /** False if it or anything in it has an error, so that building it could only repeat that. */
  readonly isSound: boolean;
  /** Counts nested elements and the prefabs that they build on. */
  readonly depth: number;
}
