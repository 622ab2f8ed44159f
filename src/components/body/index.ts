/** What a controller does with bodies, in one import. */
export * from './forces';
export * from './knock';
export * from './motion';
export * from './spawn';
