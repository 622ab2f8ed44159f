/** Every seat's controls as a recording stores them: only their changes. */
import { controlsOf, type Controls, type InputRecord } from '../../ecs/input';
import type { Recording } from './recording';

/** A control's new value. With no control, the seat is taken if it was empty, and else left. */
export type Change = readonly [seat: number, control?: string, value?: number];

export type RecordedControls = Pick<Recording, 'controls' | 'seats'>;

type RecordedSeat = NonNullable<Recording['seats']>[number];

export function changesBetween(before: InputRecord, after: InputRecord): Change[] {
  const changes: Change[] = [];
  const count = Math.max(1, before.seats?.length ?? 0, after.seats?.length ?? 0);
  for (let seat = 0; seat < count; seat++) {
    const [was, now] = [controlsOf(before, seat), controlsOf(after, seat)];
    if (was === now) continue;
    if (!was || !now) changes.push([seat]);
    for (const control in now && { ...was, ...now }) {
      const value = now![control] ?? 0;
      if (value !== (was?.[control] ?? 0)) changes.push([seat, control, value]);
    }
  }
  return changes;
}

export function applyChanges(before: InputRecord, changes: readonly Change[]): InputRecord {
  const seats: (Controls | null)[] = [...(before.seats ?? [before.controls])];
  for (const [seat, control, value] of changes) {
    while (seats.length <= seat) seats.push(null);
    const held = seats[seat];
    if (control === undefined) seats[seat] = held ? null : {};
    else if (held) seats[seat] = { ...held, [control]: value! };
  }
  return seats.length === 1 && seats[0] ? { controls: seats[0] } : { controls: {}, seats };
}

/** A flight in which the first seat alone was ever taken has no `seats`. */
export function recordControls(log: readonly [number, readonly Change[]][]): RecordedControls {
  const seats: RecordedSeat[] = [{ toggles: [], controls: {} }];
  const changedAt = new Map<string, number>();
  for (const [tick, changes] of log) {
    for (const [seat, control, value] of changes) {
      while (seats.length <= seat) seats.push({ toggles: [], controls: {} });
      if (control === undefined) {
        seats[seat].toggles.push(tick);
        continue;
      }
      const key = `${seat} ${control}`;
      (seats[seat].controls[control] ??= []).push([tick - (changedAt.get(key) ?? 0), value!]);
      changedAt.set(key, tick);
    }
  }
  const isAlone = seats.length === 1 && seats[0].toggles.length === 0;
  return isAlone ? { controls: seats[0].controls } : { controls: {}, seats };
}

export function changesByTick(recorded: RecordedControls): Map<number, Change[]> {
  const byTick = new Map<number, Change[]>();
  function add(tick: number, change: Change): void {
    if (!byTick.has(tick)) byTick.set(tick, []);
    byTick.get(tick)!.push(change);
  }

  const { seats = [{ toggles: [], controls: recorded.controls }] } = recorded;
  seats.forEach(({ toggles, controls }, seat) => {
    for (const tick of toggles) add(tick, [seat]);
    for (const [control, changes] of Object.entries(controls)) {
      let tick = 0;
      for (const [ticksSinceLast, value] of changes) {
        add((tick += ticksSinceLast), [seat, control, value]);
      }
    }
  });
  return byTick;
}
