import driftwing from 'driftwing/vite';

export default { plugins: [driftwing()] };
