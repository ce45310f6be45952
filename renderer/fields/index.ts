export { useComponents } from './registry';
