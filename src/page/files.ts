/** Files that the player hands to the page. Each goes to the feature that knows its kind. */
import { element } from '../ui/dom';
import type { Game } from './game';

/** Enough to tell a file's kind by. */
const START_BYTES = 256;

export function takeDroppedFiles(game: Game): void {
  // Without these, the browser leaves the game to show the file.
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void openFile(game, file);
  });
}

/** Asks the player for a file. `accept` is its ending, such as `.json`; without one, any will do. */
export function pickFile(game: Game, accept = ''): void {
  const picker = Object.assign(element('input', ''), { type: 'file', accept });
  picker.addEventListener('change', () => picker.files?.[0] && openFile(game, picker.files[0]));
  picker.click();
}

async function openFile(game: Game, file: File): Promise<void> {
  try {
    const openers = game.takeover ? [game.takeover] : [...game.features];
    const kinds = openers.flatMap((each) => each.opens ?? []);
    const start = await file.slice(0, START_BYTES).text();
    const kind = kinds.find((each) => each.recognizes(start));
    if (kind) return await kind.open(file);
    const names = kinds.map(({ name }) => name).join(' or ');
    throw new Error(`This is not ${names || 'a file that this game opens'}.`);
  } catch (error) {
    game.problems.report(`${file.name}: ${(error as Error).message}`);
  }
}
