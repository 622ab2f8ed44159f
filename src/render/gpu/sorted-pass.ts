import { Material, Mesh3D, MeshGeometry3D } from 'pixi3d/pixi7';
import { sortBackToFront } from './depth-sort';
import { ORDER, type Drawable } from './drawable';

/** Draws all that has a `distanceOf`, back to front, as one step of pixi3d's order. */
export class SortedPass extends Mesh3D {
  private readonly drawables: Drawable[] = [];

  constructor() {
    super(new MeshGeometry3D(), new Material());
    this.material!.render = () => this.draw();
    this.renderSortOrder = ORDER.transparent;
  }

  add(drawable: Drawable): void {
    this.drawables.push(drawable);
  }

  private draw(): void {
    const shown = this.drawables.filter(
      (each) => each.visible && !each.destroyed && each.link() && each.sorted!.source.count > 0,
    );
    for (const run of sortBackToFront(shown.map(({ sorted }) => sorted!))) {
      shown[run.list].drawRows(run.first, run.count);
    }
  }
}
