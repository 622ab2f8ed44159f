import type { Feature, PageKey } from '../../page/feature';
import type { Game } from '../../page/game';
import { listLevels } from '../../page/level-library';
import { levelOf, onFileDropped, pickFile, readRecordingFile, saveRecording } from './files';
import { ReplayBar } from './replay-bar';
import { Viewer } from './viewer';

const JUMP_SECONDS = 5;

/** Saves the flight so far, and plays a file that is dropped on the page. */
export default function replay(game: Game): Feature {
  const viewer = new Viewer(game);
  const bar = new ReplayBar({
    togglePause: () => viewer.togglePause(),
    nextSpeed: () => viewer.nextSpeed(),
    nextView: () => game.scene.camera.nextMode(),
    seek: (tick) => viewer.seek(tick),
    leave: () => void game.levels.restart(),
  });
  game.root.append(bar.element);

  const save = (): void => game.notify(`Saved ${saveRecording(game.flight)}`);
  const open = (file: File): void => void openFile(game, viewer, file);
  const saveKey = { code: 'F8', label: 'Save replay', press: save };
  onFileDropped(open);

  return {
    get keys() {
      return game.playback ? [saveKey, ...viewerKeys(viewer)] : [saveKey];
    },
    choices: [
      { label: 'Save replay', choose: save },
      { label: 'Open replay', choose: () => pickFile(open) },
    ],
    start() {
      if (!game.playback && !bar.element.hidden) game.clock.speed = 1;
      bar.element.hidden = !game.playback;
    },
    draw() {
      if (!game.playback) return;
      const { recording, notice, flight } = game.playback;
      const { isPlaying } = viewer;
      const { speed } = game.clock;
      bar.update({ tick: flight.world.tick, ticks: recording.ticks, isPlaying, speed, notice });
    },
  };
}

async function openFile(game: Game, viewer: Viewer, file: File): Promise<void> {
  try {
    const recording = await readRecordingFile(file);
    const { id } = levelOf(recording, (await listLevels()).levels);
    await game.levels.open(id, (level) => viewer.play(level, recording));
  } catch (error) {
    game.problems.report(`${file.name}: ${(error as Error).message}`);
  }
}

function viewerKeys(viewer: Viewer): PageKey[] {
  const commands = [
    { codes: ['Space', 'PadA'], label: 'Play or pause', press: () => viewer.togglePause() },
    {
      codes: ['ArrowLeft', 'PadLeft'],
      label: 'Skip back',
      press: () => viewer.seekBy(-JUMP_SECONDS),
    },
    {
      codes: ['ArrowRight', 'PadRight'],
      label: 'Skip on',
      press: () => viewer.seekBy(JUMP_SECONDS),
    },
    { codes: ['ArrowUp', 'PadUp'], label: 'Speed', press: () => viewer.nextSpeed() },
  ];
  return commands.flatMap(({ codes, ...command }) => codes.map((code) => ({ code, ...command })));
}
