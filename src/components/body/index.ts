/** What a controller does with bodies, in one import. */
export * from './forces';
export * from './forces';
export * from './motion';
export * from './spawn';
