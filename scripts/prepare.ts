// npm runs this after installing, before packing, and when Kiln is installed from a git URL.
import { buildPackage } from './build/index';

await buildPackage();
