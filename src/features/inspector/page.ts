/** The inspector's panel, and the selection. */
import { positionOf, radiusOf } from '../../components/body';
import { Transform } from '../../components/transform';
import { NO_ENTITY, type Entity, type World } from '../../ecs';
import type { Edit } from '../../ecs/input';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { rayCast } from '../../physics/queries';
import { blendedPosition } from '../../render/blended-pose';
import type { Camera } from '../../render/camera/camera';
import { checkEdit } from '../../simulation/edit';
import { declarations } from '../../simulation/game-setup';
import { button, element, setText } from '../../ui/dom';
import { Editor } from './editor';
import { EntityList } from './entity-list';
import { EntityPane } from './entity-pane';
import './inspector.css';
import { shareKeys } from './panel-keys';
import { timeControls } from './time-controls';

/** Entities come and go, but searching 100,000 of them is too much for every frame. */
const SEARCH_EVERY_TICKS = 60;
const MARKER_PIXELS = { min: 18, max: 600 };

/** A press that travels further is a drag of the camera, not a click. */
const CLICK_PIXELS = 4;

export default function inspector(game: Game): Feature {
  const { clock, canvas, input } = game;
  const { camera } = game.scene;
  const time = timeControls(game);
  const list = new EntityList(select);
  const title = element('h2', '');
  const keeper = [...game.features].find((feature) => feature.keepEdits);
  const keepButton = button('', () => void keep(), 'Keep in level');
  const heading = element('div', 'bar', title, keepButton);
  const fields = element('div', 'fields');
  const note = element('p', '', 'Edits take effect in the next tick.');
  const marker = element('div', 'selection');
  const parts = [...time.elements, list.element, heading, fields, note];
  const panel = element('aside', 'inspector panel', ...parts);
  const openTitles = new Map<string, boolean>();
  let editor: Editor;
  let pane: EntityPane | undefined;
  let selection = NO_ENTITY;
  let selectedName: string | undefined;
  let searchedAt = 0;
  let pressedAt = { x: 0, y: 0 };

  function select(wanted?: Entity): void {
    const { world } = editor;
    // The list may still show one that has gone.
    const entity = wanted !== undefined && world.has(wanted, Transform) ? wanted : undefined;
    pane?.dispose();
    list.highlight(entity);
    if (entity === undefined) {
      pane = undefined;
      selection = NO_ENTITY;
      setText(title, 'Click an entity');
      return;
    }
    pane = new EntityPane(fields, editor, entity, openTitles);
    selection = world.refer(entity);
    selectedName = world.nameOf(entity);
    setText(title, selectedName ?? `#${entity}`);
  }

  function submit(edit: Edit): boolean {
    const refusal = game.playback ? 'A replay cannot be edited' : checkEdit(editor.world, edit);
    if (refusal) game.notify(refusal);
    else game.queueEdit(edit);
    return !refusal;
  }

  async function keep(): Promise<void> {
    const edits = editor.editsOf(editor.world.resolve(selection));
    if (await keeper?.keepEdits!(edits)) editor.forget(edits);
  }

  function onClick({ x, y }: MouseEvent): void {
    const isDrag = Math.hypot(x - pressedAt.x, y - pressedAt.y) > CLICK_PIXELS;
    if (!isDrag) select(pickEntity(editor.world, camera, x, y));
  }

  function placeMarker(entity: Entity, blend: number): void {
    const { world } = editor;
    const { x, y, depth, isOnScreen } = camera.project(blendedPosition(world, entity, blend));
    const pixels = 2 * radiusOf(world, entity) * camera.pixelsPerMetre(depth);
    marker.hidden = !isOnScreen;
    marker.style.width = `${clamp(pixels, MARKER_PIXELS.min, MARKER_PIXELS.max)}px`;
    marker.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  }

  const listening = new AbortController();
  const { signal } = listening;
  canvas.addEventListener('pointerdown', (event) => (pressedAt = event), { signal });
  canvas.addEventListener('pointerup', onClick, { signal });
  shareKeys(panel);
  input.mouse.captures = false;
  input.mouse.letGo();
  game.root.append(marker);
  game.panels.add('right', panel);

  return {
    start({ world, level }) {
      // After a jump or a swap the flight is the same, so one with no name stays selected too.
      const isSameFlight = world === editor?.world || game.arrival === 'swapped';
      const same = isSameFlight ? world.resolve(selection) : undefined;
      editor = new Editor(world, submit);
      searchedAt = world.tick;
      list.show(world, { meshes: level.meshes, declarations });
      // A named entity stays selected through a reload or a restart.
      select(same ?? world.find(selectedName ?? '') ?? world.resolve(world.player));
    },
    draw({ blend }) {
      const { world } = editor;
      const entity = world.resolve(selection);
      if (pane && (entity === undefined || pane.isOutdated)) select(entity);
      if (world.tick - searchedAt >= (clock.paused ? 1 : SEARCH_EVERY_TICKS)) {
        searchedAt = world.tick;
        list.searchAgain();
      }
      time.refresh();
      pane?.refresh();
      keepButton.hidden = !keeper || entity === undefined;
      keepButton.disabled = editor.editsOf(entity).length === 0;
      note.hidden = !clock.paused || !editor.hasWaitingEdits;
      if (entity === undefined) marker.hidden = true;
      else placeMarker(entity, blend);
    },
    dispose() {
      listening.abort();
      pane?.dispose();
      panel.remove();
      marker.remove();
      input.mouse.captures = true;
      // With the controls gone, nothing would show why time stands still or crawls.
      Object.assign(clock, { paused: false, speed: 1 });
    },
  };
}

/** A click this near to a far or shapeless entity counts as a hit. */
const TOLERANCE_PIXELS = 10;

/** The body under a point of the screen, or else the entity whose origin is nearest to it. */
function pickEntity(world: World, camera: Camera, x: number, y: number): Entity | undefined {
  const ignore = camera.mode === 'cockpit' ? camera.subject : undefined;
  const ray = { origin: camera.position, direction: camera.rayThrough(x, y) };
  const hit = rayCast(world, ray, { ignore });
  if (hit) return hit.entity;

  const position = vec3.create();
  let nearest: Entity | undefined;
  let nearestPixels = TOLERANCE_PIXELS;
  for (const entity of world.query(Transform)) {
    const spot = camera.project(positionOf(world, entity, position));
    const pixels = Math.hypot(spot.x - x, spot.y - y);
    if (spot.isInFront && entity !== ignore && pixels < nearestPixels) {
      [nearest, nearestPixels] = [entity, pixels];
    }
  }
  return nearest;
}
