/** A room's code stands after the # of the address, which no server is sent. */
import { ROOM_CODE } from '../protocol/limits';

export function roomInAddress(): string | undefined {
  const room = new URLSearchParams(location.hash.slice(1)).get('room');
  return room && ROOM_CODE.test(room) ? room : undefined;
}

/** So that a reload comes back to the room, or with none does not. */
export function writeRoomToAddress(room?: string): void {
  const url = new URL(location.href);
  url.hash = room ? `room=${room}` : '';
  history.replaceState(null, '', url);
}

/** It has none of this page's own options, such as its quality. */
export function linkTo(levelId: string, room: string): string {
  const url = new URL(location.pathname, location.href);
  url.searchParams.set('level', levelId);
  url.hash = `room=${room}`;
  return url.href;
}
