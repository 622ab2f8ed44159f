/** What the player is told of the room during a flight. */
import { drawNotice } from '../../../ui/hud/notice';
import type { HudFrame } from '../../../ui/hud/part';
import { nameOfSeat } from '../../../ui/names';
import { COLORS } from '../../../ui/theme';
import type { OnlineClient } from '../client/client';
import type { Status } from '../client/status';
import type { Member } from '../protocol/messages';

const TROUBLES: Partial<Record<Status, string>> = {
  joining: 'Catching up with the others…',
  mending: 'Out of step: fetching the world from the others…',
  reconnecting: 'Connection lost: trying again…',
};

export function drawStatus(frame: HudFrame, { status, seat }: OnlineClient): void {
  const { world, camera, layout } = frame;
  const trouble = TROUBLES[status];
  if (trouble) {
    drawNotice(frame, layout.alerts, trouble, { style: 'body', color: COLORS.warn });
  } else if (seat === null) {
    const text = `Watching ${nameOfSeat(world, camera.seat)}`;
    drawNotice(frame, layout.messages, text, { style: 'small', color: COLORS.dim });
  }
}

/** What has changed between two lists of members; empty if nothing is worth a word. */
export function newsOf(before: readonly Member[], now: readonly Member[], me?: Member): string {
  if (before.length === 0) return '';
  const players = now.filter(({ seat, isAway }) => seat !== null && !isAway);
  const votes = `${players.filter((each) => each.wantsRematch).length} of ${players.length}`;

  const changes = now.flatMap(({ id, name, isAway, wantsRematch }) => {
    const was = before.find((each) => each.id === id);
    const isMe = id === me?.id;
    if (wantsRematch && !was?.wantsRematch) {
      return `${isMe ? 'You want' : `${name} wants`} a rematch (${votes}).`;
    }
    if (isMe) return [];
    if (!was) return `${name} has joined.`;
    return isAway === was.isAway ? [] : `${name} ${isAway ? 'has dropped out' : 'is back'}.`;
  });
  const gone = before.filter(({ id }) => !now.some((each) => each.id === id));
  return [...changes, ...gone.map(({ name }) => `${name} has left.`)].join(' ');
}
