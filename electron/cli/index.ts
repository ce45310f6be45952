#!/usr/bin/env node
import type { Command } from './command';
import { mayRunOut, runWatched } from './memory';
import { runCli } from './run';

const loaders = import.meta.glob<Command>('./commands/*.ts', { import: 'default' });
const argv = process.argv.slice(2);

if (mayRunOut(argv)) process.exit(await runWatched(argv));

// Only help needs every command; a call loads just its own.
const own = loaders[`./commands/${argv[0]}.ts`];
const needed = own ? [own] : argv[0] === '--version' ? [] : Object.values(loaders);
const commands = await Promise.all(needed.map((load) => load()));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
process.exitCode = await runCli(commands, argv);
