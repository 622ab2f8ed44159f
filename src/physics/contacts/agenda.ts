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
    const later = appointments.findLastIndex((appointment) => appointment.time > time);
    appointments.splice(later + 1, 0, subject.appointment);
  }

  next(): Appointment | undefined {
    for (;;) {
      const appointment = this.appointments.pop();
      if (!appointment || appointment.subject.appointment === appointment) return appointment;
    }
  }
}
