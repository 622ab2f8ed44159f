/** All that is drawn over the scene. Of two labels that meet, the one drawn first is kept. */
import { POINTS_PER_SECOND } from '../../paths/forecast';
import type { Paths } from '../../paths/paths';
import { gridHeightOf } from '../grid';
import { insertionsOf } from '../insertion';
import { markersOf } from '../selecting';
import type { Viewport } from '../viewport';
import { drawBox, drawCompass, drawGrips } from './controls';
import { drawNames, drawSelected } from './entities';
import { drawCourses, drawExtents, drawMarkers } from './landmarks';
import { FAINT, INKS, type Sketch } from './sketch';

const PATH_INKS = ['#ffd23a', '#35d07f', '#d98cff', '#ff8f6b', '#5fa8ff', '#f0f4ff'];
/** A path has a dot this often, which shows the ship's speed. */
const DOT_SECONDS = 5;

export function drawOverlay(sketch: Sketch, { view, interaction, paths, camera }: Viewport): void {
  const markers = markersOf(view, sketch.camera);
  const { grips, grip, pointer, box } = interaction;
  const { manipulation } = view;
  if (manipulation && pointer)
    sketch.label(manipulation.change.label, { x: pointer.x + 6, y: pointer.y - 18 }, INKS.plain);

  drawPaths(sketch, paths);
  drawExtents(sketch, view, markers);
  drawSelected(sketch, view, gridHeightOf(camera));
  drawCourses(sketch, view);
  drawMarkers(sketch, view, markers);
  drawNames(sketch, view);
  for (const { spot } of manipulation ? [] : insertionsOf(view, sketch.camera)) {
    sketch.disc(spot, 6, INKS.shadow, INKS.course);
    sketch.glyph('+', spot, INKS.course);
  }
  drawGrips(sketch, grips, grip);
  if (box) drawBox(sketch, ...box);
  drawCompass(sketch);
}

function drawPaths(sketch: Sketch, { progress, earlier }: Paths): void {
  for (const { points } of progress.isDone ? [] : earlier)
    sketch.stroke(INKS.dim + FAINT, () => sketch.path(points));

  progress.paths.forEach(({ ship, points, crash }, index) => {
    const ink = PATH_INKS[index % PATH_INKS.length];
    const dots = points.filter((_, at) => at % (DOT_SECONDS * POINTS_PER_SECOND) === 0);
    sketch.stroke(`${ink}cc`, () => sketch.path(points), 1.5);
    sketch.stroke(ink, () => dots.forEach((dot) => sketch.mark(dot, 2)), 2);

    const spot = crash && sketch.camera.project(crash.position);
    if (!spot?.isOnScreen) return;
    sketch.disc(spot, 7, INKS.crash);
    sketch.glyph('×', spot, INKS.shadow);
    const text = `${ship} hits ${crash!.other ?? 'a body'} at ${crash!.time.toFixed(1)} s`;
    sketch.label(text, spot, INKS.crash);
  });
}
