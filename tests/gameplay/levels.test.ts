import { expect, test } from 'vitest';
import { startFlight } from '../support/flight';
import { playOut } from './arena';

test.each(['ring-run', 'dogfight', 'escort'])(
  '%s is won by the autopilot',
  async (name) => {
    const flight = await startFlight(`levels/${name}.xml`);
    flight.simulation.engageAutopilot();
    expect(playOut(flight, 300)).toBe('win');
  },
  180_000,
);

test.each(['ring-run', 'dogfight', 'escort'])(
  '%s is lost by sitting still',
  async (name) => expect(playOut(await startFlight(`levels/${name}.xml`), 300)).toBe('lose'),
  180_000,
);
