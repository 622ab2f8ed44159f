export { fly, startFlight } from 'driftwing/test';
