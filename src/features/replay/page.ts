import { basename } from 'pathe';
import type { Feature, PageKey } from '../../page/feature';
import type { Game } from '../../page/game';
import { listLevels, type LevelEntry } from '../../page/level-library';
import type { Flight } from '../../simulation/flight';
import { readRecording, writeRecording, type Recording } from '../../simulation/replay/recording';
import { element } from '../../ui/dom';
import { download } from '../../ui/download';
import { replayBar } from './replay-bar';
import { Viewer } from './viewer';

const JUMP_SECONDS = 5;

/** Saves the flight so far, and plays a file that is dropped on the page. */
export default function replay(game: Game): Feature {
  const viewer = new Viewer(game);
  const save = (): void => game.notify(`Saved ${saveRecording(game.flight)}`);
  const open = (file: File): void => void openFile(game, viewer, file);
  const saveKey = { code: 'F8', label: 'Save replay', press: save };
  onFileDropped(open);

  return {
    ...replayBar(game, viewer),
    get keys() {
      return game.playback ? [saveKey, ...viewerKeys(viewer)] : [saveKey];
    },
    choices: [
      { label: 'Save replay', choose: save },
      { label: 'Open replay', choose: () => pickFile(open) },
    ],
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
  const bind = (label: string, codes: string[], press: () => void): PageKey[] =>
    codes.map((code) => ({ code, label, press }));
  return [
    ...bind('Play or pause', ['Space', 'PadA'], () => viewer.togglePause()),
    ...bind('Skip back', ['ArrowLeft', 'PadLeft'], () => viewer.seekBy(-JUMP_SECONDS)),
    ...bind('Skip on', ['ArrowRight', 'PadRight'], () => viewer.seekBy(JUMP_SECONDS)),
    ...bind('Speed', ['ArrowUp', 'PadUp'], () => viewer.nextSpeed()),
  ];
}

/** A day of busy sticks is smaller than this, so a video dropped by mistake is never read. */
const MAX_MEGABYTES = 256;

/** Gives the name that the browser is asked to save it under. */
function saveRecording(flight: Flight): string {
  const file = new Blob([writeRecording(flight.recording())], { type: 'application/json' });
  const name = `${basename(flight.level.path, '.xml')}.flight.json`;
  download(name, file);
  return name;
}

async function readRecordingFile(file: File): Promise<Recording> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`This is not a recording: it is over ${MAX_MEGABYTES} MB.`);
  }
  return readRecording(await file.text());
}

/** A level that was outside the game is known only by its file's name. */
function levelOf({ level }: Recording, levels: readonly LevelEntry[]): LevelEntry {
  const entry =
    levels.find(({ path }) => path === level.path) ??
    levels.find(({ path }) => basename(path) === basename(level.path));
  if (!entry) throw new Error(`It was flown in ${level.path}, which this game does not have.`);
  return entry;
}

function onFileDropped(listener: (file: File) => void): void {
  // Without these, the browser leaves the game to show the file.
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) listener(file);
  });
}

function pickFile(listener: (file: File) => void): void {
  const picker = element('input', '');
  picker.type = 'file';
  picker.accept = '.json';
  picker.addEventListener('change', () => picker.files?.[0] && listener(picker.files[0]));
  picker.click();
}
