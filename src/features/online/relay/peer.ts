import type { Line } from '../protocol/line';
import { encodeMessage, type Member, type RelayMessage } from '../protocol/messages';

/** One that has said nothing for this long has no vote, and is not asked for its world. */
const SILENT_MILLISECONDS = 5000;

/** A member of a room, as the relay knows it. It outlasts its line. */
export class Peer {
  /** Missing while it is away. */
  line?: Line;
  seat: number | null = null;
  ping = 0;
  wantsRematch = false;
  heardAt = 0;
  /** True while it has a world, and is sent each tick's inputs. */
  isFollowing = false;
  /** Since when its world has agreed with the others'. Missing if it has none that does. */
  inSyncSince?: number;
  /** Of the last `Begin` that it was sent. */
  serial = 0;
  /** True while its world is from a snapshot, which it may then refuse. */
  hasSnapshot = false;
  lastCheckTick = 0;
  /** What it may yet send of the snapshots that it was asked for. */
  uploadBytesLeft = 0;

  constructor(
    readonly id: number,
    public token: string,
    readonly ownerKey: string,
    public name: string,
  ) {}

  send(message: RelayMessage): void {
    this.line?.send(encodeMessage(message));
  }

  isPresent(now: number): boolean {
    return this.line !== undefined && now - this.heardAt < SILENT_MILLISECONDS;
  }

  hasGoodWorld(now: number): boolean {
    return this.isPresent(now) && this.inSyncSince !== undefined;
  }

  describe(): Member {
    const { id, name, seat, ping, wantsRematch } = this;
    return { id, name, seat, ping, isAway: !this.line, wantsRematch };
  }
}
