import type { Cluster } from '../solver/cluster';
import type { Pair } from './pair';

/** A pair that will touch, or a cluster that is due a step, at a time within the tick. */
export interface Appointment {
  readonly time: number;
  readonly subject: Pair | Cluster;
}

/** What is to happen in this tick, in order of time. A subject's newest appointment replaces its last. */
export class Agenda {
  /** Latest first. */
  private readonly appointments: Appointment[] = [];

  book(subject: Pair | Cluster, time: number): void {
    const { appointments } = this;
    subject.appointment = { time, subject };

    let low = 0;
    let high = appointments.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (appointments[middle].time > time) low = middle + 1;
      else high = middle;
    }
    appointments.splice(low, 0, subject.appointment);
  }

  /** Takes out the next appointment, unless it is later than `limit`. */
  next(limit = Infinity): Appointment | undefined {
    const { appointments } = this;
    while (appointments.length > 0 && appointments.at(-1)!.time <= limit) {
      const appointment = appointments.pop()!;
      if (appointment.subject.appointment === appointment) return appointment;
    }
    return undefined;
  }
}
