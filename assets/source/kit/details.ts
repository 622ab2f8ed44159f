/** What makes a plain solid look built: plates, smooth curves, windows and small machinery. */
import { Random } from '../../../src/math/random';
import { vec3 } from '../../../src/math/vector';
import { isLight } from './finishes';
import type { Finish } from './finishes';
import { mapCorners, pointsOf, polygon, repeat } from './shape';
import type { Corner, Face, Point, Shape } from './shape';
import { loft } from './solids';

const SEAM_SHADE = 0.12;
/** Faces that meet at less than 50° are parts of one curve. */
const SMOOTH_COSINE = 0.64;

/** Makes each face an armour plate of its own shade, with a bevel `seam` wide round it. */
export function plated(seam: number, shape: Shape): Shape {
  const random = new Random(shape.length);
  return shape.flatMap((face) => {
    if (isLight(face.finish)) return [face];
    const shade = random.between(0.68, 1);
    const inner = face.corners.map((_, index) => ({ ...inset(face, index, seam), shade }));
    const outer = face.corners.map((corner) => ({ ...corner, shade: SEAM_SHADE }));
    const bevels = outer.map((corner, index) => ({
      finish: face.finish,
      corners: [outer.at(index - 1)!, corner, inner[index], inner.at(index - 1)!],
    }));
    return [{ finish: face.finish, corners: inner }, ...bevels];
  });
}

function inset({ corners }: Face, index: number, seam: number): Corner {
  const { position, normal } = corners[index];
  const moved = vec3.scaleAndAdd(vec3.create(), position, normal, seam / 2);
  for (const neighbour of [corners.at(index - 1)!, corners[(index + 1) % corners.length]]) {
    const edge = vec3.subtract(vec3.create(), neighbour.position, position);
    vec3.scaleAndAdd(moved, moved, edge, Math.min(seam / vec3.length(edge), 0.3));
  }
  return { ...corners[index], position: moved };
}

export function smooth(shape: Shape): Shape {
  const corners = shape.flatMap((face) => face.corners);
  return mapCorners(shape, ({ position, normal }) => {
    const sum = vec3.create();
    for (const other of corners) {
      const isShared = vec3.equals(other.position, position);
      if (isShared && vec3.dot(other.normal, normal) > SMOOTH_COSINE) {
        vec3.add(sum, sum, other.normal);
      }
    }
    return { normal: vec3.normalize(sum, sum) };
  });
}

/** Cuts four-sided faces into a grid of pieces about `size` across. */
export function tiled(size: number, shape: Shape): Shape {
  return shape.flatMap((face) => {
    if (face.corners.length !== 4) return [face];
    return cellsOf(face, size).flatMap((cell) => polygon(cell, face.finish));
  });
}

export interface Scattering {
  /** The size of the grid's cells, each of which holds at most one thing. */
  spacing: number;
  /** The share of cells that hold one. */
  chance: number;
  /** How far things stand out from the surface. */
  height: number;
  finishes: readonly Finish[];
}

/** Blocks of random sizes on the four-sided faces, which read as machinery. */
export function greebles(surface: Shape, scattering: Scattering): Shape {
  return scatter(surface, scattering, (cell, normal, random) => {
    const [width, length] = [random.between(0.25, 0.9), random.between(0.35, 0.9)];
    const top = middleOf(cell, 0.85 * width, 0.85 * length);
    const height = scattering.height * random.between(0.3, 1);
    const sections = [middleOf(cell, width, length), lifted(top, normal, height)];
    const block = loft(sections, random.pick(scattering.finishes));
    return block.filter((face) => vec3.dot(face.corners[0].normal, normal) > -0.99);
  });
}

/** Flat panes on the four-sided faces. */
export function windows(surface: Shape, scattering: Scattering): Shape {
  return scatter(surface, scattering, (cell, normal, random) => {
    const pane = lifted(middleOf(cell, 0.62, 0.36), normal, scattering.height);
    return polygon(pane, random.pick(scattering.finishes));
  });
}

export function withFinish(finish: Finish, shape: Shape): Shape {
  return shape.filter((face) => face.finish === finish);
}

function scatter(
  surface: Shape,
  { spacing, chance }: Scattering,
  make: (cell: Point[], normal: Point, random: Random) => Shape,
): Shape {
  const random = new Random(surface.length);
  return surface
    .filter((face) => face.corners.length === 4)
    .flatMap((face) =>
      cellsOf(face, spacing).flatMap((cell) =>
        random.next() < chance ? make(cell, face.corners[0].normal, random) : [],
      ),
    );
}

function cellsOf(face: Face, size: number): Point[][] {
  const quad = pointsOf(face);
  const [columns, rows] = [quad[1], quad[3]].map((end) =>
    Math.max(1, Math.round(vec3.distance(quad[0], end) / size)),
  );
  return repeat(columns, (column) =>
    repeat(rows, (row) => [
      partOf(quad, column / columns, (column + 1) / columns, row / rows, (row + 1) / rows),
    ]),
  );
}

function middleOf(quad: readonly Point[], width: number, length: number): Point[] {
  return partOf(quad, 0.5 - width / 2, 0.5 + width / 2, 0.5 - length / 2, 0.5 + length / 2);
}

/** The limits are shares of the quad's first and last edges. */
function partOf(
  quad: readonly Point[],
  left: number,
  right: number,
  near: number,
  far: number,
): Point[] {
  const mix = (from: Point, to: Point, share: number): Point =>
    vec3.lerp(vec3.create(), from, to, share);
  const at = (across: number, along: number): Point =>
    mix(mix(quad[0], quad[1], across), mix(quad[3], quad[2], across), along);
  return [at(left, near), at(right, near), at(right, far), at(left, far)];
}

function lifted(points: readonly Point[], normal: Point, height: number): Point[] {
  return points.map((point) => vec3.scaleAndAdd(vec3.create(), point, normal, height));
}
