import { buildApp } from './build/index';

await buildApp();
