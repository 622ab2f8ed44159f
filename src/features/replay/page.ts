import { pickFile } from '../../page/files';
import type { Feature, PageKey } from '../../page/feature';
import type { Game } from '../../page/game';
import { findEntry, listLevels } from '../../page/level-library';
import { fileStem } from '../../simulation/level-identity';
import { readRecording, writeRecording, type Recording } from '../../simulation/replay/recording';
import { Timeline } from '../../simulation/timeline';
import { download } from '../../ui/download';
import { replayBar } from './replay-bar';
import { Viewer } from './viewer';

const JUMP_SECONDS = 5;

/** Saves the flight so far, and plays a file that is dropped on the page. */
export default function replay(game: Game): Feature {
  const viewer = new Viewer(game);
  const bar = replayBar(game, viewer);
  const saveKey = { code: 'F8', label: 'Save replay', press: save };

  function save(): void {
    const { confirmed, seat } = game;
    const recording = viewer.recording ?? { ...confirmed.recording(), ...(seat ? { seat } : {}) };
    game.notify(`Saved ${saveRecording(recording)}`);
  }

  async function open(file: File): Promise<void> {
    const recording = await readRecordingFile(file);
    const index = await listLevels();
    for (const { level } of [recording, ...(recording.sequels ?? [])]) findEntry(index, level);
    await viewer.play(recording);
  }

  return {
    get keys() {
      return game.playback ? [saveKey, ...viewerKeys(viewer)] : [saveKey];
    },
    choices: [
      { label: 'Save replay', choose: save },
      { label: 'Open replay', choose: () => pickFile(game, '.json') },
    ],
    // Tools that tidy JSON may reorder its keys, so any object is worth reading.
    opens: { name: 'a recording', recognizes: (start) => /^\s*\{/.test(start), open },
    start(flight) {
      if (game.playback) game.timeline = new Timeline(flight, game.playback);
      viewer.noteStart();
      bar.start();
    },
    afterJump() {},
    draw() {
      if (!game.playback) return;
      viewer.playOn();
      bar.draw();
    },
  };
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

/** A day of busy sticks is smaller than this, so a large file dropped by mistake is never read. */
const MAX_MEGABYTES = 256;

/** Gives the name that the browser is asked to save it under. */
function saveRecording(recording: Recording): string {
  const name = `${fileStem(recording.level.path)}.flight.json`;
  download(name, new Blob([writeRecording(recording)], { type: 'application/json' }));
  return name;
}

async function readRecordingFile(file: File): Promise<Recording> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`This is not a recording: it is over ${MAX_MEGABYTES} MB.`);
  }
  return readRecording(await file.text());
}
