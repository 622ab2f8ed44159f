/** Recordings going out to files, and coming back in. */
import { basename } from 'pathe';
import type { LevelEntry } from '../../page/level-library';
import type { Flight } from '../../simulation/flight';
import { readRecording, writeRecording } from '../../simulation/replay/recording';
import type { Recording } from '../../simulation/replay/recording';
import { element } from '../../ui/dom';

/** A day of busy sticks is smaller than this, so a film dropped by mistake is never read. */
const MAX_MEGABYTES = 256;

/** Gives the name that the browser is asked to save it under. */
export function saveRecording(flight: Flight): string {
  const file = new Blob([writeRecording(flight.recording())], { type: 'application/json' });
  const link = element('a', '');
  link.download = `${basename(flight.level.path, '.xml')}.flight.json`;
  link.href = URL.createObjectURL(file);
  link.click();
  URL.revokeObjectURL(link.href);
  return link.download;
}

export async function readRecordingFile(file: File): Promise<Recording> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`This is not a recording: it is over ${MAX_MEGABYTES} MB.`);
  }
  return readRecording(await file.text());
}

/** A recording from the command line holds a path from wherever it was saved. */
export function levelOf({ level }: Recording, levels: readonly LevelEntry[]): LevelEntry {
  const entry =
    levels.find(({ path }) => path === level.path) ??
    levels.find(({ path }) => basename(path) === basename(level.path));
  if (!entry) throw new Error(`It was flown in ${level.path}, which this game does not have.`);
  return entry;
}

export function onFileDropped(listener: (file: File) => void): void {
  // Without these, the browser leaves the game to show the file.
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) listener(file);
  });
}

export function pickFile(listener: (file: File) => void): void {
  const picker = element('input', '');
  picker.type = 'file';
  picker.accept = '.json';
  picker.addEventListener('change', () => picker.files?.[0] && listener(picker.files[0]));
  picker.click();
}
