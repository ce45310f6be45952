export * from './layout';
export * from './placement';
