import { Container } from 'pixi.js';
import type { DisplayObject } from 'pixi.js';

/** Hands out the same objects in the same order each frame, so that little changes between two. */
export class Pool<Item extends DisplayObject> extends Container<Item> {
  private used = 0;

  constructor(private readonly create: () => Item) {
    super();
  }

  take(): Item {
    const item = this.children[this.used++] ?? this.addChild(this.create());
    item.visible = true;
    return item;
  }

  clear(): void {
    for (const item of this.children) item.visible = false;
    this.used = 0;
  }
}
