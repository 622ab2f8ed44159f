import type { Game } from './game';

/** Only a flight that the player flew, with nothing changed from the inspector, sets a record. */
export function isFairFlight({ flight, playback }: Game): boolean {
  if (playback) return false;
  const { edits, autopilot } = flight.recording();
  return edits.length === 0 && !autopilot;
}
