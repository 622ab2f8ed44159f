/** Finds the furthest of a fine hull's points along a direction, and looks at few of them. */
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';

/** The most points in a cluster. */
const CLUSTER_SIZE = 16;
/** A cluster's box: its centre, and then its half widths. */
const BOX = 6;

/** Points in small clusters, each with a box that says how far any of them can reach. */
export class SupportClusters {
  /** The points, cluster by cluster, and where in that list each cluster begins. */
  private readonly points: Float64Array;
  private readonly starts = [0];
  private readonly boxes: Float64Array;
  private readonly reaches: Float64Array;
  /** Of the search in hand: the furthest point so far, and how far along it is. */
  private furthest = 0;
  private most = NaN;

  constructor(points: Float64Array) {
    const all = Array.from({ length: points.length / 3 }, (_, index) =>
      readVec3(vec3.create(), points, index),
    );
    const clusters = divide(all);
    this.points = Float64Array.from(clusters.flat().flatMap((point) => [...point]));
    for (const { length } of clusters) this.starts.push(this.starts.at(-1)! + length);
    this.boxes = Float64Array.from(clusters.flatMap(boxOf));
    this.reaches = new Float64Array(clusters.length);
  }

  support(out: vec3, direction: ReadonlyVec3): vec3 {
    const { boxes, reaches } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    let likeliest = 0;
    for (let cluster = 0; cluster < reaches.length; cluster++) {
      const at = BOX * cluster;
      const center = boxes[at] * x + boxes[at + 1] * y + boxes[at + 2] * z;
      reaches[cluster] =
        center +
        boxes[at + 3] * Math.abs(x) +
        boxes[at + 4] * Math.abs(y) +
        boxes[at + 5] * Math.abs(z);
      if (reaches[cluster] > reaches[likeliest]) likeliest = cluster;
    }

    this.most = -Infinity;
    this.furthest = 0;
    this.search(likeliest, direction);
    for (let cluster = 0; cluster < reaches.length; cluster++) {
      if (reaches[cluster] > this.most && cluster !== likeliest) this.search(cluster, direction);
    }
    return readVec3(out, this.points, this.furthest);
  }

  private search(cluster: number, direction: ReadonlyVec3): void {
    const { points, starts } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    for (let index = starts[cluster]; index < starts[cluster + 1]; index++) {
      const along = points[3 * index] * x + points[3 * index + 1] * y + points[3 * index + 2] * z;
      if (!(along > this.most)) continue;
      this.most = along;
      this.furthest = index;
    }
  }
}

/** Halves them across their longest side, until the clusters are small. */
function divide(points: readonly vec3[]): (readonly vec3[])[] {
  if (points.length <= CLUSTER_SIZE) return [points];
  const halfWidths = boxOf(points).slice(3);
  const axis = halfWidths.indexOf(Math.max(...halfWidths));
  const sorted = [...points].sort((one, other) => one[axis] - other[axis]);
  const half = points.length >> 1;
  return [...divide(sorted.slice(0, half)), ...divide(sorted.slice(half))];
}

function boxOf(points: readonly vec3[]): number[] {
  const [low, high] = [vec3.clone(points[0]), vec3.clone(points[0])];
  for (const point of points) {
    vec3.min(low, low, point);
    vec3.max(high, high, point);
  }
  const center = vec3.lerp(vec3.create(), low, high, 0.5);
  return [...center, ...vec3.subtract(high, high, center)];
}
