export * from './command';
export * from './history';
export { Transaction } from './transaction';
