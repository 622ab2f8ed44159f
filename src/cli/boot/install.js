// Runs before `npm test`.
import { installIfMissing } from './dependencies.js';

installIfMissing({ development: true });
