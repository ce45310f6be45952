import type { EventSpec, RequestSpec } from './define';
import * as assets from './features/assets';
import * as builders from './features/builders';
import * as components from './features/components';
import * as documents from './features/documents';
import * as edit from './features/edit';
import * as exporting from './features/export';
import * as files from './features/files';
import * as importing from './features/import';
import * as merge from './features/merge';
import * as play from './features/play';
import * as prefabs from './features/prefabs';
import * as rules from './features/rules';
import * as rooms from './features/rooms';
import * as scripts from './features/scripts';
import * as shell from './features/shell';
import * as tiles from './features/tiles';

/** Every request from the window to the main process. Types and argument checks both come from here. */
export const REQUESTS = {
  ...documents.requests,
  ...assets.requests,
  ...builders.requests,
  ...components.requests,
  ...edit.requests,
  ...exporting.requests,
  ...files.requests,
  ...importing.requests,
  ...merge.requests,
  ...play.requests,
  ...prefabs.requests,
  ...rules.requests,
  ...rooms.requests,
  ...scripts.requests,
  ...shell.requests,
  ...tiles.requests,
};

export const EVENTS = {
  ...documents.events,
  ...assets.events,
  ...builders.events,
  ...components.events,
  ...edit.events,
  ...exporting.events,
  ...files.events,
  ...importing.events,
  ...merge.events,
  ...play.events,
  ...prefabs.events,
  ...rules.events,
  ...rooms.events,
  ...scripts.events,
  ...shell.events,
  ...tiles.events,
};

export type RequestName = keyof typeof REQUESTS;
export type ArgsOf<N extends RequestName> =
  (typeof REQUESTS)[N] extends RequestSpec<infer A, unknown> ? A : never;
export type ResultOf<N extends RequestName> =
  (typeof REQUESTS)[N] extends RequestSpec<unknown, infer R> ? R : never;

export type EventName = keyof typeof EVENTS;
export type PayloadOf<N extends EventName> = (typeof EVENTS)[N] extends EventSpec<infer P> ? P : never;
