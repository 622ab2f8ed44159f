import type { Entity } from '../../ecs';
import { IdList } from '../id-list';
import type { Slack } from '../slack';

/**
 * For each of a prediction's pairs, a proof that it can be passed over for some ticks: its gap is
 * more than the bodies can close while they have slack. So it is void once either has been checked.
 * Like slack, it spares only tests whose answer is known.
 */
export class Certificates {
  /** By pair, as `Slack.round` counts: when it was given, and the last tick that it covers. */
  private readonly given = new IdList();
  private readonly lasts = new IdList();

  clear(): void {
    this.given.length = this.lasts.length = 0;
  }

  /** It covers this many ticks after the present one. */
  give(pair: number, ticks: number, { round }: Slack): void {
    const { given, lasts } = this;
    while (lasts.length <= pair) {
      given.push(0);
      lasts.push(0);
    }
    given.items[pair] = round;
    lasts.items[pair] = round + ticks;
  }

  holds(pair: number, a: Entity, b: Entity, { round, checkedIn }: Slack): boolean {
    if (pair >= this.lasts.length || this.lasts.items[pair] < round) return false;
    const given = this.given.items[pair];
    return checkedIn[a] <= given && checkedIn[b] <= given;
  }
}
